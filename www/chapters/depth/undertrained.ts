import { chart, line } from "../../draw/chart.ts";
import type { Colour } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { Handle } from "../../draw/handle.ts";
import { Legend } from "../../draw/legend.ts";
import { points } from "../../draw/points.ts";
import type { ScenarioView } from "../../engine/generated/ScenarioView.ts";
import { decimals, type FigureHandle, ladder, pane, plain, slider } from "../../figure/index.ts";
import { numbered, stumpRows } from "./readable.ts";
import { defineScenario, errorAt } from "./scenario.ts";
import { lower, standing } from "./verdicts.ts";

const PAPER = { rate: 0.01, rounds: 100, start: 0.5, rows: 1000, errors: [1.967, 1.916, 1.886] };
const RATES = [0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7];
const DEPTH_COLOURS: Colour[] = ["ink", "class-2", "class-4"];
const mae = decimals(3);

const SETTINGS = ["rate", "rounds", "start", "rows"] as const;
const asInPaper = (values: Record<(typeof SETTINGS)[number], number>) =>
  SETTINGS.every((setting) => values[setting] === PAPER[setting]);

function rateSweep(figure: FigureHandle<{ rate: number }>) {
  const plot = chart({
    label: "Each depth’s error at each learning rate",
    x: { name: "Learning rate", domain: [0.008, 0.85], log: true, ticks: [0.01, 0.1, 0.7] },
    y: { name: "Test MAE (log)", domain: [0.75, 2.2], log: true },
  });
  const handle = new Handle(plot, {
    label: "Learning rate, on the sweep",
    along: "x",
    step: 0.01,
    onMove: ([rate]) => figure.set({ rate: Number(rate.toFixed(2)) }),
    describe: ([rate]) => plain(rate),
  });
  const key = new Legend(
    DEPTH_COLOURS.map((colour, at) => ({
      name: at ? `${at + 1}` : "Depth 1",
      colour,
      mark: "line",
    })),
  );
  // The last whole sweep stays until the next is whole, so that nothing blinks during a drag.
  let shown: number[][] = [];
  const draw = ({ rates, sweep }: ScenarioView, { rate }: { rate: number }) => {
    handle.moveTo([rate, 1]);
    if (sweep.length === 0 || (shown.length === rates.length && sweep.length < rates.length))
      return;
    shown = sweep;
    const curves = DEPTH_COLOURS.map((colour, at) => {
      const errors = sweep.map((run) => run[at] ?? Number.NaN);
      return line(rates.slice(0, sweep.length), errors, { colour });
    });
    const domain = [
      0.96 * Math.min(0.8, ...sweep.flat()),
      1.05 * Math.max(...sweep.flat()),
    ] as const;
    const ticks = [0.8, 1, 1.5, 2, 3, 4].filter((tick) => tick <= domain[1]);
    plot.draw(curves, { y: { name: "Test MAE (log)", domain, log: true, ticks } });
  };
  const swept = pane("At every rate", plot.element, key.element);
  return { element: html("div", { class: "sweep" }, swept), draw };
}

defineScenario("undertrained", {
  title: "Ten coins, learned too slowly",
  source: "The authors’ set-up",
  controls: {
    rate: ladder("Learning rate", { steps: RATES, initial: PAPER.rate }),
    rounds: ladder("Rounds", { steps: [10, 20, 50, 100, 150, 200, 300, 400], initial: 100 }),
    start: slider("Start", { min: 0, max: 10, step: 0.5, initial: PAPER.start }),
  },
  rows: PAPER.rows,
  misfit: ({ rate, rounds, start }) => ({ undertrained: { rate, rounds, start } }),
  process: () => "y = x₁ + x₂ + … + x₁₀ + noise, where each x is 0 or 1",
  measure: { name: "Test MAE", short: "MAE", from: 0.7, to: 2, format: mae },
  quoted: {
    key: { name: "The paper’s results", colour: "ink", mark: 3, hollow: true },
    layers(values) {
      if (!asInPaper(values)) return [];
      const x = Float64Array.of(-0.36, 0.64, 1.64);
      const marks = { x, y: Float64Array.from(PAPER.errors), label: Uint8Array.of(3, 3, 3) };
      return [points(marks, { colour: "ink", size: 2.6, hollow: () => true })];
    },
  },
  sweep: rateSweep,
  reading: (view) => ({
    heading: "What the stumps think each coin adds (truly 1, from a base of 0)",
    columns: numbered(10),
    rows: stumpRows(view),
    full: { sum: 1.2 },
  }),
  remark({ trees }, repair, values) {
    const [one, two, three] = PAPER.errors.map(mae);
    const quote = asInPaper(values) ? `The paper reports ${one}, ${two} and ${three}. ` : "";
    return `${quote}The repair, 100 stumps at a rate of 0.3, ${standing(repair, trees)}.`;
  },
  challenges: {
    reversed: {
      goal: "Turn the order round, so that each step of depth hurts.",
      met: (view) => [1, 2].every((depth) => lower(errorAt(view, depth), errorAt(view, depth + 1))),
    },
  },
});
