import type { NodeView } from "../../engine/generated/NodeView.ts";
import { shortNumber, textWidth, wrap } from "../text.ts";

export const LINE_HEIGHT = 14;
export const BAR_HEIGHT = 6;
/** A linear leaf has a ramp in place of its bar, and other nodes may have a histogram. */
export const RAMP_HEIGHT = 16;
export const PADDING = 5;
const TITLE_WEIGHT = 600;
export const MOST_LINES = 6;

/** How the nodes of one tree are put into words. */
export interface Wording {
  classes: readonly string[];
  /** Writes a regression tree's number, with its unit. */
  format: (value: number) => string;
}

/** The words on a node, and the room that they need. */
export interface Card {
  title: string[];
  tally: string[];
  width: number;
  height: number;
}

const rowsOf = ({ rows }: NodeView) => `${shortNumber(rows)} ${rows === 1 ? "row" : "rows"}`;

function titleOf({ question, prediction, slope }: NodeView, { classes, format }: Wording): string {
  if (!slope) return question ?? classes[prediction] ?? format(prediction);
  if (classes.length === 0) return slope.span.map(format).join(" to ");
  const [low, high] = slope.span.map((share) => Math.round(100 * share));
  return low === high ? `${low}%` : `${low}–${high}%`;
}

/** Beyond this many classes a card gives only the total; the bar and the tooltip have the rest. */
export const MOST_COUNTS = 4;

/** A long weighted sum would crowd out the other cards. The tooltip has all of it. */
const abridged = (lines: string[]) =>
  lines.length > MOST_LINES ? [...lines.slice(0, 3), "…", ...lines.slice(-1)] : lines;

export function cardOf(node: NodeView, wording: Wording, widest: number): Card {
  const listed = node.counts.length > 0 && node.counts.length <= MOST_COUNTS;
  const title = abridged(wrap(titleOf(node, wording), widest, TITLE_WEIGHT));
  const tally = wrap(listed ? node.counts.map(shortNumber).join(" + ") : rowsOf(node), widest);
  const tall = node.slope || node.histogram.length > 0;
  const widths = [
    ...title.map((line) => textWidth(line, TITLE_WEIGHT)),
    ...tally.map((line) => textWidth(line)),
  ];
  return {
    title,
    tally,
    width: Math.ceil(Math.max(24, ...widths)) + 2 * PADDING,
    height: widths.length * LINE_HEIGHT + (tall ? RAMP_HEIGHT : BAR_HEIGHT) + 3 * PADDING,
  };
}

/** All about a node, for its tooltip and for screen readers. */
export function describeNode(node: NodeView, wording: Wording): string[] {
  const title = titleOf(node, wording);
  const counts = node.counts.flatMap((count, index) =>
    count > 0 ? [`${shortNumber(count)} ${wording.classes[index]}`] : [],
  );
  const detail = counts.join(", ") || `mean ${wording.format(node.prediction)}`;
  const tally = `${rowsOf(node)}: ${detail}`;
  if (!node.slope) return [node.question ?? `Leaf: ${title}`, tally];
  const [, second] = wording.classes;
  const { formula } = node.slope;
  return second
    ? [`Leaf: ${title} ${second}`, `Log-odds: ${formula}`, tally]
    : [`Leaf: ${title}`, `Predicts ${formula}`, tally];
}
