import type { Points } from "../engine/generated/Points.ts";
import { type Colour, classColour, token } from "./colour.ts";
import { MARK_REACH, markOf } from "./marks.ts";
import type { Layer } from "./plot.ts";
import { Outline, type Painter, painters } from "./repaint.ts";
import { clamp } from "./spread.ts";
import { context2d } from "./text.ts";
import { density } from "./watch.ts";

export interface PointStyle {
  /** A multiple of the usual radius, which follows the size of the plot. */
  size?: number | ((row: number) => number);
  hollow?: (row: number) => boolean;
  /** One colour for all, in place of the classes'. */
  colour?: Colour;
  opacity?: number;
}

const usualRadius = (plotWidth: number) => clamp(plotWidth / 115, 1.1, 3.6);

/** Stamping a small picture is several times quicker than filling and stroking an outline. */
function stampOf(label: number, radius: number, hollow: boolean, colour: Colour) {
  const stamp = document.createElement("canvas");
  stamp.width = stamp.height = 2 * Math.ceil((MARK_REACH * radius + 1) * density());
  const outline = new Outline(markOf(label));
  const paint: Painter = (context) => {
    context.translate(stamp.width / 2, stamp.height / 2);
    context.scale(radius * density(), radius * density());
    context.lineJoin = "round";
    context.lineWidth = Math.min(0.45, 1.5 / radius);
    context.strokeStyle = token(hollow ? colour : "panel");
    context.fillStyle = token(hollow ? "panel" : colour);
    for (const step of hollow ? (["fill", "stroke"] as const) : (["stroke", "fill"] as const)) {
      context[step](outline);
    }
  };
  paint(context2d(stamp));
  painters.set(stamp, paint);
  return stamp;
}

/** Making a canvas costs more than stamping a hundred points, so stamps outlive their picture. */
const keptStamps = new Map<string, HTMLCanvasElement>();

function keptStamp(label: number, radius: number, hollow: boolean, colour: Colour) {
  const look = [markOf(label), radius, hollow, token(colour), token("panel"), density()].join();
  const stamp = keptStamps.get(look) ?? stampOf(label, radius, hollow, colour);
  keptStamps.set(look, stamp);
  return stamp;
}

/** Points whose colour and shape both tell the class. Without labels they are all circles. */
export function points(
  data: Pick<Points, "x" | "y"> & Partial<Points>,
  { size = 1, hollow, colour, opacity = 1 }: PointStyle = {},
): Layer {
  return ({ context, x, y, width }) => {
    const usual = usualRadius(width);
    const stamps = new Map<number, HTMLCanvasElement>();
    const sharpness = density();
    context.resetTransform();
    context.globalAlpha = opacity;
    data.x.forEach((across, row) => {
      const label = data.label?.[row] ?? 0;
      const quarters = Math.round(4 * usual * (typeof size === "number" ? size : size(row)));
      if (quarters === 0) return;
      const open = hollow?.(row) ?? false;
      const key = (quarters * 256 + label) * 2 + Number(open);
      const stamp =
        stamps.get(key) ?? keptStamp(label, quarters / 4, open, colour ?? classColour(label));
      stamps.set(key, stamp);
      const corner = (centre: number) => Math.round(centre * sharpness) - stamp.width / 2;
      context.drawImage(stamp, corner(x(across)), corner(y(data.y[row] ?? Number.NaN)));
    });
  };
}

/** Bare squares of a pixel or two, which paint much faster than stamps, for thousands of points. */
export function specks(
  data: Points,
  size: (row: number) => number,
  { colour, opacity = 1 }: PointStyle = {},
): Layer {
  return ({ context, x, y, width }) => {
    context.globalAlpha = opacity;
    for (const label of new Set(data.label)) {
      context.fillStyle = token(colour ?? classColour(label));
      data.x.forEach((across, row) => {
        const radius = data.label[row] === label ? usualRadius(width) * size(row) : 0;
        if (radius === 0) return;
        const down = y(data.y[row] ?? Number.NaN);
        context.fillRect(x(across) - 0.9 * radius, down - 0.9 * radius, 1.8 * radius, 1.8 * radius);
      });
    }
  };
}

/** Marks the present place on a curve. */
export const dot = (x: number, y: number, style: PointStyle = {}): Layer =>
  points(
    { x: Float64Array.of(x), y: Float64Array.of(y) },
    { colour: "accent-data", size: 2, ...style },
  );
