import { chart, labels, line, rule, span } from "../../draw/chart.ts";
import { Legend } from "../../draw/legend.ts";
import { points } from "../../draw/points.ts";
import { shortNumber } from "../../draw/text.ts";
import type { LeafFit } from "../../engine/generated/LeafFit.ts";
import type { ModelLeavesView } from "../../engine/generated/ModelLeavesView.ts";
import type { Stretch } from "../../engine/generated/Stretch.ts";
import { counted, decimals, defineFigure, ladder, pane, seed, slider } from "../../figure/index.ts";
import "./stages.css";

const score = decimals(2);
const HEIGHTS = [-4, 16] as const;
const leavesOf = ({ stretches }: LeafFit) => counted(stretches.length, "leaf", "leaves");

/** A chart of one tree's fit. `word` says what a leaf holds, where there is room for it. */
function fitChart(label: string, word: (stretch: Stretch) => string) {
  const y = { name: "y", domain: HEIGHTS };
  const plot = chart({ label, aspect: 1.4, x: { name: "x", domain: [0, 1] }, y });
  const draw = (view: ModelLeavesView, { stretches }: LeafFit) => {
    const named = stretches.length <= 2 ? stretches : [];
    // A crowd of cuts would hide the points.
    const opacity = stretches.length > 8 ? 0.12 : 0.4;
    plot.draw(
      [
        span(view.sampled),
        ...stretches.slice(1).map(({ x }) => rule("x", x[0], { opacity })),
        ...view.truth.map(({ x, y }) => line(x, y, { colour: "ink", width: 1, dashed: true })),
        points(view, { colour: "ink-soft", size: 0.8, opacity: 0.8 }),
        ...stretches.map(({ x, y }) => line(x, y, { colour: "accent-data", width: 3 })),
        ...named.map((leaf) =>
          labels([
            {
              text: word(leaf),
              at: [(leaf.x[0] + leaf.x[1]) / 2, HEIGHTS[1]],
              colour: "accent-data",
            },
          ]),
        ),
      ],
      { x: { name: "x", domain: view.shown } },
    );
  };
  return { element: plot.element, draw };
}

defineFigure("model-leaves", {
  title: "Steps against lines",
  controls: {
    depth: slider("Depth", { min: 0, max: 6, initial: 1 }),
    points: ladder("Points", { steps: [6, 8, 10, 12, 16, 20, 30, 40, 60, 100, 200], initial: 60 }),
    noise: slider("Noise", { min: 0, max: 2, step: 0.1, initial: 0.6, format: decimals(1) }),
    seed: seed(5),
  },
  query: (values) => ({ modelLeaves: values }),
  mount(stage) {
    const steps = fitChart("The fit with constant leaves", ({ y }) => `y = ${shortNumber(y[0])}`);
    const lines = fitChart(
      "The fit with linear leaves",
      ({ slope }) => `slope ${shortNumber(slope)}`,
    );
    const curves = new Legend([
      { name: "Tree", colour: "accent-data", mark: "line" },
      { name: "Truth", colour: "ink", mark: "dashed" },
    ]);
    const range = new Legend([
      {
        name: "Where training and test points fall",
        colour: "ink-soft",
        mark: "area",
        opacity: 0.15,
      },
    ]);
    stage.classList.add("leaves-stage");
    stage.append(
      pane("A constant in each leaf", steps.element, curves.element),
      pane("A line in each leaf", lines.element, range.element),
    );
    return (view) => {
      steps.draw(view, view.constant);
      lines.draw(view, view.linear);
    };
  },
  readouts: {
    "constant-rmse": {
      label: "Test RMSE, steps",
      value: (view) => view.constant.rmse,
      format: score,
    },
    "linear-rmse": { label: "Test RMSE, lines", value: (view) => view.linear.rmse, format: score },
  },
  describe({ constant, linear }, { noise }) {
    const floor = noise > 0 ? ` Noise alone costs about ${score(noise)}.` : "";
    return `On new points the steps (${leavesOf(constant)}) miss by ${score(constant.rmse)}, and the lines (${leavesOf(linear)}) by ${score(linear.rmse)}.${floor}`;
  },
  challenges: {
    wild: {
      goal: "Starve the lines until they miss by half as much again as the steps.",
      met: ({ constant, linear }) => linear.rmse > 1.5 * constant.rmse,
    },
  },
});
