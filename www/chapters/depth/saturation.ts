import { chart, labels, line } from "../../draw/chart.ts";
import { token } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { Legend } from "../../draw/legend.ts";
import type { Layer } from "../../draw/plot.ts";
import { dot, points } from "../../draw/points.ts";
import type { ModelSizes } from "../../engine/generated/ModelSizes.ts";
import type { SaturationView } from "../../engine/generated/SaturationView.ts";
import { formatter } from "../../figure/format.ts";
import { counted, defineFigure, pane, plain, seed, slider } from "../../figure/index.ts";
import { BLANK } from "./errors.ts";
import { byRound, roundsChart, roundsUpTo } from "./rounds.ts";

const MOST_ROUNDS = 1000;
/** Smaller gaps are drawn, and worded, as this one. */
const FINEST = 1e-6;
const SAME = 1e-3;

const sixDecimals = formatter({
  maximumSignificantDigits: 2,
  maximumFractionDigits: 6,
  roundingPriority: "lessPrecision",
});
const gapText = (gap: number) => (gap < FINEST ? `< ${plain(FINEST)}` : sixDecimals(gap));

/** Under each cell, its four features as a stack of filled and empty squares. */
function switches(cells: readonly Float64Array[]): Layer {
  return ({ context, x, top, height }) => {
    cells.forEach((cell, at) => {
      cell.forEach((on, feature) => {
        context.fillStyle = token(on ? "ink-soft" : "line");
        context.fillRect(x(at) - 3, top + height - 10 - 7 * feature, 6, 6);
      });
    });
  };
}

function predictions({ cells, booster, glm }: SaturationView): Layer[] {
  const x = glm.map((_, at) => at);
  const tie = (at: number) => [booster[at] ?? Number.NaN, glm[at] ?? Number.NaN];
  return [
    switches(cells),
    ...cells.map((_, at) => line([at, at], tie(at), { width: 1.5, opacity: 0.5 })),
    points({ x, y: glm }, { colour: "accent-data", size: 2.2, hollow: () => true }),
    points({ x, y: booster }, { colour: "ink", size: 1.15 }),
  ];
}

function gapCurves({ gaps, gap }: SaturationView, depth: number, rounds: number): Layer[] {
  const curves = gaps.map((curve, at) => ({
    own: at + 1 === depth,
    text: `order ${at + 1}`,
    values: curve.map((value) => Math.max(value, FINEST)),
  }));
  const colour = (own: boolean) => (own ? "accent-data" : "ink-soft");
  return [
    ...curves.map(({ own, values }) =>
      byRound(values, { colour: colour(own), width: own ? 3 : 1 }),
    ),
    labels(
      curves.map(({ own, text, values }) => ({
        text,
        at: [3 * MOST_ROUNDS, values.at(-1) ?? 1],
        colour: colour(own),
        lift: 0,
      })),
    ),
    dot(rounds, Math.max(gap, FINEST), { size: 1.6 }),
  ];
}

function sizeRows(sizes: readonly ModelSizes[], order: number): HTMLElement[] {
  const row = (name: string, key: keyof ModelSizes) =>
    html(
      "tr",
      { class: key },
      html("th", { scope: "row" }, name),
      ...sizes.map((size) => html(key === "features" ? "th" : "td", {}, plain(size[key]))),
    );
  return [
    row("Parameters, by features", "features"),
    row(`GLM of order ${order}`, "glm"),
    row("Multiresp, three parts", "multiresp"),
    row("Mixed GLM", "mixture"),
  ];
}

defineFigure("saturation", {
  title: "Where boosting ends up",
  controls: {
    depth: slider("Depth", { min: 1, max: 4, initial: 2 }),
    rounds: roundsUpTo(MOST_ROUNDS, 5),
    seed: seed(1, "New rows"),
  },
  query: (values) => ({ saturation: values }),
  mount(stage, figure) {
    const cells = chart({
      label: "The booster’s and the GLM’s predictions for each of sixteen cells",
      aspect: 1.55,
      x: { name: "The 16 settings of four switches", domain: [-0.7, 15.7], ticks: [] },
      y: BLANK,
    });
    const legend = new Legend();
    const gaps = roundsChart(
      "The gap between the booster and the GLM of each order, round by round",
      MOST_ROUNDS,
      { name: "Gap", domain: [FINEST / 12, 9], log: true, ticks: [1e-6, 1e-4, 1e-2, 1] },
      figure,
    );
    const sizes = html("table", { class: "model-sizes" });
    stage.classList.add("appendix-pair", "saturation-stage");
    stage.append(
      pane("Two models’ predictions", cells.element, legend.element),
      pane("The booster’s gap to the GLM of each order", gaps.element),
      sizes,
    );
    return (view, { depth, rounds }) => {
      const [least, most] = [Math.min(2, ...view.glm), Math.max(10, ...view.glm)];
      cells.draw(predictions(view), {
        y: { name: "Count", domain: [least / 3, 1.3 * most], log: true, ticks: [2, 5, 10] },
      });
      legend.draw([
        { name: `Booster of depth ${depth}`, colour: "ink", mark: 0 },
        { name: `GLM of order ${depth}`, colour: "accent-data", mark: 0, hollow: true, size: 1.5 },
      ]);
      gaps.draw(gapCurves(view, depth, rounds), rounds);
      sizes.replaceChildren(...sizeRows(view.sizes, depth));
    };
  },
  readouts: { gap: { label: "Largest gap, in logs", value: (view) => view.gap, format: gapText } },
  describe: ({ gap }, { depth, rounds }) =>
    gap < SAME
      ? `After ${counted(rounds, "round")} the booster is the GLM of order ${depth}, to a part in a thousand in every cell.`
      : `After ${counted(rounds, "round")} the booster and the GLM of order ${depth} still differ: by ${gapText(gap)}, in logs, in the worst cell.`,
  challenges: {
    twins: {
      goal: `Bring a booster of depth 3 within ${SAME} of its GLM.`,
      met: ({ gap }, { depth }) => depth === 3 && gap < SAME,
    },
  },
});
