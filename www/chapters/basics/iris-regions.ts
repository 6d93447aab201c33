import { classEntries, Legend } from "../../draw/legend.ts";
import { plane, planeAxes } from "../../draw/plane.ts";
import { points } from "../../draw/points.ts";
import { cuts, regions } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { linkTree } from "../../draw/tree/link.ts";
import { counted, defineFigure, menu, pane, percent, slider } from "../../figure/index.ts";
import "./iris-regions.css";

/** In the order of the table's columns. */
const MEASURES = {
  "sepal-length": "Sepal length",
  "sepal-width": "Sepal width",
  "petal-length": "Petal length",
  "petal-width": "Petal width",
};
const columnOf = (measure: string) => Object.keys(MEASURES).indexOf(measure);

defineFigure("iris-regions", {
  title: "Questions cut the map into boxes",
  controls: {
    depth: slider("Depth", { min: 0, max: 8, initial: 2 }),
    x: menu("Across", MEASURES, "petal-length"),
    y: menu("Up", MEASURES, "petal-width"),
  },
  // Taking the other axis's measurement swaps the two.
  adjust: ({ x, y }, before) =>
    x === before.y ? { y: before.x } : y === before.x ? { x: before.y } : {},
  query: ({ x, y, depth }) => ({
    irisRegions: { axes: [columnOf(x), columnOf(y)] satisfies [number, number], depth },
  }),
  mount(stage) {
    const map = plane({ label: "The flowers, and the box of each leaf" });
    const diagram = new TreeDiagram({ label: "The tree" });
    const showTree = linkTree(diagram, map);
    const legend = new Legend();
    stage.classList.add("plane-first", "iris-stage");
    stage.append(
      pane("The flowers. Point at a box.", map.element, legend.element),
      pane("The same boxes, as a tree", diagram.element),
    );
    return ({ tree, bounds, mistakes, points: flowers }, { x, y }) => {
      const hollow = (row: number) => mistakes.includes(row);
      // Mistakes go on top, since a flower of another species may have the same measurements.
      const marks = [false, true].map((wrong) =>
        points(flowers, { size: (row) => (hollow(row) === wrong ? 1.25 : 0), hollow }),
      );
      map.draw(
        [regions(tree), cuts(tree), ...marks],
        planeAxes(bounds, [`${MEASURES[x]} (cm)`, `${MEASURES[y]} (cm)`]),
      );
      legend.draw([
        ...classEntries(tree.classes),
        { name: "wrong box", colour: "ink-soft", mark: 0, hollow: true },
      ]);
      showTree(tree);
    };
  },
  readouts: {
    leaves: { label: "Leaves", value: (view) => view.leaves },
    "train-accuracy": {
      label: "Training accuracy",
      value: (view) => view.trainAccuracy,
      format: percent,
    },
  },
  describe({ leaves, mistakes, points: { label } }) {
    const right = `${label.length - mistakes.length} of the ${label.length} flowers`;
    return leaves === 1
      ? `With no cut, every flower gets the same name, which is right for ${right}.`
      : `With ${counted(leaves - 1, "cut")} the tree makes ${leaves} boxes, and names ${right} correctly.`;
  },
  challenges: {
    "without-petal-width": {
      goal: "Reach 98% without using petal width.",
      met: ({ trainAccuracy }, { x, y }) =>
        trainAccuracy >= 0.98 && ![x, y].includes("petal-width"),
    },
  },
});
