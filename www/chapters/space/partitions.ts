import { plane } from "../../draw/plane.ts";
import { points } from "../../draw/points.ts";
import { cuts, regions } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { linkTree } from "../../draw/tree/link.ts";
import {
  counted,
  dataset,
  defineFigure,
  edits,
  noise,
  PointEditor,
  pane,
  percent,
  seed,
  slider,
} from "../../figure/index.ts";
import { leadOver } from "../luck.ts";

/** Training accuracy this far above test accuracy is too much to put down to luck. */
const OVERFIT_GAP = 0.08;

defineFigure("partitions", {
  title: "One tree, seen two ways",
  controls: {
    dataset: dataset("moons"),
    depth: slider("Depth", { min: 0, max: 12, initial: 1 }),
    noise: noise(0.4),
    seed: seed(),
    edits: edits(),
  },
  adjust: (changes) => ("dataset" in changes || "seed" in changes ? { edits: [] } : {}),
  query: ({ dataset, noise, seed, depth, edits }) => ({
    partitions: { data: { shape: dataset, noise, seed }, depth, edits },
  }),
  mount(stage, figure) {
    const map = plane({ label: "The points, and the boxes into which the tree cuts the plane" });
    const diagram = new TreeDiagram({ label: "The tree" });
    const drawTree = linkTree(diagram, map);
    const editor = new PointEditor(map, figure);
    stage.classList.add("plane-first");
    stage.append(
      pane("Its boxes. Pick any point and move it.", map.element, editor.element),
      pane("Its questions. Point at one to light its box.", diagram.element),
    );
    return ({ tree, data }) => {
      drawTree(tree);
      map.draw([regions(tree), cuts(tree), points(data.points)]);
      editor.draw(data);
    };
  },
  readouts: {
    leaves: { label: "Leaves", value: (view) => view.leaves },
    "train-accuracy": {
      label: "Training accuracy",
      value: (view) => view.trainAccuracy,
      format: percent,
    },
    "test-accuracy": {
      label: "Test accuracy",
      value: (view) => view.testAccuracy,
      format: percent,
    },
  },
  describe({ leaves, trainAccuracy, testAccuracy }) {
    const size = leaves === 1 ? "one guess for everyone" : counted(leaves, "leaf", "leaves");
    const scores = `${percent(trainAccuracy)} of its own points right and ${percent(testAccuracy)} of new ones`;
    // A single cut is too simple for the data, whatever gap luck gives it.
    const overfit = leaves > 2 && leadOver(trainAccuracy, testAccuracy) >= OVERFIT_GAP;
    return `With ${size}, the tree gets ${scores}${overfit ? ", a gap that points to overfitting" : ""}.`;
  },
  challenges: {
    thrifty: {
      goal: "On the circles, reach 90% test accuracy with at most six leaves.",
      met: ({ leaves, testAccuracy }, { dataset }) =>
        dataset === "circles" && leaves <= 6 && testAccuracy >= 0.9,
    },
    overfit: {
      goal: "Overfit: score at least 95% in training, but under 75% on the test.",
      met: ({ trainAccuracy, testAccuracy }) => trainAccuracy >= 0.95 && testAccuracy < 0.75,
    },
  },
});
