/** What the figures about predicting beyond a window of time have in common. */

import { chart, line, span, steps } from "../draw/chart.ts";
import { Handle } from "../draw/handle.ts";
import { Legend } from "../draw/legend.ts";
import { points } from "../draw/points.ts";
import { shortNumber } from "../draw/text.ts";
import type { Fix } from "../engine/generated/Fix.ts";
import type { Forecast } from "../engine/generated/Forecast.ts";
import type { ForecastView } from "../engine/generated/ForecastView.ts";
import type { Series } from "../engine/generated/Series.ts";
import { choice, decimals, type FigureHandle, pane, slider, unseen } from "../figure/index.ts";
import "./forecast.css";

interface Values {
  series: Series;
  fix: Fix;
  /** The window's edges, in hundredths of the whole time. */
  start: number;
  end: number;
}

export const forecastControls = {
  series: choice<Series>(
    "Series",
    { trend: "Trend", seasonal: "Seasons", "trend-seasonal": "Both", co2: "CO₂" },
    "trend",
  ),
  fix: choice<Fix>(
    "Repair",
    { none: "None", detrend: "Detrend", difference: "Difference" },
    "none",
  ),
  start: unseen(slider("Start of the window", { min: 5, max: 45, initial: 30 })),
  end: unseen(slider("End of the window", { min: 55, max: 95, initial: 70 })),
};

export const forecastOf = ({
  series,
  fix,
  seed,
  start,
  end,
}: Values & { seed: number }): Forecast => ({
  series,
  fix,
  seed,
  window: [start / 100, end / 100],
});

const error = decimals(2);

export const forecastReadouts = {
  "inside-rmse": {
    label: "True RMSE inside",
    value: (view: ForecastView) => view.insideRmse,
    format: error,
  },
  "outside-rmse": {
    label: "True RMSE outside",
    value: (view: ForecastView) => view.outsideRmse,
    format: error,
  },
};

export function describeForecast(view: ForecastView, fix: Fix, model: string): string {
  const { prediction, outsideRmse, unrepairedRmse } = view;
  if (fix === "none") {
    const [before, after] = [prediction[0], prediction.at(-1)].map((end) => shortNumber(end ?? 0));
    return `The ${model} answers ${before} for all time before the window and ${after} for all time after it, whatever the series does.`;
  }
  const change = `from ${error(unrepairedRmse)} to ${error(outsideRmse)}`;
  const method =
    fix === "detrend"
      ? `A straight line through the window carries onwards, and the ${model} learns what is left`
      : `The ${model} learns the slope, and its edge leaves carry that onwards, noise and all`;
  if (outsideRmse < 0.8 * unrepairedRmse) return `${method}. The error outside falls ${change}.`;
  if (outsideRmse > 1.2 * unrepairedRmse) {
    return `${method}. Here that does harm: the error outside rises ${change}.`;
  }
  return `${method}. Here that changes little: the error outside goes ${change}.`;
}

export function mountForecast(stage: HTMLElement, figure: FigureHandle<Values>) {
  const plot = chart({
    label: "A series over time, the training window, and the prediction",
    x: { name: "Time", domain: [0, 1] },
    y: { name: "Value", domain: [0, 1] },
  });
  const legend = new Legend([
    { name: "Truth", colour: "ink-soft", mark: "line" },
    { name: "Training points", colour: "ink", mark: 0, size: 0.7 },
    { name: "Prediction", colour: "accent-data", mark: "line" },
  ]);
  plot.element.classList.add("forecast");
  stage.append(
    pane("The shaded part is the training window. Drag its edges.", plot.element, legend.element),
  );

  let [first, last] = [0, 1];
  const handles = (["start", "end"] as const).map(
    (name) =>
      new Handle(plot, {
        label: forecastControls[name].label,
        along: "x",
        onMove: ([time]) => figure.set({ [name]: (100 * (time - first)) / (last - first) }),
      }),
  );

  return (view: ForecastView, { series, fix }: Values) => {
    const { time, truth, window, prediction } = view;
    [first, last] = [time[0] ?? 0, time.at(-1) ?? 1];
    const [low, high] = [Math.min(...truth), Math.max(...truth)];
    const margin = 0.2 * (high - low);
    const real = series === "co2";
    plot.draw(
      [
        span(window),
        line(time, truth, { colour: "ink-soft", width: 1 }),
        points({ x: view.trainingTime, y: view.trainingValue }, { colour: "ink", size: 0.6 }),
        (fix === "none" ? steps : line)(time, prediction, { colour: "accent-data", width: 2.5 }),
      ],
      {
        x: { name: real ? "Year" : "Time", domain: [first, last] },
        y: { name: real ? "CO₂ (ppm)" : "Value", domain: [low - margin, high + margin] },
      },
    );
    handles.forEach((handle, side) => {
      handle.moveTo([window[side] ?? first, low]);
    });
  };
}
