import { band, chart, labels, line, rule, span, steps } from "../../draw/chart.ts";
import { classColour } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { Handle } from "../../draw/handle.ts";
import type { Layer } from "../../draw/plot.ts";
import { dot, points } from "../../draw/points.ts";
import type { SplitFinderView } from "../../engine/generated/SplitFinderView.ts";
import { choice, decimals, defineFigure, pane, seed, slider } from "../../figure/index.ts";
import { score } from "./score.ts";
import { ledger } from "./split-ledger.ts";
import "./split-finder.css";

const END = 10;
const STEP = 0.05;
const CRITERIA = { gini: "Gini", entropy: "Entropy" };
const place = decimals(2);

const isBest = ({ gain, bestGain }: SplitFinderView) => bestGain - gain < 1e-9;

/** What each side predicts: its class as a wash, or its mean with every point's miss. */
function predictions({ stump, points: { x, y } }: SplitFinderView, threshold: number): Layer[] {
  const sides = stump.nodes.filter((node) => node.children.length === 0);
  const edges = sides.length === 1 ? [0, END] : [0, threshold, END];
  return sides.flatMap(({ prediction }, side) => {
    const [from = 0, to = END] = edges.slice(side);
    if (stump.classes.length > 0) return [span([from, to], classColour(prediction))];
    const misses = Array.from(x).flatMap((at, row) =>
      at > from && at <= to
        ? [line([at, at], [prediction, y[row] ?? prediction], { width: 1, opacity: 0.35 })]
        : [],
    );
    return [...misses, line([from, to], [prediction, prediction], { colour: "accent-data" })];
  });
}

/** The gain holds still between two points, and is nothing outside them all. */
function gainCurve({ points: { x }, gains }: SplitFinderView): Layer[] {
  const treads = [...gains, 0];
  const style = { colour: "accent-data" } as const;
  return [
    ...Array.from(gains, (gain, at) =>
      band(x.subarray(at, at + 2), [0, 0], [gain, gain], style.colour),
    ),
    steps([0, ...x, END], [0, ...treads, 0], style),
  ];
}

defineFigure("split-finder", {
  title: "Find the best cut",
  controls: {
    dataset: choice("Data", { clean: "Clean", mixed: "Mixed", regression: "Numbers" }, "clean"),
    criterion: choice("Impurity", CRITERIA, "gini"),
    threshold: slider("Threshold", { min: 0, max: END, step: STEP, initial: 2.5, format: place }),
    seed: seed(),
  },
  disabled: ({ dataset }) => ({ criterion: dataset === "regression" }),
  query: ({ dataset, criterion, threshold, seed }) => ({
    splitFinder: {
      data: dataset,
      criterion: dataset === "regression" ? ("squared-error" as const) : criterion,
      threshold,
      seed,
    },
  }),
  buttons: {
    best: { label: "Best cut", press: (_, view) => ({ threshold: view.bestThreshold }) },
  },
  mount(stage, figure) {
    const shared = { x: { name: "x", domain: [0, END] }, gutter: 48 } as const;
    const target = { name: "y", domain: [0, 10] } as const;
    const strip = chart({ label: "Forty points along x, and the cut", ...shared, y: target });
    const gains = chart({
      label: "The gain at every threshold",
      ...shared,
      x: { ...shared.x, name: "Threshold" },
      y: target,
    });
    const handle = new Handle(strip, {
      label: "The cut",
      along: "x",
      step: STEP,
      onMove: ([threshold]) => figure.set({ threshold }),
    });
    const marker = new Handle(gains, {
      label: "The cut, on the curve of gain",
      along: "x",
      step: STEP,
      onMove: ([threshold]) => figure.set({ threshold }),
    });
    const table = html("table", { class: "split-ledger" });
    stage.classList.add("split-finder-stage");
    stage.append(
      pane("Drag the cut. Below it is the gain of every cut.", strip.element, gains.element),
      pane("The sums for this cut", table),
    );
    return (view, { dataset, criterion, threshold }) => {
      const numbers = dataset === "regression";
      const dots = points(view.points, numbers ? { colour: "ink-soft" } : { size: 1.3 });
      strip.draw([...predictions(view, threshold), dots], {
        y: numbers ? target : { ...target, name: "", ticks: [] },
      });

      const best = `Best: ${score(view.bestGain)}`;
      const clearOfCut = threshold > 0.7 * END ? 0 : END;
      gains.draw(
        [
          ...gainCurve(view),
          rule("y", view.bestGain, { dashed: true }),
          labels([{ text: best, at: [clearOfCut, view.bestGain], lift: 9 }]),
          dot(threshold, view.gain, { size: 1.6 }),
        ],
        { y: { name: "Gain", domain: [0, 1.35 * view.bestGain] } },
      );
      for (const one of [handle, marker]) one.moveTo([threshold, 0]);
      const measure = numbers ? "Squared error" : CRITERIA[criterion];
      table.replaceChildren(...ledger(view, threshold, measure));
    };
  },
  readouts: {
    gain: { label: "Gain", value: (view) => view.gain, format: score },
    "best-gain": { label: "Best gain", value: (view) => view.bestGain, format: score },
  },
  describe(view, { dataset, threshold }) {
    const cut = `A cut at ${place(threshold)}`;
    if (view.stump.nodes.length === 1) return `${cut} leaves one side empty, and gains nothing.`;
    const measure = dataset === "regression" ? "mean squared error" : "impurity";
    const drop = `${cut} lowers the ${measure} by ${score(view.gain)}`;
    if (!isBest(view)) {
      const best = score(view.bestGain);
      return `${drop}; the best cut lowers it by ${best === score(view.gain) ? "a shade more" : best}.`;
    }
    return `${drop}, and no cut does better${view.impurityAfter < 1e-9 ? ": both sides are pure" : ""}.`;
  },
  challenges: {
    useless: {
      goal: "On the mixed data, leave points on both sides but gain under 0.02 in Gini.",
      met: ({ gain, stump }, { dataset }) =>
        dataset === "mixed" && stump.nodes.length > 1 && gain < 0.02,
    },
  },
});
