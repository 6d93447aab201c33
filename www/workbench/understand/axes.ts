import { ticks as roundTicks } from "d3-array";
import type { Axis, Pair } from "../../draw/axes.ts";
import { textWidth } from "../../draw/text.ts";
import { type Column, cellText } from "../table.ts";

/** The axis of a plot that has yet to be drawn. */
export const BLANK: Axis = { name: "", domain: [0, 1], ticks: [] };

/** From the least of some numbers to the greatest, with a little room at each end. */
export function around(values: readonly number[]): Pair {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(low <= high)) return [0, 1];
  const margin = 0.04 * (high - low || Math.abs(high) || 1);
  return [low - margin, high + margin];
}

/** Text that ends in an ellipsis if it is wider than some pixels. */
export function clipped(text: string, width: number): string {
  let kept = text.slice(0, 200);
  while (kept.length > 1 && textWidth(kept) > width) kept = kept.slice(0, -1);
  return kept === text ? text : `${kept.slice(0, -1)}…`;
}

/** An axis whose ticks read as the column's cells do. Before `from` lie the missing values. */
export function axisOf(column: Column, domain: Pair, from = domain[0]): Axis {
  const axis = { name: clipped(column.name, 240), domain };
  if (column.kind === "numeric") {
    return { ...axis, ticks: roundTicks(from, domain[1], 4) };
  }
  if (column.kind === "date") {
    const ticks = [0.15, 0.5, 0.85].map((along) => from + along * (domain[1] - from));
    const [start, end] = domain[1] - from < 3 * 86_400_000 ? [5, 16] : [0, 10];
    return { ...axis, ticks, format: (time) => cellText(column, time).slice(start, end) };
  }
  const [first, count] = [Math.ceil(from), Math.floor(domain[1]) - Math.ceil(from) + 1];
  const every = Math.ceil(count / 6);
  const ticks = Array.from({ length: Math.ceil(count / every) }, (_, at) => first + at * every);
  const room = Math.min(80, 220 / ticks.length);
  return { ...axis, ticks, format: (level) => clipped(cellText(column, level), room) };
}
