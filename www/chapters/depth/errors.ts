/** The chapter's recurring picture: how far each depth, and each repair, misses. */

import type { Axis, Pair } from "../../draw/axes.ts";
import { chart, labels, line, rule } from "../../draw/chart.ts";
import type { Colour } from "../../draw/colour.ts";
import type { Layer } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { shortNumber, textWidth } from "../../draw/text.ts";

export interface Entry {
  /** A few letters under the axis. */
  name: string;
  /** NaN keeps its place free while it is being worked out. */
  error: number;
  /** A model that is no booster of the series: it stands apart, in colour. */
  repair?: boolean;
  /** The least error that it could reach. */
  floor?: number | undefined;
  /** Its error under each of several seeds. */
  spread?: readonly number[];
}

export interface Measure {
  name: string;
  /** A linear axis starts at zero, or else at `from`. */
  log?: boolean;
  from?: number;
  /** The axis reaches at least this far, so that it stays still as controls move. */
  to?: number;
  format?(error: number): string;
}

/** A nameless axis from 0 to 1, which also stands in until a picture gives the real one. */
export const BLANK: Axis = { name: "", domain: [0, 1] };

export const EXCESS: Measure = { name: "Excess (log scale)", log: true };

/** The entries of boosters of depth 1, 2, 3 and so on. */
export const byDepth = (errors: ArrayLike<number>): Entry[] =>
  Array.from(errors, (error, at) => ({ name: `${at + 1}`, error }));

const colourOf = ({ repair }: Entry): Colour => (repair ? "accent-data" : "ink");

const dots =
  (x: number[], y: readonly number[], colour: Colour, radius: number): Layer =>
  (stage) =>
    points(
      { x: Float64Array.from(x), y: Float64Array.from(y) },
      { colour, size: (radius * 115) / Math.min(stage.width, 414), opacity: radius < 3 ? 0.6 : 1 },
    )(stage);

function axisOf(entries: readonly Entry[], { name, log = false, from, to = 0 }: Measure): Axis {
  const errors = entries
    .flatMap(({ error, floor = error, spread = [] }) => [error, floor, ...spread])
    .filter(Number.isFinite);
  const [least, most] = [Math.min(...errors), Math.max(to, ...errors)];
  const bottom = Math.min(from ?? (log ? least : 0), least);
  const decade = 10 ** Math.floor(Math.log10(Math.max(bottom, 1e-6) / 1.2));
  // The bottom leaves room for a dot, and the top for a label.
  const domain: Pair = log
    ? [Math.min(decade, least / (most / least) ** 0.12), most * 2 * (most / least) ** 0.2]
    : [Math.min(bottom, least - 0.11 * (most - least)), most + 0.3 * (most - bottom)];
  return { name, log, domain };
}

/** Each seed's dots sit a little to the side of the last one's, and a thread joins its depths. */
function seeds(entries: readonly Entry[]): Layer[] {
  const aside = (seed: number) => 0.12 + 0.022 * seed;
  const trees = entries.flatMap((entry, at) => (entry.repair ? [] : [{ ...entry, at }]));
  const threads = (trees[0]?.spread ?? []).map((_, seed) =>
    line(
      trees.map(({ at }) => at + aside(seed)),
      trees.map(({ spread }) => spread?.[seed] ?? Number.NaN),
      { colour: "ink-soft", width: 1, opacity: 0.18 },
    ),
  );
  const marks = entries.map((entry, at) => {
    const { spread = [] } = entry;
    const across = spread.map((_, seed) => at + aside(seed));
    return dots(across, spread, colourOf(entry), 2.4);
  });
  return [...threads, ...marks];
}

function marksOf(entry: Entry, at: number, format: (error: number) => string): Layer[] {
  const { error, floor } = entry;
  if (!Number.isFinite(error)) return [];
  const colour = colourOf(entry);
  return [
    ...(floor ? [line([at - 0.3, at + 0.3], [floor, floor], { width: 1, dashed: true })] : []),
    dots([at], [error], colour, 6),
    (stage) => {
      const text = format(error);
      // Crowded numbers would run together, and the read-outs have them too.
      if (textWidth(text, 600) + 2 > stage.x(1) - stage.x(0)) return;
      labels([{ text, at: [at + 0.08, error], colour, lift: 17 }])(stage);
    },
  ];
}

export function errorChart(label: string) {
  const plot = chart({ label, aspect: 1.25, gutter: 54, x: BLANK, y: BLANK });
  /** `under` is drawn first. Along x, the entries stand at 0, 1, 2 and so on. */
  const draw = (entries: readonly Entry[], measure: Measure, under: readonly Layer[] = []) => {
    const trees = entries.flatMap(({ error, repair }, at) => (repair ? [] : [{ at, error }]));
    const repairs = entries.filter(({ repair }) => repair);
    const toBeat = repairs.length === 1 ? repairs : [];
    plot.draw(
      [
        ...under,
        ...toBeat.map(({ error }) => rule("y", error, { colour: "accent-data", opacity: 0.5 })),
        ...seeds(entries),
        line(
          trees.map(({ at }) => at),
          trees.map(({ error }) => error),
        ),
        ...entries.flatMap((entry, at) => marksOf(entry, at, measure.format ?? shortNumber)),
      ],
      {
        x: {
          name: "Depth of the trees",
          domain: [-0.5, entries.length - 0.5],
          ticks: entries.map((_, at) => at),
          format: (at) => entries[at]?.name ?? "",
        },
        y: axisOf(entries, measure),
      },
    );
  };
  return { element: plot.element, draw };
}
