import { chart, rule, steps } from "../../draw/chart.ts";
import { Handle } from "../../draw/handle.ts";
import { Legend } from "../../draw/legend.ts";
import { plane } from "../../draw/plane.ts";
import type { Layer } from "../../draw/plot.ts";
import { dot, specks } from "../../draw/points.ts";
import { cuts, regions } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { linkTree } from "../../draw/tree/link.ts";
import type { PruningView } from "../../engine/generated/PruningView.ts";
import { counted, defineFigure, ladder, pane, percent, seed } from "../../figure/index.ts";
import "./pruning.css";

const LARGEST = 600;
const SIZES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 65, 80, 100, 130, 160, 200];
const leavesIn = (count: number) => counted(count, "leaf", "leaves");

/** Each score holds from its tree's size up to the next tree's. */
function curves(view: PruningView, size: number): Layer[] {
  const sizes = [...view.sizes].reverse().concat(LARGEST);
  const rising = (scores: Float64Array) => [...scores].reverse().concat(scores[0] ?? 0);
  const { shown, picked } = view;

  return [
    rule("x", picked.leaves, { dashed: true }),
    steps(sizes, rising(view.trainAccuracies), { colour: "accent-data", width: 1.5, dashed: true }),
    steps(sizes, rising(view.testAccuracies), { colour: "accent-data", width: 2.5 }),
    ...[shown.train, shown.test].map((score) => dot(size, score, { colour: "ink", size: 1.2 })),
  ];
}

defineFigure("pruning", {
  title: "From an index card to a maze",
  controls: {
    size: ladder("Most leaves", { steps: [...SIZES, 250, 320, 400, 500, LARGEST], initial: 4 }),
    seed: seed(),
  },
  buttons: { play: { label: "Unfold", plays: "size", pause: 280 } },
  query: (values) => ({ pruning: values }),
  mount(stage, figure) {
    const map = plane({ label: "The training points, and the box of each leaf" });
    const diagram = new TreeDiagram({ label: "The pruned tree" });
    const showTree = linkTree(diagram, map);
    const scores = chart({
      label: "Accuracy on training and test points, at each size",
      x: { name: "Most leaves", domain: [1, LARGEST], log: true, ticks: [1, 4, 10, 40, 100, 400] },
      y: { name: "Accuracy", domain: [0.45, 1.02], ticks: [0.5, 0.75, 1], format: percent },
    });
    const handle = new Handle(scores, {
      label: "Size on the chart",
      along: "x",
      step: 1,
      describe: ([size]) => leavesIn(size),
      onMove: ([size]) => figure.set({ size }),
    });
    const legend = new Legend([
      { name: "Test", colour: "accent-data", mark: "line" },
      { name: "Training", colour: "accent-data", mark: "dashed" },
      { name: "Cross-validation’s pick", colour: "ink-soft", mark: "dashed" },
    ]);
    stage.classList.add("pruning-stage");
    stage.append(
      pane("3,000 noisy points", map.element),
      pane("The tree", diagram.element),
      pane("Every size at once. Drag the handle.", scores.element, legend.element),
    );
    return (view, { size }) => {
      map.draw([regions(view.tree), specks(view.points, () => 0.5), cuts(view.tree)]);
      showTree(view.tree);
      scores.draw(curves(view, size));
      handle.moveTo([size, 0]);
    };
  },
  readouts: {
    leaves: { label: "Leaves", value: ({ shown }) => shown.leaves },
    "train-accuracy": {
      label: "Training accuracy",
      value: ({ shown }) => shown.train,
      format: percent,
    },
    "test-accuracy": { label: "Test accuracy", value: ({ shown }) => shown.test, format: percent },
  },
  describe({ shown, picked }) {
    const score = `With ${leavesIn(shown.leaves)} the tree gets ${percent(shown.test)} of new points right.`;
    return shown.leaves === picked.leaves
      ? `${score} Cross-validation picks this very size, without seeing them.`
      : `${score} Cross-validation picks ${leavesIn(picked.leaves)}, which get ${percent(picked.test)}.`;
  },
  challenges: {
    "small-and-right": {
      goal: "Reach 80% test accuracy with at most 20 leaves.",
      met: ({ shown }) => shown.test >= 0.8 && shown.leaves <= 20,
    },
  },
});
