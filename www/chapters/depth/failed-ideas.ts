import { chart, labels, steps } from "../../draw/chart.ts";
import type { Colour } from "../../draw/colour.ts";
import { Legend } from "../../draw/legend.ts";
import type { Layer } from "../../draw/plot.ts";
import { dot, points } from "../../draw/points.ts";
import type { Stroke } from "../../draw/stroke.ts";
import type { FailedIdeasQuery } from "../../engine/generated/FailedIdeasQuery.ts";
import type { FailedIdeasView } from "../../engine/generated/FailedIdeasView.ts";
import { choice, counted, decimals, defineFigure, pane, seed } from "../../figure/index.ts";
import { BLANK } from "./errors.ts";
import { byRound, roundsChart, roundsUpTo } from "./rounds.ts";
import { PENDING } from "./verdicts.ts";

const MOST_ROUNDS = 3000;
const COLOURS: Colour[] = ["accent-data", "ink", "ink-soft"];
const twoDecimals = decimals(2);

function staircase(effects: Float64Array, style: Stroke): Layer {
  const treads = [...effects, effects.at(-1) ?? 0];
  return steps(
    treads.map((_, level) => level - 0.5),
    treads,
    style,
  );
}

function race({ curves, errors }: FailedIdeasView, rounds: number): Layer[] {
  const lines = curves.flatMap((curve, at) => {
    const colour = COLOURS[at] ?? "ink";
    return [
      byRound(curve, { colour, width: at === 0 ? 3 : 1.5, dashed: at === 2 }),
      dot(rounds, errors[at] ?? Number.NaN, { colour, size: 1.4 }),
    ];
  });
  const names = curves.map((curve, at) => ({
    text: at === 0 ? "stumps" : `depth ${at + 1}`,
    at: [3 * curve.length, curve.at(-1) ?? 1] as const,
    colour: COLOURS[at] ?? "ink",
    lift: 0,
  }));
  return [...lines, labels(names)];
}

function describe({ errors, curves, done }: FailedIdeasView, { rounds }: FailedIdeasQuery): string {
  const [stumps, ...deeper] = errors.filter((error) => error !== null);
  if (stumps === undefined) return "The boosters are still running.";
  const [after, rival] = [`After ${counted(rounds, "round")}`, Math.min(...deeper)];
  const scores = `${twoDecimals(stumps)} against ${twoDecimals(rival)}`;
  if (stumps <= rival)
    return `${after} stumps are best, ${scores}. Depth has nothing to cover for.`;
  const [last = 0, ...rivals] = curves.map((curve) => curve.at(-1) ?? 0);
  const slow = done && last < Math.min(...rivals);
  return `${after} stumps are behind, ${scores}.${slow ? " They are only slow: by the last round they lead." : ""}`;
}

const depthReadout = (depth: number) => ({
  label: depth === 1 ? "True RMSE, depth 1" : `Depth ${depth}`,
  value: ({ errors }: FailedIdeasView) => errors[depth - 1] ?? PENDING,
  format: twoDecimals,
});

const ask = (values: FailedIdeasQuery) => ({ failedIdeas: values });

defineFigure("failed-ideas", {
  title: "Suspects with an alibi",
  controls: {
    fault: choice("Fault", { steep: "Steep", jagged: "Jagged", outliers: "Outliers" }, "steep"),
    rounds: roundsUpTo(MOST_ROUNDS, 100),
    seed: seed(1, "New rows"),
  },
  query: ask,
  followUp: ({ done }, values) => (done ? undefined : ask(values)),
  mount(stage, figure) {
    const label = "The rows, the true effect, and the effect that stumps have learned";
    const shape = chart({ label, aspect: 1.55, x: BLANK, y: BLANK });
    const legend = new Legend([
      { name: "Rows", colour: "ink-soft", mark: 0, size: 0.6 },
      { name: "Truth", colour: "ink", mark: "line" },
      { name: "Stumps", colour: "accent-data", mark: "area", opacity: 0.55 },
    ]);
    const errors = roundsChart(
      "The true RMSE of each depth, round by round",
      MOST_ROUNDS,
      { name: "True RMSE", domain: [0.04, 14], log: true },
      figure,
    );
    stage.classList.add("appendix-pair");
    stage.append(
      pane("The fault, and what stumps make of it", shape.element, legend.element),
      pane("Each depth’s error as it learns", errors.element),
    );
    return (view, { fault, rounds }) => {
      const { truth, stumps, y } = view;
      const coins = fault === "outliers";
      shape.draw(
        [
          points(view, {
            colour: "ink-soft",
            size: coins ? 0.7 : 0.45,
            opacity: coins ? 0.7 : 0.4,
          }),
          ...(stumps
            ? [staircase(stumps, { colour: "accent-data", width: 7, opacity: 0.55 })]
            : []),
          staircase(truth, { width: 1.5 }),
        ],
        {
          x: {
            name: coins ? "Heads among ten coins" : "One of three features",
            domain: [-0.5, truth.length - 0.5],
            ticks: Array.from(truth, (_, level) => level),
          },
          y: {
            name: coins ? "Response" : "Its effect",
            domain: [Math.min(...y) - 2, Math.max(...y) + 2],
          },
        },
      );
      errors.draw(race(view, rounds), rounds);
    };
  },
  readouts: { d1: depthReadout(1), d2: depthReadout(2), d3: depthReadout(3) },
  describe,
  challenges: {
    patience: {
      goal: "Make stumps the best model of the jagged effect.",
      met: ({ errors }, { fault }) =>
        fault === "jagged" && errors[0] === Math.min(...errors.map((error) => error ?? 0)),
    },
  },
});
