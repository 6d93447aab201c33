import { defineFigure, seed } from "../../figure/index.ts";
import {
  describeForecast,
  forecastControls,
  forecastOf,
  forecastReadouts,
  mountForecast,
} from "../forecast.ts";
import { rounds } from "./controls.ts";

const { series, fix, start, end } = forecastControls;

const WITHOUT_TREES = {
  none: "With no trees, the booster answers the mean of the training points, at all times.",
  detrend: "With no trees, the prediction is the fitted straight line alone.",
  difference: "With no trees, the booster answers the mean slope, which makes a straight line.",
};

defineFigure("boost-extrapolation", {
  title: "A sum of trees, beyond its data",
  controls: { series, rounds: rounds(30), fix, start, end, seed: seed(1, "New noise") },
  disabled: ({ series }) => ({ seed: series === "co2" }),
  query: (values) => ({
    boostExtrapolation: { forecast: forecastOf(values), rounds: values.rounds },
  }),
  mount: (stage, figure) => mountForecast(stage, figure),
  readouts: forecastReadouts,
  describe: (view, { fix, rounds }) =>
    rounds === 0 ? WITHOUT_TREES[fix] : describeForecast(view, fix, "booster"),
  challenges: {
    "follow-trend": {
      goal: "Follow the trend outside the window, with an error under 1.",
      met: (view, { series }) => series === "trend" && view.outsideRmse < 1,
    },
  },
});
