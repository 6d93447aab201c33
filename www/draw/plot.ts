import {
  type Axis,
  type Pair,
  paintAxes,
  paintGrid,
  type Stage,
  scaleOf,
  ticksOf,
} from "./axes.ts";
import { token } from "./colour.ts";
import { html } from "./dom.ts";
import { followPointer, placeIn } from "./pointer.ts";
import { painters } from "./repaint.ts";
import { context2d, textWidth } from "./text.ts";
import { density, type Size, watch } from "./watch.ts";

/** Paints one thing, clipped to the data area. Any such function can be a layer. */
export type Layer = (stage: Stage) => void;

export interface Axes {
  x: Axis;
  y: Axis;
}

export interface PlotOptions extends Axes {
  /** What the picture shows, for screen readers. */
  label: string;
  /** Width over height. A style sheet can overrule it with `aspect-ratio` or `height`. */
  aspect?: number;
  /** Leaves out the axes, as in a thumbnail. */
  bare?: boolean;
  grid?: boolean;
  /** The least room left of the data, in pixels, so that stacked plots can line up. */
  gutter?: number;
}

/** Both pairs add up alike, so that a square element has a square data area. */
const MARGIN = { left: 42, right: 8, top: 10, bottom: 40 };
const NO_MARGIN = { left: 0, right: 0, top: 0, bottom: 0 };

/** A canvas with two axes, painted in layers. Planes and charts are both plots. */
export class Plot {
  readonly element: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  readonly #paintListeners: ((stage: Stage) => void)[] = [];
  #options: PlotOptions;
  #size: Size = { width: 0, height: 0 };
  #layers: readonly Layer[] = [];
  #overlay: readonly Layer[] = [];
  #stage: Stage | undefined;

  constructor(options: PlotOptions) {
    this.#options = options;
    this.#canvas = html("canvas", { role: "img", "aria-label": options.label });
    this.element = html("div", { class: options.bare ? "plot bare" : "plot" }, this.#canvas);
    this.element.style.setProperty("--aspect", String(options.aspect ?? 1));
    painters.set(this.#canvas, (context) => this.#paintOn(() => context));
    watch(this.element, (size) => {
      this.#size = size;
      this.#paint();
    });
  }

  /** Replaces the picture, and any axis given. Layers are listed from the bottom up. */
  draw(layers: readonly Layer[], axes: Partial<Axes> = {}): void {
    this.#layers = layers;
    this.#options = { ...this.#options, ...axes };
    this.#paint();
  }

  /** Layers that stay on top of every picture until they are replaced, such as a highlight. */
  overlay(layers: readonly Layer[]): void {
    if (layers.length + this.#overlay.length === 0) return;
    this.#overlay = layers;
    this.#paint();
  }

  /** The scales and data area of the last painting. */
  get stage(): Stage | undefined {
    return this.#stage;
  }

  /** Where a pointer is, in data units. The place may lie outside the axes. */
  locate(event: MouseEvent): Pair | undefined {
    const [across, down] = placeIn(this.#canvas, event);
    const stage = this.#stage;
    return stage && [stage.x.invert(across), stage.y.invert(down)];
  }

  /** Reports the place pointed at or touched, and `undefined` once there is none. */
  onPoint(listener: (place: Pair | undefined) => void): void {
    followPointer(this.element, (event) => {
      const place = event && this.locate(event);
      listener(place && this.#shows(place) ? place : undefined);
    });
  }

  onPaint(listener: (stage: Stage) => void): void {
    this.#paintListeners.push(listener);
  }

  #shows(place: Pair): boolean {
    if (!this.#stage) return false;
    const { x, y, left, top, width, height } = this.#stage;
    const [across, down] = [x(place[0]) - left, y(place[1]) - top];
    return across >= 0 && across <= width && down >= 0 && down <= height;
  }

  #paint(): void {
    const stage = this.#paintOn(() => this.#blank());
    if (!stage) return;
    this.#stage = stage;
    for (const listener of this.#paintListeners) listener(stage);
  }

  #paintOn(blank: () => CanvasRenderingContext2D): Stage | undefined {
    const { x, y, bare, grid, gutter } = this.#options;
    const margin = bare ? NO_MARGIN : MARGIN;
    const height = this.#size.height - margin.top - margin.bottom;
    const up = bare ? [] : ticksOf(y, height);
    const nameRoom = y.name.length > 1 ? 26 : 16;
    const left = Math.max(
      gutter ?? margin.left,
      ...up.map(({ text }) => (textWidth(text) | 0) + nameRoom),
    );
    const width = this.#size.width - left - margin.right;
    if (width <= 0 || height <= 0) return undefined;

    const { top } = margin;
    const context = blank();
    context.scale(density(), density());
    context.lineJoin = "round";
    const scales = { x: scaleOf(x, [left, left + width]), y: scaleOf(y, [top + height, top]) };
    const stage = { context, ...scales, left, top, width, height };
    const apart = (layer: Layer) => {
      context.save();
      try {
        layer(stage);
      } finally {
        context.restore();
      }
    };

    context.fillStyle = token("panel");
    context.fillRect(left, top, width, height);
    if (grid) paintGrid(stage, up);
    apart(() => {
      context.rect(left, top, width, height);
      context.clip();
      for (const layer of [...this.#layers, ...this.#overlay]) apart(layer);
    });
    if (!bare) {
      context.strokeStyle = token("line");
      context.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
      apart(() => paintAxes(stage, [x.name, y.name], ticksOf(x, width), up));
    }
    return stage;
  }

  /** An empty canvas of the screen's density. */
  #blank(): CanvasRenderingContext2D {
    const canvas = this.#canvas;
    for (const side of ["width", "height"] as const) {
      const pixels = Math.round(this.#size[side] * density());
      if (canvas[side] !== pixels) canvas[side] = pixels;
    }
    const context = context2d(canvas);
    // Safari has `reset` only from 17.2.
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.beginPath();
    return context;
  }
}
