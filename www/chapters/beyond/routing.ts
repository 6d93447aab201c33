/** The figures `hard-routing` and `soft-routing`: one stump, with and without a gate. */

import { chart, labels, line, rule } from "../../draw/chart.ts";
import { Handle } from "../../draw/handle.ts";
import { Legend } from "../../draw/legend.ts";
import { dot } from "../../draw/points.ts";
import type { RoutingView } from "../../engine/generated/RoutingView.ts";
import { decimals, defineFigure, pane, plain, slider } from "../../figure/index.ts";
import { Sketch } from "./sketch.ts";
import { temperature } from "./switches.ts";
import "./stages.css";

const STEP = 0.05;
const [two, three] = [decimals(2), decimals(3)];

const xSlider = (reach: number, initial: number) =>
  slider("The row’s x", { min: -reach, max: reach, step: STEP, initial, format: two });

function mountStump(stage: HTMLElement, reach: number, move: (x: number) => void) {
  const stump = new Sketch("The stump, with each branch as wide as the row’s share in it", 34);
  const curve = chart({
    label: "The prediction at every x",
    x: { name: "x", domain: [-reach, reach] },
    y: { name: "Prediction", domain: [0.5, 9.5], ticks: [2, 5, 8] },
  });
  const handle = new Handle(curve, {
    label: "The row",
    along: "both",
    step: STEP,
    describe: ([x, y]) => `x is ${two(x)}, prediction ${two(y)}`,
    onMove: ([x]) => move(x),
  });
  const curvePane = pane("Its answer at every x. Drag the ring.", curve.element);
  stage.classList.add("stump-stage");
  stage.append(pane("Where the row goes", stump.element), curvePane);

  const draw = (view: RoutingView, x: number, soft: boolean) => {
    const { leaves, weights, prediction } = view;
    const [low, high] = leaves;
    stump.draw([
      { children: [1, 2], text: soft ? "gate at x = 0" : "x ≤ 0?", flow: 1 },
      ...weights.map((flow, side) => {
        const value = plain(side ? high : low);
        const [branch, note] = soft
          ? [three(flow), `${three(flow)} × ${value}`]
          : [side ? "no" : "yes", flow > 0 ? "the whole row" : undefined];
        return { children: [], text: `Leaf: ${value}`, flow, branch, note };
      }),
    ]);
    // The curve rises, so there is room above it to the left, and below it to the right.
    const aside = x > 0 ? -1 : 1;
    curve.draw([
      line([-reach, 0, 0, reach], [low, low, high, high], {
        colour: "ink-soft",
        width: 1,
        dashed: true,
      }),
      rule("x", x, { opacity: 0.4 }),
      ...(soft
        ? [line(view.places, view.curve, { colour: "accent-data", width: 3 })]
        : leaves.map((level, side) =>
            line([0, side ? reach : -reach], [level, level], { colour: "accent-data", width: 3 }),
          )),
      dot(x, prediction, { colour: "ink", size: 1 }),
      labels([
        { text: two(prediction), at: [x - aside * 0.11 * reach, prediction], lift: 22 * aside },
      ]),
    ]);
    handle.moveTo([x, prediction]);
  };
  return { draw, curvePane };
}

const prediction = {
  label: "Prediction",
  value: (view: RoutingView) => view.prediction,
  format: two,
};

function describeHard({ leaves: [low, high], prediction }: RoutingView, x: number): string {
  const [side, other] = prediction === low ? ["left", high] : ["right", low];
  const outlook =
    x === 0 || x === STEP
      ? `One step across the threshold would make it ${plain(other)}.`
      : "It would get the same anywhere on this side.";
  return `At x = ${two(x)} the whole row goes ${side} and gets ${plain(prediction)}. ${outlook}`;
}

defineFigure("hard-routing", {
  title: "All or nothing",
  controls: { x: xSlider(1.5, -0.2) },
  query: ({ x }) => ({ routing: { x, temperature: 0 } }),
  mount(stage, figure) {
    const { draw } = mountStump(stage, 1.5, (x) => figure.set({ x }));
    return (view, { x }) => draw(view, x, false);
  },
  readouts: { prediction },
  describe: (view, { x }) => describeHard(view, x),
});

defineFigure("soft-routing", {
  title: "A little of both",
  controls: {
    x: xSlider(3, 0.2),
    temperature: temperature({ min: 0, max: 2, initial: 1 }),
  },
  query: ({ x, temperature }) => ({ routing: { x, temperature } }),
  mount(stage, figure) {
    const { draw, curvePane } = mountStump(stage, 3, (x) => figure.set({ x }));
    const legend = new Legend([
      { name: "At this temperature", colour: "accent-data", mark: "line" },
      { name: "The hard rule", colour: "ink-soft", mark: "dashed" },
    ]);
    curvePane.append(legend.element);
    return (view, { x, temperature }) => draw(view, x, temperature > 0);
  },
  readouts: {
    "left-weight": { label: "Left weight", value: (view) => view.weights[0], format: three },
    "right-weight": { label: "Right weight", value: (view) => view.weights[1], format: three },
    prediction,
  },
  describe(view, { x, temperature }) {
    if (temperature === 0) return `τ = 0 is the hard rule. ${describeHard(view, x)}`;
    const { weights, leaves } = view;
    const sum = `${three(weights[0])} × ${plain(leaves[0])} + ${three(weights[1])} × ${plain(leaves[1])}`;
    const tie = x === 0 ? " On the threshold the shares are even, however narrow the gate." : "";
    return `At x = ${two(x)} the answer blends both leaves: ${sum} ≈ ${two(view.prediction)}.${tie}`;
  },
  challenges: {
    "nearly-hard": {
      goal: "With x at most 0.2 and τ above 0, get a prediction over 7.5.",
      met: (view, { x, temperature }) => x <= 0.2 && temperature > 0 && view.prediction > 7.5,
    },
  },
});
