/** A small tree on one page, for someone who will never see the workbench. */

import { classColour } from "../../draw/colour.ts";
import { html, svg } from "../../draw/dom.ts";
import { shortNumber } from "../../draw/text.ts";
import { MOST_COUNTS } from "../../draw/tree/card.ts";
import { paintNodes } from "../../draw/tree/paint.ts";
import { stillTree } from "../../draw/tree/still.ts";
import type { CardLine } from "../../engine/generated/CardLine.ts";
import type { HeldOutScore } from "../../engine/generated/HeldOutScore.ts";
import type { PrintedCard } from "../../engine/generated/PrintedCard.ts";
import { counted, formatter, plain } from "../../figure/format.ts";
import type { Input } from "../panel.ts";

/** A leaf with fewer test rows gets a warning. */
const FEW = 10;
const DEEPEST_DRAWN = 3;

type Format = (value: number) => string;

const whole: Format = formatter({ style: "percent" });
/** Rounding never turns "nearly all" into "all". */
const share: Format = (value) => {
  if (value > 0 && value < 0.005) return "<1%";
  return value >= 0.995 && value < 1 - 1e-12 ? ">99%" : whole(value);
};
const span = ({ interval }: HeldOutScore, format: Format) =>
  interval.map((end) => format(end < 1e-12 && format === share ? 0 : end)).join(" to ");
const cell = (...parts: (string | Node)[]) => html("td", {}, ...parts);

function intervalBar({ value, interval: [low, high] }: HeldOutScore): SVGElement {
  const bar = (from: number, to: number, name: string) =>
    svg("path", { class: name, d: `M${100 * from} 6H${100 * to}` });
  return svg(
    "svg",
    { viewBox: "-4 0 108 12", "aria-hidden": "true" },
    bar(0, 1, "track"),
    bar(low, high, "reach"),
    svg("circle", { cx: 100 * value, cy: 6, r: 3.5 }),
  );
}

function evidence({ outcome, testRows }: CardLine): HTMLElement[] {
  if (!outcome) return [cell("none †"), cell("untested")];
  const rows = plain(testRows) + (testRows < FEW ? " †" : "");
  if ("share" in outcome) {
    const { count, share: score } = outcome.share;
    const estimate = [html("b", {}, share(score.value)), ` (${span(score, share)})`];
    return [cell(`${plain(count)} of ${rows}`), cell(...estimate, intervalBar(score))];
  }
  const { mean, error } = outcome.number;
  const miss = error ? `${shortNumber(error.value)} (${span(error, shortNumber)})` : "too few rows";
  return [cell(`${shortNumber(mean)} in ${rows}`), cell(miss)];
}

function row({ tree }: PrintedCard, line: CardLine): HTMLElement[] {
  const node = tree.nodes[line.node];
  if (!node || (node.depth === 0 && node.children.length > 0)) return [];
  const isLeaf = node.children.length === 0;
  const step = html(
    "th",
    { scope: "row", colspan: isLeaf ? 1 : 5 },
    line.condition || "Every row",
    line.takesUnknown ? " *" : "",
  );
  const guides = Array.from({ length: node.depth - 1 }, () => html("span"));
  step.append(html("span", { class: "guides" }, ...guides));
  step.style.setProperty("--depth", String(guides.length));
  if (!isLeaf) return [html("tr", {}, step)];
  const label = tree.classes[node.prediction];
  const answer = html(
    "b",
    { class: label !== undefined && "answer" },
    label ?? shortNumber(node.prediction),
  );
  if (label !== undefined)
    answer.style.setProperty("--hue", `var(--${classColour(node.prediction)})`);
  return [
    html("tr", { class: "leaf" }, step, cell(answer), cell(plain(node.rows)), ...evidence(line)),
  ];
}

function headings({ tree: { classes }, event }: PrintedCard): string[] {
  const counts = event === null ? "answered rightly" : `that were ${classes[event]}`;
  const tested =
    classes.length > 0
      ? [`Test rows ${counts}`, "Their share (95% interval)"]
      : ["Mean of the test rows", "Their error, RMSE (95% interval)"];
  return ["If", "Answer", "Training rows", ...tested];
}

