import { choice, defineFigure, seed, slider, toggle } from "../../figure/index.ts";
import {
  describeForecast,
  forecastControls,
  forecastOf,
  forecastReadouts,
  mountForecast,
} from "../forecast.ts";

const { series, fix, start, end } = forecastControls;

defineFigure("extrapolation", {
  title: "Beyond the training data",
  controls: {
    series,
    model: choice("Model", { tree: "Tree", forest: "Forest" }, "tree"),
    depth: slider("Depth", { min: 1, max: 10, initial: 4 }),
    fix,
    "large-leaves": toggle("Large leaves", true),
    seed: seed(1, "New noise"),
    start,
    end,
  },
  disabled: (values) => ({
    "large-leaves": values.fix !== "difference",
    seed: values.series === "co2",
  }),
  query: (values) => ({
    extrapolation: {
      forecast: forecastOf(values),
      model: values.model,
      depth: values.depth,
      largeLeaves: values["large-leaves"],
    },
  }),
  mount: (stage, figure) => mountForecast(stage, figure),
  readouts: forecastReadouts,
  describe: (view, values) => describeForecast(view, values.fix, values.model),
  challenges: {
    "follow-co2": {
      goal: "On CO₂, bring the RMSE outside the window under 3.5 ppm.",
      met: (view, values) => values.series === "co2" && view.outsideRmse < 3.5,
    },
  },
});
