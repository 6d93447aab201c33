import type { Bounds } from "../engine/generated/Bounds.ts";
import type { Contour } from "../engine/generated/Contour.ts";
import type { Surface } from "../engine/generated/Surface.ts";
import { classRamp, type Ramp, token } from "./colour.ts";
import { html } from "./dom.ts";
import type { Layer } from "./plot.ts";
import { stroke } from "./stroke.ts";
import { context2d } from "./text.ts";
import { density } from "./watch.ts";

const tables = new WeakMap<Ramp, { theme: string; pixels: Uint32Array }>();

/** The pixel for each of the 256 shades. */
function tableOf(ramp: Ramp): Uint32Array {
  const theme = token("doubt");
  const known = tables.get(ramp);
  if (known?.theme === theme) return known.pixels;
  const channels = Array.from({ length: 256 }, (_, shade) => [...ramp(shade / 255), 255]);
  const pixels = new Uint32Array(Uint8Array.from(channels.flat()).buffer);
  tables.set(ramp, { theme, pixels });
  return pixels;
}

/** Memory that is new to the page costs more than colouring it, so each size keeps its own. */
const scratches = new Map<number, { canvas: HTMLCanvasElement; image: ImageData }>();

function scratchOf(size: number) {
  const scratch = scratches.get(size) ?? {
    canvas: html("canvas", { width: size, height: size }),
    image: new ImageData(size, size),
  };
  scratches.set(size, scratch);
  return scratch;
}

/** A surface in the colours of a table. The canvas is reused by the next call. */
export function imageOf({ size, shades }: Surface, table: Uint32Array): HTMLCanvasElement {
  const { canvas, image } = scratchOf(size);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) pixels[at] = table[shades[at] ?? 0] ?? 0;
  context2d(canvas).putImageData(image, 0, 0);
  return canvas;
}

/** Fills the plane with a surface. */
export function surface(grid: Surface, ramp: Ramp = classRamp): Layer {
  return ({ context, left, top, width, height }) => {
    // Trees have sharp edges, which smoothing would blur when enlarging.
    context.imageSmoothingEnabled = grid.size > width * density();
    context.drawImage(imageOf(grid, tableOf(ramp)), left, top, width, height);
  };
}

/** Stretches a coarse surface that has no edges over part of the plane. */
export function smoothSurface(grid: Surface, bounds: Bounds, ramp: Ramp): Layer {
  return ({ context, x, y }) => {
    const [left, top] = [x(bounds.x[0]), y(bounds.y[1])];
    const [width, height] = [x(bounds.x[1]) - left, y(bounds.y[0]) - top];
    context.drawImage(imageOf(grid, tableOf(ramp)), left, top, width, height);
  };
}

/** Level lines. The one at a half, where the answer changes, is bold. */
export function contours(lines: readonly Contour[]): Layer {
  return ({ context, x, y }) => {
    for (const { level, segments } of lines) {
      context.beginPath();
      for (let at = 0; at < segments.length; at += 4) {
        context.moveTo(x(segments[at] ?? 0), y(segments[at + 1] ?? 0));
        context.lineTo(x(segments[at + 2] ?? 0), y(segments[at + 3] ?? 0));
      }
      // Lines no wider than a pixel, and without caps, are stroked several times as fast.
      stroke(context, level === 0.5 ? { width: 1 } : { width: 0.5, opacity: 0.4 });
    }
  };
}
