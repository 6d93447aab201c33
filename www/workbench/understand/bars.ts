import type { Axis, Pair } from "../../draw/axes.ts";
import { rule } from "../../draw/chart.ts";
import { type Colour, token } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { type Layer, Plot } from "../../draw/plot.ts";
import { textWidth, write } from "../../draw/text.ts";
import { around, BLANK, clipped } from "./axes.ts";

export interface Bar {
  label: string;
  /** Its value in words. */
  text: string;
  spans?: readonly { over: Pair; colour: Colour }[];
  whisker?: Pair;
  dot?: number;
  strong?: boolean;
}

const ROW_HEIGHT = 37;
const AXIS_HEIGHT = 50;

function paint({ label, text, spans = [], whisker, dot, strong }: Bar, row: number): Layer {
  return ({ context, x, left, top, width }) => {
    const [words, middle] = [top + row * ROW_HEIGHT + 11, top + row * ROW_HEIGHT + 25];
    const style = { colour: "ink", weight: strong ? 600 : 400, halo: true } as const;
    context.fillStyle = token("line");
    if (row > 0) context.fillRect(left, top + row * ROW_HEIGHT, width, 0.5);
    const room = width - textWidth(text, 600) - 24;
    write(context, clipped(label, room), [left + 6, words], { ...style, align: "left" });
    write(context, text, [left + width - 6, words], { ...style, align: "right" });
    const stretch = ([from, to]: Pair, height: number, colour: Colour) => {
      context.fillStyle = token(colour);
      const length = Math.max(1, Math.abs(x(to) - x(from)));
      context.fillRect(x(Math.min(from, to)), middle - height / 2, length, height);
    };
    for (const { over, colour } of spans) stretch(over, 10, colour);
    if (whisker) stretch(whisker, 1.5, "ink");
    if (dot === undefined) return;
    context.fillStyle = token(strong ? "accent-data" : "ink");
    context.beginPath();
    context.arc(x(dot), middle, 4.5, 0, 2 * Math.PI);
    context.fill();
  };
}

/** Level bars or intervals, each under its name, so that long names fit on a phone. */
export class Bars {
  readonly #plot: Plot;
  readonly #spoken = html("ul", { class: "visually-hidden" });
  readonly element: HTMLElement;

  constructor(label: string) {
    this.#plot = new Plot({ label, x: BLANK, y: BLANK, gutter: 1 });
    this.element = html("div", { class: "bench-bars" }, this.#plot.element, this.#spoken);
  }

  /** `origin` is where an upright line stands. */
  draw(bars: readonly Bar[], axis: Omit<Axis, "domain">, origin?: number): void {
    const ends = bars.flatMap(({ spans = [], whisker = [] }) => [
      ...spans.flatMap(({ over }) => over),
      ...whisker,
    ]);
    const x = { ...axis, name: clipped(axis.name, 330), domain: around(ends) };
    const line = origin === undefined ? [] : [rule("x", origin, { opacity: 0.4 })];
    this.#plot.element.style.height = `${AXIS_HEIGHT + ROW_HEIGHT * bars.length}px`;
    this.#plot.draw([...line, ...bars.map(paint)], { x });
    this.#spoken.replaceChildren(...bars.map((bar) => html("li", {}, `${bar.label}: ${bar.text}`)));
  }
}
