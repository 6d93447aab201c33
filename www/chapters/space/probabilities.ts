import type { Pair } from "../../draw/axes.ts";
import { chart, line, rule } from "../../draw/chart.ts";
import { Handle } from "../../draw/handle.ts";
import { Legend } from "../../draw/legend.ts";
import { plane } from "../../draw/plane.ts";
import type { Plot } from "../../draw/plot.ts";
import { dot, points } from "../../draw/points.ts";
import { cuts, outline, regionAt, regions } from "../../draw/regions.ts";
import { Tooltip } from "../../draw/tooltip.ts";
import type { TreeView } from "../../engine/generated/TreeView.ts";
import {
  dataset,
  decimals,
  defineFigure,
  noise,
  pane,
  percent,
  seed,
  slider,
} from "../../figure/index.ts";
import { orangeKey } from "../orange-key.ts";

const DEEPEST = 12;
/** The Brier score of always saying 50%. */
const SHRUG = 0.25;
const score = decimals(3);

/** Tells the head count of the leaf under the pointer, or else under a ring that keys can move. */
function countHeads(map: Plot): (tree: TreeView) => void {
  const tooltip = new Tooltip(map.element);
  let tree: TreeView | undefined;
  let ringed: Pair = [-0.55, 0.4];
  let pointed: Pair | undefined;

  const leafAt = (place: Pair) => tree?.nodes[regionAt(tree, place) ?? -1];
  const words = (place: Pair) => {
    const leaf = leafAt(place);
    if (!leaf) return [];
    const [count = 0, share = 0] = [leaf.counts[1], leaf.value[1]];
    return [`${count} of ${leaf.rows} orange: ${percent(share)}`];
  };
  const show = () => {
    ring.moveTo(ringed);
    const leaf = leafAt(pointed ?? ringed);
    map.overlay(leaf ? [outline(leaf.region)] : []);
  };
  const ring = new Handle(map, {
    label: "Place to ask about",
    along: "both",
    step: 0.04,
    describe: (place) => words(place).join(),
    onMove(place) {
      [ringed, pointed] = [place, undefined];
      show();
    },
  });
  map.onPoint((place) => {
    pointed = place;
    show();
  });
  map.onPaint(({ x, y }) => {
    const place = pointed ?? ringed;
    if (leafAt(place)) tooltip.show([x(place[0]), y(place[1])], words(place));
    else tooltip.hide();
  });
  return (next) => {
    tree = next;
    show();
  };
}

defineFigure("probabilities", {
  title: "Every leaf is a head count",
  controls: {
    dataset: dataset("blobs"),
    depth: slider("Depth", { min: 0, max: DEEPEST, initial: 3 }),
    noise: noise(0.5),
    seed: seed(),
  },
  buttons: { play: { label: "Grow", plays: "depth", pause: 450 } },
  query: ({ dataset, noise, seed, depth }) => ({
    probabilities: { data: { shape: dataset, noise, seed }, depth },
  }),
  mount(stage) {
    const map = plane({ label: "The leaves, shaded by their share of orange points" });
    const showCount = countHeads(map);

    const curves = chart({
      label: "The Brier score on training and test points, at each depth",
      x: { name: "Depth", domain: [-0.3, DEEPEST + 0.3] },
      y: { name: "Brier score", domain: [0, 0.4] },
    });
    const legend = new Legend([
      { name: "Test", colour: "accent-data", mark: "line" },
      { name: "Training", colour: "accent-data", mark: "dashed" },
      { name: "Always saying 50%", colour: "ink-soft", mark: "line" },
    ]);
    stage.classList.add("plane-first");
    stage.append(
      pane("Its forecasts. Point at a box, or move the ring.", map.element, orangeKey().element),
      pane("Their error at every depth. Lower is better.", curves.element, legend.element),
    );
    return (view, { depth }) => {
      map.draw([regions(view.tree, "share"), cuts(view.tree), points(view.points)]);
      showCount(view.tree);
      const depths = view.testBriers.map((_, at) => at);

      const top = Math.max(0.3, 0.03 + Math.max(...view.testBriers));
      curves.draw(
        [
          rule("y", SHRUG, { width: 1.5 }),
          rule("x", depth, { opacity: 0.5 }),
          line(depths, view.trainBriers, { colour: "accent-data", width: 1.5, dashed: true }),
          line(depths, view.testBriers, { colour: "accent-data", width: 2.5 }),
          dot(depth, view.testBrier),
        ],
        { y: { name: "Brier score", domain: [-0.05 * top, top] } },
      );
    };
  },
  readouts: {
    leaves: { label: "Leaves", value: (view) => view.leaves },
    "test-brier": { label: "Test Brier score", value: (view) => view.testBrier, format: score },
  },
  describe({ leaves, certainLeaves, testBrier, bestDepth, bestBrier }, { depth }) {
    const certain =
      leaves === 1
        ? "has one forecast for everyone"
        : `says 0% or 100% in ${certainLeaves || "none"} of its ${leaves} leaves`;
    const rank =
      score(testBrier) === score(bestBrier)
        ? "which no other depth beats on this test"
        : `against ${score(bestBrier)} at depth ${bestDepth}, the best on this test`;
    return `At depth ${depth} the tree ${certain}. It scores ${score(testBrier)}, ${rank}.`;
  },
  challenges: {
    overconfident: {
      goal: "Make a tree so overconfident that its test score is above 0.3, worse than a shrug.",
      met: ({ testBrier }) => testBrier > 0.3,
    },
  },
});
