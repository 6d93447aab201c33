import { bars, chart, line, rule } from "../../draw/chart.ts";
import { classColour } from "../../draw/colour.ts";
import { ConfusionMatrix } from "../../draw/confusion.ts";
import { CutoffCurves } from "../../draw/cutoff-curves.ts";
import { html } from "../../draw/dom.ts";
import { points } from "../../draw/points.ts";
import { shortNumber } from "../../draw/text.ts";
import { counted, decimals, pane, percent, plain, slider } from "../../figure/index.ts";
import { panel } from "../panel.ts";
import { listMenu } from "../parts.ts";
import { hasClasses, targetOf } from "../subject.ts";
import { around, BLANK, clipped } from "./axes.ts";
import { place, placeIfChosen } from "./fields.ts";
import { someOf } from "./words.ts";

export const mistakes = panel("mistakes", {
  place: "scores",
  title: "What is taken for what",
  controls: {},
  applies: hasClasses,
  run: (job, { setup }) => job.ask({ mistakes: { setup } }),
  mount(stage) {
    const matrix = new ConfusionMatrix();
    const scroller = html("div", { class: "bench-matrix", tabindex: 0 }, matrix.element);
    stage.append(pane("Test rows: true classes down, predicted ones across", scroller));
    return ({ classes, shown, counts }) => {
      const rows = shown.map((at) => ({ name: classes[at] ?? "", colour: classColour(at) }));
      if (counts.length > rows.length) rows.push({ name: "any other", colour: "ink-soft" });
      scroller.style.setProperty("--classes", String(rows.length));
      matrix.draw(counts, { rows, columns: rows.map(({ name }) => name) });
    };
  },
  describe({ classes, worst }) {
    if (!worst) return "The model gets every test row right.";
    const [truth, predicted, count] = worst;
    return `No mistake is commoner than taking “${classes[truth]}” for “${classes[predicted]}”: ${counted(count, "row")}.`;
  },
});

export const flagging = panel("flagging", {
  place: "scores",
  title: "Move the cut-off",
  controls: {
    sought: place("Look for"),
    cutoff: slider("Cut-off", { min: 0, max: 1, step: 0.01, initial: 0.5, format: percent }),
  },
  applies: hasClasses,
  run: (job, { setup, values: { sought, cutoff } }) =>
    job.ask({ flagging: { setup, class: placeIfChosen(sought), cutoff } }),
  mount(stage, handle) {
    const classes = listMenu("Look for", "sought", (at) => handle.set({ sought: Number(at) }));
    const [matrix, curves] = [new ConfusionMatrix(), new CutoffCurves("Others flagged")];
    stage.parentElement?.querySelector("form")?.prepend(classes.element);
    stage.classList.add("bench-pair");
    stage.append(
      html("div", { class: "bench-matrix" }, matrix.element),
      pane("The ROC curve", curves.roc.element),
      pane("Precision and recall", curves.precision.element),
    );
    return (view) => {
      const [name = "", two] = [view.classes[view.class], view.classes.length === 2];
      const rest = two ? view.classes[1 - view.class] : undefined;
      classes.show([...view.classes.entries()], view.class);
      const rows = [
        {
          name: rest ?? "Others",
          colour: two ? classColour(1 - view.class) : "ink-soft",
          words: ["cleared", "false alarms"],
        },
        { name, colour: classColour(view.class), words: ["missed", "found"] },
      ] as const;
      matrix.draw(view.outcome.counts, { rows, columns: ["Passed", "Flagged"] });
      curves.draw(view, view.share);
    };
  },
  readouts: {
    recall: { label: "Recall", value: (view) => view.outcome.recall, format: percent },
    precision: { label: "Precision", value: (view) => view.outcome.precision, format: percent },
    "roc-auc": { label: "ROC AUC", value: (view) => view.rocAuc, format: decimals(3) },
    "average-precision": {
      label: "Average precision",
      value: (view) => view.averagePrecision,
      format: decimals(3),
    },
  },
  describe({ classes, class: sought, outcome: { counts } }, { values }) {
    const [[, alarms = 0] = [], [missed = 0, found = 0] = []] = counts;
    return `Flagging test rows with at least a ${percent(values.cutoff)} chance of “${classes[sought]}” finds ${plain(found)} of ${plain(found + missed)}, with ${counted(alarms, "false alarm")}.`;
  },
});

export const residuals = panel("residuals", {
  place: "scores",
  title: "How far off are the predictions?",
  wide: true,
  controls: {},
  applies: (input) => !hasClasses(input),
  run: (job, { setup }) => job.ask({ residuals: { setup } }),
  mount(stage) {
    const scatter = chart({ label: "Actual against predicted values", x: BLANK, y: BLANK });
    const histogram = chart({ label: "A histogram of the residuals", x: BLANK, y: BLANK });
    stage.classList.add("bench-halves");
    stage.append(
      pane("A perfect prediction lies on the dashed line", scatter.element),
      pane("The residuals", histogram.element),
    );
    return ({ predicted, actual, centres, counts, binWidth }, input) => {
      const name = clipped(targetOf(input).name, 120);
      const domain = around([...predicted, ...actual]);
      const style = {
        colour: "accent-data",
        size: 0.8,
        opacity: actual.length > 500 ? 0.3 : 0.7,
      } as const;
      scatter.draw(
        [
          line(domain, domain, { width: 1, dashed: true }),
          points({ x: predicted, y: actual }, style),
        ],
        {
          x: { name: `Predicted ${name}`, domain: around([...predicted]) },
          y: { name: `Actual ${name}`, domain },
        },
      );
      histogram.draw([bars(centres, counts, 0.9 * binWidth), rule("x", 0)], {
        x: { name: "Actual less predicted", domain: around([...centres]) },
        y: { name: "Test rows", domain: [0, 1.05 * Math.max(4, ...counts)] },
      });
    };
  },
  readouts: {
    "test-mae": { label: "Mean absolute error", value: (view) => view.mae, format: shortNumber },
    "test-r2": { label: "R²", value: (view) => view.r2, format: decimals(2) },
  },
  describe({ bias, actual, rows }) {
    const lean =
      bias === 0 ? "right" : `${shortNumber(Math.abs(bias))} too ${bias > 0 ? "low" : "high"}`;
    return `On average the predictions are ${lean}. The dots are ${someOf(actual.length, rows, "test rows")}.`;
  },
});
