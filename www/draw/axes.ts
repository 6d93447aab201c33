import { ticks } from "d3-array";
import { formatter } from "../figure/format.ts";
import { token } from "./colour.ts";
import { clamp } from "./spread.ts";
import { textWidth, write } from "./text.ts";

export type Pair = readonly [number, number];

/** From data units to pixels. */
export interface Scale {
  (value: number): number;
  invert(pixels: number): number;
  domain(): Pair;
}

export interface Axis {
  name: string;
  domain: Pair;
  log?: boolean;
  ticks?: readonly number[];
  format?: (value: number) => string;
}

/** What a layer paints on: the scales, and the data area in CSS pixels. */
export interface Stage {
  context: CanvasRenderingContext2D;
  x: Scale;
  y: Scale;
  left: number;
  top: number;
  width: number;
  height: number;
}

export function scaleOf(axis: Axis, [start, end]: Pair): Scale {
  const { domain } = axis;
  const [bend, unbend] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const [low, span] = [bend(domain[0]), bend(domain[1]) - bend(domain[0])];
  const scale = (value: number) =>
    start + (end - start) * (span ? (bend(value) - low) / span : 0.5);
  const invert = (pixels: number) => unbend(low + (span * (pixels - start)) / (end - start));
  return Object.assign(scale, { invert, domain: () => domain });
}

/** Powers of ten if a log axis spans several, and otherwise even steps. */
function roundValues(axis: Axis, length: number): number[] {
  const [from, to] = axis.domain;
  const exponents = axis.log
    ? ticks(Math.log10(from), Math.log10(to), 10).filter(Number.isInteger)
    : [];
  if (exponents.length > 1) return exponents.map((exponent) => Number(`1e${exponent}`));
  return ticks(from, to, axis.log ? 4 : clamp(length / 90, 4, 8));
}

const exact = formatter({ maximumSignificantDigits: 8, useGrouping: "min2" });

export interface Tick {
  value: number;
  text: string;
}

export function ticksOf(axis: Axis, length: number): Tick[] {
  const values = axis.ticks ?? roundValues(axis, length);
  const format = axis.format ?? exact;
  return values.map((value) => ({ value, text: format(value) }));
}

export function paintGrid({ context, y, left, width }: Stage, ticks: Tick[]): void {
  context.fillStyle = token("line");
  for (const { value } of ticks) context.fillRect(left, Math.round(y(value)), width, 0.5);
}

export function paintAxes(stage: Stage, names: [string, string], across: Tick[], up: Tick[]): void {
  const { context, x, y, left, top, width, height } = stage;
  const bottom = top + height;
  for (const { value, text } of across) {
    const centre = Math.min(x(value), left + width + 8 - textWidth(text) / 2);
    write(context, text, [centre, bottom + 14]);
    context.fillRect(x(value) - 0.5, bottom, 1, 4);
  }
  for (const { value, text } of up) {
    write(context, text, [left - 7, y(value)], { align: "right" });
    context.fillRect(left - 4, y(value) - 0.5, 4, 1);
  }
  write(context, names[0], [left + width / 2, bottom + 31], { weight: 600 });
  // A name of one letter reads better upright.
  const turn = names[1].length > 1 ? -Math.PI / 2 : 0;
  context.translate(7, top + height / 2);
  context.rotate(turn);
  write(context, names[1], [0, 0], { weight: 600 });
}
