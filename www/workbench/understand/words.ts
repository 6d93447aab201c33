/** How the panels word values and scores. */

import { shortNumber } from "../../draw/text.ts";
import type { HeldOutScore } from "../../engine/generated/HeldOutScore.ts";
import { decimals, percent, plain } from "../../figure/index.ts";
import { hasClasses, type Subject } from "../subject.ts";
import { type Column, cellText } from "../table.ts";

export const valueText = (column: Column, value: number): string =>
  Number.isNaN(value) ? "missing" : cellText(column, value);

/** A class by its index, or a predicted number. */
export const answerText = (classes: readonly string[], answer: number): string =>
  classes[answer] ?? shortNumber(answer);

export const signed = (value: number, format = shortNumber): string =>
  `${value < 0 ? "−" : value > 0 ? "+" : ""}${format(Math.abs(value))}`;

/** "all 300 test rows" or "a sample of 2,000 of the 250,000 test rows". */
export const someOf = (shown: number, all: number, rows: string): string =>
  `${shown < all ? `a sample of ${plain(shown)} of the` : "all"} ${plain(all)} ${rows}`;

/** The score that models are compared by, and how to write it and a difference in it. */
export function measureOf(subject: Subject) {
  const points = (share: number) => decimals(1)(100 * share);
  return hasClasses(subject)
    ? { name: "accuracy", score: percent, gap: points, unit: " points of accuracy" }
    : { name: "RMSE", score: shortNumber, gap: shortNumber, unit: " of RMSE" };
}

/** "gives up 2.3 points of accuracy to the forest (95% interval …)", with what chance allows. */
export function shortfallText(subject: Subject, shortfall: HeldOutScore, rival: string): string {
  const { gap, unit } = measureOf(subject);
  const { value, interval } = shortfall;
  if (value === 0) return `scores the same as ${rival}`;
  const ends = value > 0 ? interval : [-interval[1], -interval[0]];
  const range = ends.map((end) => gap(end)).join(" to ");
  const amount = `${gap(Math.abs(value))}${unit}`;
  const change = value > 0 ? `gives up ${amount} to` : `gains ${amount} on`;
  const luck = interval[0] <= 0 && interval[1] >= 0 ? ", which could be luck" : "";
  return `${change} ${rival} (95% interval ${range})${luck}`;
}
