/** The chapters' pictures, each a small live model. */

import { chart, steps, sticks } from "../draw/chart.ts";
import { painted } from "../draw/picture.ts";
import { plane } from "../draw/plane.ts";
import { points } from "../draw/points.ts";
import { cuts, regions } from "../draw/regions.ts";
import { paintNodes } from "../draw/tree/paint.ts";
import { stillTree } from "../draw/tree/still.ts";
import type { ExtrapolationQuery } from "../engine/generated/ExtrapolationQuery.ts";
import type { ForecastView } from "../engine/generated/ForecastView.ts";
import type { Shape } from "../engine/generated/Shape.ts";
import type { TreeView } from "../engine/generated/TreeView.ts";
import { defineFigure } from "../figure/index.ts";

const treeOn = (shape: Shape, noise: number, depth: number) => ({
  partitions: { data: { shape, noise, seed: 1 }, depth, edits: [] },
});

function mountTree(stage: HTMLElement, label: string, boldness: number) {
  const still = stillTree(label, { width: 230, height: 230 });
  stage.append(still.element);
  return ({ tree }: { tree: TreeView }) => {
    const scene = still.sceneOf(tree);
    const flow: typeof scene.flow = (box) => boldness * scene.flow(box);
    still.picture.replaceChildren(...paintNodes({ ...scene, flow }, scene.layout.values()));
  };
}

defineFigure("basics-card", {
  controls: {},
  query: () => treeOn("moons", 0.3, 2),
  mount: (stage) => mountTree(stage, "A small tree of questions", 1),
  describe: ({ leaves }) => `A tree of questions ends in ${leaves} answers.`,
});

defineFigure("space-card", {
  controls: {},
  query: () => treeOn("moons", 0.3, 4),
  mount(stage) {
    const map = plane({ label: "Two crescents of points, cut into boxes", bare: true });
    stage.append(map.element);
    return ({ tree, data }) => map.draw([regions(tree), cuts(tree), points(data.points)]);
  },
  describe: ({ leaves }) => `A tree cuts the plane into ${leaves} boxes.`,
});

defineFigure("beyond-card", {
  controls: {},
  query: () => ({
    softTree: { shape: "moons", seed: 1, depth: 3, temperature: 0.25, steps: 30, probe: [0, 0] },
  }),
  mount(stage) {
    const map = plane({ label: "Two crescents of points with a soft border", bare: true });
    stage.append(map.element);
    return (view) => map.draw([...painted(view.picture), points(view.points)]);
  },
  describe: () => "A soft tree blends its boxes into one another.",
});

defineFigure("depth-card", {
  controls: {},
  query: () => treeOn("spiral", 0.1, 12),
  mount: (stage) => mountTree(stage, "A tree of many levels", 0.45),
  describe: ({ leaves }) => `A deep tree ends in ${leaves} answers.`,
});

const wave = (depth: number): { extrapolation: ExtrapolationQuery } => ({
  extrapolation: {
    forecast: { series: "seasonal", seed: 1, window: [0.4, 0.6], fix: "none" },
    model: "tree",
    depth,
    largeLeaves: false,
  },
});
const isStump = ({ prediction }: ForecastView) => new Set(prediction).size <= 2;

// This page's engine has no booster. A deeper tree is also a stump plus a fit to its residuals.
defineFigure("boosting-card", {
  controls: {},
  query: () => wave(1),
  followUp: (view) => (isStump(view) ? wave(3) : undefined),
  mount(stage) {
    const plot = chart({
      label: "A wave of points, a rough step through them, and the corrections to it",
      x: { name: "Time", domain: [39, 61] },
      y: { name: "Value", domain: [5, 35] },
      aspect: 1,
      bare: true,
    });
    stage.append(plot.element);
    let stump: ArrayLike<number> = [];
    return (view) => {
      const { time, prediction, trainingTime: x, trainingValue: y } = view;
      if (isStump(view)) stump = prediction;
      plot.draw([
        sticks(time, stump, prediction, { colour: "class-2", width: 2, opacity: 0.35 }),
        steps(time, stump, { colour: "accent-data", width: 2.5 }),
        steps(time, prediction, { colour: "class-2", width: 2.5 }),
        points({ x, y }, { colour: "ink", size: 1.2 }),
      ]);
    };
  },
  describe: () => "A second set of steps corrects the mistakes of the first.",
});

defineFigure("rare-card", {
  controls: {},
  query: () => ({ sample: { data: { shape: "blobs", noise: 1, seed: 1 } } }),
  mount(stage) {
    const map = plane({ label: "A crowd of blue points, and two orange ones", bare: true });
    stage.append(map.element);
    const kept = [1, 9];
    return (all) =>
      map.draw([
        points(all, { size: (row) => (all.label[row] === 0 ? 1.4 : kept.includes(row) ? 3 : 0) }),
      ]);
  },
  describe: () => "About one point in a hundred is orange.",
});