/** The tree as a diagram, if it is small enough for every node to have its words. */
function diagram({ tree }: PrintedCard): HTMLElement[] {
  const depth = Math.max(...tree.nodes.map((node) => node.depth));
  if (depth > DEEPEST_DRAWN || tree.classes.length > MOST_COUNTS) return [];
  // A number's nodes are taller, for their histograms.
  const height = tree.range ? 90 + 100 * depth : 70 + 82 * depth;
  const size = { width: 700, height };
  const { element, picture, sceneOf } = stillTree("The same tree as a diagram", size);
  const scene = sceneOf(tree);
  if (!tree.nodes.every((_, index) => scene.layout.get(index)?.card)) return [];
  picture.append(...paintNodes(scene, scene.layout.values()));
  const order = tree.classes.length > 0 ? `, of ${tree.classes.join(" + ")}` : "";
  return [element, html("p", { class: "small" }, `The diagram counts training rows${order}.`)];
}

function overall({ tree, headline }: PrintedCard): string {
  const { score, baseline, commonest, testRows } = headline;
  const rows = `On ${counted(testRows, "row")} that it never saw, the tree`;
  return tree.classes.length > 0
    ? `${rows} was right for ${share(score.value)} (95% interval ${span(score, share)}). Always answering “${commonest}” was right for ${share(baseline.value)}.`
    : `${rows} had a root-mean-square error (RMSE) of ${shortNumber(score.value)} (95% interval ${span(score, shortNumber)}). Always answering the mean had ${shortNumber(baseline.value)}.`;
}

function smallPrint(
  { headline, lines, tree }: PrintedCard,
  { setup, table }: Input<unknown>,
): string[] {
  const { holdout } = setup.question;
  const name = (place: number) => `“${table.columns[place]?.name}”`;
  const chosen =
    holdout === "random"
      ? "drawn at random"
      : "group" in holdout
        ? `whole groups of ${name(holdout.group)}`
        : `the latest by ${name(holdout.time)}`;
  const thin = lines.some(
    ({ node, testRows }) => testRows < FEW && !tree.nodes[node]?.children.length,
  );
  const edited = setup.edits.length > 0 ? ", and then changed by hand" : "";
  return [
    "* Take this line also when the value is unknown, or is a category that is not listed.",
    ...(thin ? [`† Fewer than ${FEW} test rows, which say little about this answer.`] : []),
    `The tree was grown on ${counted(headline.trainRows, "training row")}${edited}. Every interval comes from the ${counted(headline.testRows, "test row")}, which were held out (${chosen}), and takes them as independent. If the tree was chosen by watching its score on them, the figures flatter it. They hold only for cases like those in this table, and show association, not cause.`,
  ];
}

export function cardSheet(card: PrintedCard, input: Input<unknown>): HTMLElement {
  const { source, table, setup } = input;
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  const head = html("tr", {}, ...headings(card).map((text) => html("th", { scope: "col" }, text)));
  const body = card.lines.flatMap((line) => row(card, line));
  return html(
    "article",
    { class: "card-sheet", tabindex: 0, "aria-label": "The card" },
    html("h3", {}, `Predicting ${table.columns[setup.question.target]?.name}`),
    html(
      "p",
      { class: "small" },
      `A decision tree from ${source.name}, made with Coppice on ${today}`,
    ),
    html("p", { class: "overall" }, overall(card)),
    ...diagram(card),
    ...card.sums.map(([name, sum]) => html("p", {}, html("b", {}, name), ` = ${sum}`)),
    html(
      "p",
      {},
      "Of the lines furthest left, find the one that holds. Do the same among the lines indented under it, until you reach an answer.",
    ),
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)),
    ...smallPrint(card, input).map((text) => html("p", { class: "small" }, text)),
  );
}
