import { chart, labels, line } from "../../draw/chart.ts";
import { shareAxis } from "../../draw/cutoff-curves.ts";
import { html } from "../../draw/dom.ts";
import type { Layer } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import type { Detector } from "../../engine/generated/Detector.ts";
import type { RareView } from "../../engine/generated/RareView.ts";
import { choice, defineFigure, pane, percent, seed } from "../../figure/index.ts";
import { depth, findings, growingForest, recallOf, scores, share } from "./detector.ts";
import { crowd, mountDetector, sized } from "./layout.ts";

type Remedy = Detector["remedy"];

const NOTES: Record<Remedy, string> = {
  none: "Every training point counts the same.",
  weights: "A point’s area shows its weight.",
  undersample: "The grey points were thrown away.",
  "balanced-bagging": "Large points are the first tree’s bag.",
};

/** The training points as the remedy hands them to the forest. */
function treated(view: RareView, remedy: Remedy, share: number): Layer[] {
  const { points: all, drawn } = view;
  if (remedy === "none") return [crowd(view)];
  if (remedy === "weights") {
    const growth = ((1 - share) / share) ** 0.25;
    return [sized(all, (row) => (all.label[row] === 0 ? 0.85 / growth : 0.85 * growth))];
  }
  const sizes = remedy === "undersample" ? [0, 1.2, 1.2] : [0, 0.55, 1.3];
  // A large sample at full size would hide the forecasts under it.
  const scale = share > 0.25 ? 0.6 : 1;
  return [
    sized(all, (row) => (drawn[row] ? 0 : 0.45), { colour: "ink-soft", opacity: 0.35 }),
    sized(all, (row) => scale * (sizes[drawn[row] ?? 0] ?? 0)),
  ];
}

defineFigure("remedies", {
  title: "Three ways to even the odds",
  controls: {
    remedy: choice<Remedy>(
      "Remedy",
      {
        none: "None",
        weights: "Weights",
        undersample: "Undersample",
        "balanced-bagging": "Balanced bags",
      },
      "none",
    ),
    share: share(0.01),
    depth,
    seed: seed(),
  },
  ...growingForest(),
  mount(stage) {
    const calibration = chart({
      label: "The share of cases that are orange, against the forecast that they were given",
      x: shareAxis("Probability of orange"),
      y: shareAxis("Really orange"),
    });
    const draw = mountDetector(stage, pane("Do its forecasts come true?", calibration.element));
    const note = html("p", { class: "legend" });
    stage.firstElementChild?.append(note);
    return (view, { remedy, share }) => {
      draw(view, treated(view, remedy, share));
      const allKept = remedy === "undersample" && share === 0.5;
      note.textContent = allKept ? "Even already, so all are kept." : NOTES[remedy];
      const { promised, observed } = view.forecasts;
      calibration.draw([
        line([0, 1], [0, 1], { colour: "ink-soft", width: 1, dashed: true }),
        labels([{ text: "honest forecasts", at: [0.62, 0.8] }]),
        line(promised, observed, { colour: "accent-data", width: 2.5 }),
        points({ x: promised, y: observed }, { colour: "accent-data", size: 1.2 }),
      ]);
    };
  },
  readouts: scores,
  describe: (view, { share }) =>
    `The forest ${findings(view)}. It expects ${percent(view.forecasts.mean)} of cases to be orange; the truth is ${percent(share)}.`,
  challenges: {
    "find-most": {
      goal: "At a share of 1%, find 80% of the orange cases.",
      met: (view, { share }) => share === 0.01 && recallOf(view) >= 0.8,
    },
    "undo-weights": {
      goal: "Keep the weights on, and still let recall fall under 20%.",
      met: (view, { remedy }) => remedy === "weights" && recallOf(view) < 0.2,
    },
  },
});
