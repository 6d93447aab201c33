import { chart, line, rule, steps, sticks } from "../../draw/chart.ts";
import { Handle } from "../../draw/handle.ts";
import { Legend } from "../../draw/legend.ts";
import { dot, points } from "../../draw/points.ts";
import type { BoostStepsView } from "../../engine/generated/BoostStepsView.ts";
import { counted, decimals, defineFigure, pane, seed } from "../../figure/index.ts";
import { depth, MOST_ROUNDS, rate, rounds } from "./controls.ts";

const error = decimals(2);
/** A test error within this factor of the best is as good as the best. */
const NEAR_BEST = 1.03;
const X = { name: "x", domain: [0, 10] } as const;
const DOTS = { colour: "ink", size: 0.8 } as const;

type Now = { rounds: number };
const trainError = (view: BoostStepsView, now: Now) => view.trainRmses[now.rounds] ?? Number.NaN;
const testError = (view: BoostStepsView, now: Now) => view.testRmses[now.rounds] ?? Number.NaN;
const bestError = (view: BoostStepsView) => testError(view, { rounds: view.bestRound });

function describe(view: BoostStepsView, now: Now): string {
  if (now.rounds === 0) {
    return "With no trees, the prediction is the mean, and the residuals hold the whole curve.";
  }
  const state = `After ${counted(now.rounds, "round")} the test error is ${error(testError(view, now))}`;
  if (now.rounds === MOST_ROUNDS && view.bestRound === MOST_ROUNDS) {
    return `${state}, its lowest yet: the run ends before the error turns upwards.`;
  }
  const best = `${error(bestError(view))} at round ${view.bestRound}`;
  if (testError(view, now) <= NEAR_BEST * bestError(view)) {
    return `${state}, about as low as this run gets: its best is ${best}.`;
  }
  return now.rounds < view.bestRound
    ? `${state}. There is more to learn: it will fall to ${best}.`
    : `${state}, up from ${best}. The later trees have been learning noise.`;
}

defineFigure("boost-steps", {
  title: "A curve, one tree at a time",
  controls: { rounds: rounds(1), rate, depth: depth(2), seed: seed() },
  buttons: { play: { label: "Boost", plays: "rounds", pause: 140 } },
  query: ({ rounds, rate, depth, seed }) => ({
    boostSteps: { rounds, seed, stride: { rate, depth } },
  }),
  mount(stage, figure) {
    const sum = chart({
      label: "The training points, each tied to the sum of the trees so far",
      x: X,
      y: { name: "y", domain: [-3.5, 4.5] },
    });
    const leftOver = chart({
      label: "The residuals, and the next tree fitted to them",
      x: X,
      y: { name: "Residual", domain: [-3.75, 4.25] },
    });
    const errors = chart({
      label: "The training and test errors after each round",
      x: { name: "Rounds", domain: [0, MOST_ROUNDS] },
      y: { name: "RMSE", domain: [0, 1.65], ticks: [0, 0.5, 1, 1.5] },
    });
    const handle = new Handle(errors, {
      label: "Round shown",
      along: "x",
      step: 1,
      onMove: ([rounds]) => figure.set({ rounds }),
    });
    const sumKey = new Legend([
      { name: "Sum", colour: "accent-data", mark: "line" },
      { name: "Truth", colour: "ink-soft", mark: "dashed" },
    ]);
    const treeKey = new Legend([
      { name: "Next tree", colour: "class-2", mark: "dashed" },
      { name: "Part added", colour: "class-2", mark: "line" },
    ]);
    const errorKey = new Legend([
      { name: "Test", colour: "accent-data", mark: "line" },
      { name: "Training", colour: "accent-data", mark: "dashed" },
      { name: "Test at rate 1", colour: "ink-soft", mark: "line" },
      { name: "Best", colour: "accent-data", mark: 0, hollow: true },
    ]);
    stage.classList.add("steps-stage");
    stage.append(
      pane("The sum so far", sum.element, sumKey.element),
      pane("What it still gets wrong", leftOver.element, treeKey.element),
      pane("The error after each round", errors.element, errorKey.element),
    );
    return (view, now) => {
      const { x, y, grid, residuals } = view;
      sum.draw([
        line(grid, view.truth, { colour: "ink-soft", width: 1, dashed: true }),
        sticks(x, view.fitted, y, { opacity: 0.55 }),
        steps(grid, view.sum, { colour: "accent-data", width: 2.5 }),
        points({ x, y }, DOTS),
      ]);
      leftOver.draw([
        rule("y", 0),
        sticks(x, new Float64Array(x.length), residuals, { opacity: 0.55 }),
        points({ x, y: residuals }, DOTS),
        steps(grid, view.nextTree, { colour: "class-2", width: 1.5, dashed: true }),
        steps(grid, view.nextStep, { colour: "class-2", width: 2.5 }),
      ]);
      const each = view.testRmses.map((_, round) => round);
      errors.draw([
        line(each, view.fullStepRmses, { colour: "ink-soft", width: 1 }),
        line(each, view.trainRmses, { colour: "accent-data", width: 1.5, dashed: true }),
        line(each, view.testRmses, { colour: "accent-data", width: 2.5 }),
        dot(view.bestRound, bestError(view), { size: 1.4, hollow: () => true }),
        dot(now.rounds, testError(view, now), { size: 1.4 }),
      ]);
      handle.moveTo([now.rounds, 0]);
    };
  },
  readouts: {
    "train-rmse": { label: "Training RMSE", value: trainError, format: error },
    "test-rmse": { label: "Test RMSE", value: testError, format: error },
  },
  describe,
  challenges: {
    "stop-in-time": {
      goal: "Stop in time: bring the test error under 0.72.",
      met: (view, now) => testError(view, now) < 0.72,
    },
    memorise: {
      goal: "Memorise the points, with a training error under 0.01, in at most 30 rounds.",
      met: (view, now) => now.rounds <= 30 && trainError(view, now) < 0.01,
    },
  },
});
