import { plane } from "../../draw/plane.ts";
import { points } from "../../draw/points.ts";
import { contours, surface } from "../../draw/surface.ts";
import { Thumbnails } from "../../draw/thumbnails.ts";
import type { BoostSurfaceView } from "../../engine/generated/BoostSurfaceView.ts";
import type { Shape } from "../../engine/generated/Shape.ts";
import { counted, dataset, defineFigure, pane, percent, seed } from "../../figure/index.ts";
import { leadOver, TELLING_GAP } from "../luck.ts";
import { orangeKey } from "../orange-key.ts";
import { depth, rate, rounds } from "./controls.ts";

type Name = "tree" | "forest" | "boost";

/** The noise that makes a deep tree overfit the broad shapes would drown the fine ones. */
const noiseOf = (shape: Shape) => (shape === "checkerboard" || shape === "spiral" ? 0.3 : 0.6);

function contender(name: Name, heading: string, member?: string) {
  const map = plane({ label: `${heading}: the probability of orange` });
  const members = member === undefined ? undefined : new Thumbnails(member, 4);
  const below = members ?? orangeKey();
  return {
    element: pane(heading, map.element, below.element),
    draw(view: BoostSurfaceView) {
      const model = view[name];
      map.draw([surface(model.surface), contours([model.border]), points(view.points)]);
      members?.draw(
        model.members.map((one, at) => ({ caption: `#${at + 1}`, layers: [surface(one)] })),
      );
    },
  };
}

const accuracy = (name: Name, label: string) => ({
  label,
  value: (view: BoostSurfaceView) => view[name].accuracy,
  format: percent,
});

defineFigure("boost-surface", {
  title: "Three ways to use trees",
  controls: { dataset: dataset("circles"), rounds: rounds(2), rate, depth: depth(1), seed: seed() },
  query: ({ dataset, rounds, rate, depth, seed }) => ({
    boostSurface: {
      data: { shape: dataset, noise: noiseOf(dataset), seed },
      rounds,
      stride: { rate, depth },
    },
  }),
  mount(stage) {
    const rivals = [
      contender("tree", "One deep tree"),
      contender("forest", "60 deep trees, averaged", "Forest’s tree"),
    ];
    const booster = contender("boost", "Shallow trees, boosted", "Booster’s tree");
    stage.classList.add("contenders");
    stage.append(...rivals.map(({ element }) => element), booster.element);
    let drawnData = "";
    return (view, { dataset, seed }) => {
      booster.draw(view);
      if (drawnData === `${dataset} ${seed}`) return;
      drawnData = `${dataset} ${seed}`;
      for (const rival of rivals) rival.draw(view);
    };
  },
  readouts: {
    "tree-accuracy": accuracy("tree", "Test accuracy, tree"),
    "forest-accuracy": accuracy("forest", "Forest"),
    "boost-accuracy": accuracy("boost", "Booster"),
  },
  describe({ forest, boost }, { dataset, rounds, depth }) {
    if (rounds === 0) {
      return `With no trees, the booster guesses the same everywhere, and gets ${percent(boost.accuracy)} of new points right.`;
    }
    const trees =
      depth === 1 ? counted(rounds, "stump") : `${counted(rounds, "tree")} of depth ${depth}`;
    const score = `With ${trees}, the booster gets ${percent(boost.accuracy)} of new points right`;
    if (depth === 1 && (dataset === "xor" || dataset === "checkerboard")) {
      return `${score}. More will not help: here the effect of x depends on y, and a stump sees only one of them.`;
    }
    const lead = leadOver(boost.accuracy, forest.accuracy);
    const rank = Math.abs(lead) < TELLING_GAP ? "within luck of" : lead > 0 ? "ahead of" : "behind";
    return `${score}, ${rank} the forest’s ${percent(forest.accuracy)}.`;
  },
  challenges: {
    stumps: {
      goal: "On the circles, beat the deep tree with nothing but stumps.",
      met: ({ tree, boost }, { dataset, depth }) =>
        dataset === "circles" && depth === 1 && boost.accuracy > tree.accuracy,
    },
    xor: {
      goal: "Boost to 80% on XOR.",
      met: ({ boost }, { dataset }) => dataset === "xor" && boost.accuracy >= 0.8,
    },
  },
});
