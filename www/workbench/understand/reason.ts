import { classColour } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { shortNumber } from "../../draw/text.ts";
import type { Contributions } from "../../engine/generated/Contributions.ts";
import type { ReasonView } from "../../engine/generated/ReasonView.ts";
import { counted, pane, percent, plain } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { type Input, panel } from "../panel.ts";
import { field, note, toolbar } from "../parts.ts";
import {
  featureIn,
  featureOf,
  isOneTree,
  rankFeatures,
  type Subject,
  targetOf,
} from "../subject.ts";
import { type Bar, Bars } from "./bars.ts";
import { placeIfChosen } from "./fields.ts";
import { lightExplained, ROOT, ROW } from "./link.ts";
import { rowForm } from "./row-form.ts";
import { measureOf, signed, valueText } from "./words.ts";

const MOST_INPUTS = 60;
const MOST_STEPS = 7;
/** A lighter path through a soft tree would print as 0%. */
const LEAST_WEIGHT = 0.001;

const SCALES = {
  number: "Predicted",
  probability: "Probability of",
  "log-odds": "Log-odds of",
  score: "Score, before softmax, of",
  "log-count": "Logarithm of predicted",
};

/** Steps from the average row's output to this one's, the largest first. */
function waterfall(view: ReasonView, { base, values }: Contributions, subject: Subject): Bar[] {
  const shares = view.shap.scale === "probability";
  const [level, step] = shares ? [percent, measureOf(subject).gap] : [shortNumber, shortNumber];
  const moves = [...values.entries()].filter(([, value]) => value !== 0);
  moves.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  const rest = moves.length > MOST_STEPS + 1 ? moves.splice(MOST_STEPS) : [];
  const steps = moves.map(([feature, value]): [string, number] => {
    const column = featureOf(subject, feature);
    return [`${column.name} = ${valueText(column, view.values[feature] ?? Number.NaN)}`, value];
  });
  if (rest.length > 0) {
    steps.push([`${rest.length} other features`, rest.reduce((sum, [, value]) => sum + value, 0)]);
  }
  const towards = view.classes.length > 0 ? classColour(view.class) : "accent-data";
  let end = base;
  const bars = steps.map(([label, value]): Bar => {
    end += value;
    const span = { over: [end - value, end], colour: value > 0 ? towards : "ink-soft" } as const;
    return { label, text: signed(value, step), spans: [span] };
  });
  const stop = (label: string, at: number): Bar => ({
    label,
    text: level(at),
    dot: at,
    whisker: [at, at],
    strong: true,
  });
  return [stop("The average training row", base), ...bars, stop("This row", end)];
}

function pathList({ paths }: ReasonView, subject: Subject): HTMLElement[] {
  return paths
    .filter(({ weight }) => weight >= LEAST_WEIGHT)
    .map(({ conditions, weight, rows }) => {
      const share = weight < 1 ? `${percent(weight)} of the row takes this path` : "Its path";
      const leaf = `to a leaf of ${counted(rows, "training row")}`;
      const where = isOneTree(subject) ? leaf : "in the first tree";
      const steps = conditions.map((words) => html("li", {}, words));
      return pane(`${share} ${where}`, html("ul", { class: "bench-path" }, ...steps));
    });
}

const typedFeatures = (input: Input<{ typed: [number, number | null][] }>) =>
  input.values.typed.flatMap(([column, value]): [number, number | null][] => {
    const feature = featureIn(input, column);
    return feature === undefined ? [] : [[feature, value]];
  });

function verdict(view: ReasonView, subject: Subject, typed: boolean): string {
  const [target, name] = [targetOf(subject), view.classes[view.class]];
  const answer =
    name === undefined ? shortNumber(view.output) : `${name} (${percent(view.output)})`;
  if (typed) return `With these values, the model predicts ${answer}.`;
  const truth = valueText(target, target.values[view.row] ?? Number.NaN);
  const seen = view.trainedOn ? "learned from" : "has not seen";
  return `The model predicts ${answer} for row ${plain(view.row + 1)}, which it ${seen}. The true ${target.name} is ${truth}.`;
}

export const reason = panel("reason", {
  place: "explain",
  title: "Why this result?",
  wide: true,
  controls: ROW,
  async run(job, input) {
    const { setup, table, values } = input;
    const row = placeIfChosen(Math.min(values.row, table.rows - 1));
    const view = await job.ask({ reason: { setup, row, typed: typedFeatures(input) } });
    return { ...view, ...(await rankFeatures(job, setup)) };
  },
  mount(stage, handle) {
    const number = html("input", { name: "row", type: "number", min: 1, step: 1 });
    number.addEventListener("change", () => {
      const row = Math.min(Math.round(number.valueAsNumber), Number(number.max)) - 1;
      handle.set({ row: row >= 0 ? row : -1, typed: [] });
    });
    const restore = button("Restore its values", () => handle.set({ typed: [] }), "restore-row");
    const form = rowForm((column, value) => {
      const others = handle.values.typed.filter(([at]) => at !== column);
      handle.set({ typed: [...others, [column, value]] });
    });
    const [answer, paths] = [html("p", { class: "bench-answer", role: "status" }), html("div")];
    const [bars, excuse, idle] = [new Bars("The row’s SHAP values"), note(), note()];
    stage.classList.add("bench-halves");
    stage.append(
      html(
        "div",
        {},
        toolbar(field("Row", number), restore),
        pane("Type over a value to ask “what if?”", form.element, idle),
        answer,
        paths,
      ),
      pane("What each feature adds: SHAP values", bars.element, excuse),
    );
    return (view, input) => {
      const { shap, ranked, used } = view;
      const typed = typedFeatures(input).map(([feature]) => feature);
      Object.assign(number, { max: input.table.rows, value: view.row + 1 });
      restore.disabled = typed.length === 0;
      const cells = ranked.slice(0, Math.min(used, MOST_INPUTS)).map((feature) => ({
        column: featureOf(input, feature),
        place: input.setup.question.features[feature] ?? -1,
        value: view.values[feature] ?? Number.NaN,
        typed: typed.includes(feature),
      }));
      form.show(cells);
      const left = counted(ranked.length - cells.length, "other feature");
      const use =
        cells.length < used ? `The row keeps its values of ${left}.` : `The model ignores ${left}.`;
      idle.textContent = cells.length < ranked.length ? use : "";
      answer.textContent = verdict(view, input, typed.length > 0);
      paths.replaceChildren(...pathList(view, input));
      lightExplained(view.paths[0]?.key ?? ROOT);
      bars.element.hidden = shap.scale === "none";
      excuse.textContent = shap.scale === "none" ? `This model has none: ${shap.cause}.` : "";
      if (shap.scale === "none") return;
      const name = `${SCALES[shap.scale]} ${view.classes[view.class] ?? targetOf(input).name}`;
      const axis = shap.scale === "probability" ? { name, format: percent } : { name };
      bars.draw(waterfall(view, shap, input), axis, shap.base);
    };
  },
});
