import { chart, line, rule } from "../../draw/chart.ts";
import { Legend } from "../../draw/legend.ts";
import { plane } from "../../draw/plane.ts";
import { dot, points } from "../../draw/points.ts";
import { contours, surface } from "../../draw/surface.ts";
import { Thumbnails } from "../../draw/thumbnails.ts";
import type { ForestView } from "../../engine/generated/ForestView.ts";
import { choice, dataset, defineFigure, pane, percent, seed, slider } from "../../figure/index.ts";
import { leadOver, TELLING_GAP } from "../luck.ts";
import { orangeKey } from "../orange-key.ts";

const MOST_TREES = 150;

const firstAccuracy = ({ accuracies }: ForestView) => accuracies[0] ?? 0;
const gainOf = (view: ForestView) => leadOver(view.testAccuracy, firstAccuracy(view));

function describe(view: ForestView, { trees }: { trees: number }): string {
  const score = `${percent(view.testAccuracy)} of new points right`;
  if (trees === 1) return `One tree gets ${score}. Add more, and watch its hard edges.`;
  const [together, first] = [`Together, ${trees} trees get ${score}`, firstAccuracy(view)];
  const gain = gainOf(view);
  if (Math.abs(gain) < TELLING_GAP) {
    return `${together}: within luck of the first tree’s ${percent(first)}.`;
  }
  return `${together}, ${gain > 0 ? "up" : "down"} from the first tree’s ${percent(first)}.`;
}

defineFigure("forest", {
  title: "From one tree to a forest",
  controls: {
    dataset: dataset("spiral"),
    trees: slider("Trees", { min: 1, max: MOST_TREES, initial: 1 }),
    depth: slider("Depth", { min: 1, max: 12, initial: 7 }),
    features: choice("Features", { all: "All", random: "Random" }, "all"),
    seed: seed(),
  },
  query: ({ dataset, seed, trees, depth, features }) => ({
    forest: { data: { shape: dataset, noise: 0.25, seed }, trees, depth, features },
  }),
  mount(stage) {
    const map = plane({ label: "The forest’s probability of orange, with contour lines" });

    const members = new Thumbnails("Member", 8);
    const curve = chart({
      label: "Test accuracy as the forest grows",
      aspect: 3,
      x: { name: "Trees", domain: [0.9, 1.1 * MOST_TREES], log: true, ticks: [1, 3, 10, 30, 150] },
      y: { name: "Accuracy", domain: [0.5, 1] },
    });
    const legend = new Legend([
      { name: "The forest", colour: "accent-data", mark: "line" },
      { name: "Its first tree alone", colour: "ink-soft", mark: "dashed" },
    ]);
    stage.classList.add("plane-first", "forest-stage");
    stage.append(
      pane("The forest: the average of its trees", map.element, orangeKey().element),
      pane("Its members, each as blocky as ever", members.element, curve.element, legend.element),
    );
    return (view, { trees }) => {
      map.draw([surface(view.surface), contours(view.contours), points(view.points)]);
      members.draw(
        view.members.map((member) => ({
          caption: `#${member.number}`,
          layers: [surface(member.surface)],
        })),
      );
      const first = firstAccuracy(view);
      const floor = Math.floor(10 * Math.min(first - 0.05, ...view.accuracies)) / 10;

      curve.draw(
        [
          rule("y", first, { dashed: true }),
          line(view.sizes, view.accuracies, { colour: "accent-data", width: 2.5 }),
          dot(trees, view.testAccuracy, { size: 1.6 }),
        ],
        { y: { name: "Test accuracy", domain: [floor, 1.01], format: percent } },
      );
    };
  },
  readouts: {
    "test-accuracy": {
      label: "Test accuracy",
      value: (view) => view.testAccuracy,
      format: percent,
    },
    "oob-accuracy": {
      label: "Out-of-bag accuracy",
      value: (view) => view.oobAccuracy,
      format: percent,
    },
  },
  describe,
  challenges: {
    teamwork: {
      goal: "Grow a forest that beats its own first tree by 15 percentage points.",
      met: (view) => gainOf(view) >= 0.15,
    },
  },
});
