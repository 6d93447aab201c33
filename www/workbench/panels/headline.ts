/** The held-out score with its interval, beside that of knowing nothing. */

import { shortNumber } from "../../draw/text.ts";
import type { HeadlineView } from "../../engine/generated/HeadlineView.ts";
import type { Setup } from "../../engine/generated/Setup.ts";
import type { Readout } from "../../figure/declaration.ts";
import { counted, percent } from "../../figure/index.ts";
import { panel } from "../panel.ts";

const FEW_TEST_ROWS = 30;

function readoutsFor(name: string, label: string, format: (value: number) => string) {
  const interval = ({ score }: HeadlineView) => score.interval.map(format).join(" to ");
  const readouts: Record<string, Readout<HeadlineView, unknown>> = {
    [name]: { label, value: (view) => view.score.value, format },
    interval: { label: "95% interval", value: interval },
    baseline: { label: "Baseline", value: (view) => view.baseline.value, format },
    rows: { label: "Rows used", value: (view) => view.trainRows + view.testRows },
  };
  return readouts;
}

function testRows({ testRows }: HeadlineView, { question: { holdout } }: Setup): string {
  const rows = counted(testRows, "row");
  if (holdout === "random") return `${rows} that it never saw`;
  return "group" in holdout ? `${rows} from groups that it never saw` : `the latest ${rows}`;
}

function comparison({ lead, commonest, testRows }: HeadlineView): string {
  const guess = commonest === null ? "guessing the mean" : `answering “${commonest}”`;
  const [least, most] = lead.interval;
  const verdict = least > 0 ? "beats" : most < 0 ? "does worse than" : "cannot be told from";
  const luck = testRows < FEW_TEST_ROWS ? " So few rows leave much to luck." : "";
  return `the model ${verdict} the baseline of always ${guess}.${luck}`;
}

export const headline = panel("headline", {
  place: "main",
  controls: {},
  run: (job, { setup }) => job.ask({ headline: { setup } }),
  mount: () => () => undefined,
  readoutsByTask: {
    classification: readoutsFor("test-accuracy", "Test accuracy", percent),
    regression: readoutsFor("test-rmse", "Test RMSE", shortNumber),
  },
  describe: (view, { setup }) => `On ${testRows(view, setup)}, ${comparison(view)}`,
});
