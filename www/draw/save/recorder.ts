/** Writes down as SVG what a painter does to a canvas. */

import { html, svg } from "../dom.ts";
import { type Outline, painters } from "../repaint.ts";
import { context2d } from "../text.ts";
import { type Definitions, round } from "./definitions.ts";

type Paint = "fill" | "stroke";
type Place = [x: number, y: number];
type Box = [x: number, y: number, width: number, height: number];

const ANCHORS = { left: "start", start: "start", center: "middle", right: "end", end: "end" };
/** These only change state, which the real context keeps. */
const PASSED_ON =
  /^(scale|translate|rotate|(reset|set|get)?transform|[sg]etLineDash|measureText)$/i;
const TURN = 2 * Math.PI;

/** A canvas's contents, in its own pixels: shapes if it has a painter, and otherwise an image. */
export function record(canvas: HTMLCanvasElement, definitions: Definitions): SVGElement {
  const { width, height } = canvas;
  const painter = painters.get(canvas);
  if (!painter) {
    return svg("image", { width, height, href: canvas.toDataURL(), preserveAspectRatio: "none" });
  }
  const real = context2d(html("canvas"));
  const recorder = new Recorder(real, definitions);
  const get = (_: unknown, name: string) => {
    const owner = name in recorder ? recorder : real;
    const member: unknown = Reflect.get(owner, name);
    if (typeof member !== "function") return member;
    if (owner === real && !PASSED_ON.test(name)) throw new Error(`${name} cannot be recorded`);
    return member.bind(owner);
  };
  painter(
    new Proxy<typeof real>(real, { get, set: (_, name, value) => Reflect.set(real, name, value) }),
  );
  return recorder.element;
}

class Recorder {
  readonly element = svg("g");
  readonly #real: CanvasRenderingContext2D;
  readonly #definitions: Definitions;
  readonly #stamps = new Map<HTMLCanvasElement, string>();
  readonly #saved: SVGElement[] = [];
  #group: SVGElement = this.element;
  /** The present path. Its transform must not change between beginning and painting it. */
  #path = "";

  constructor(real: CanvasRenderingContext2D, definitions: Definitions) {
    this.#real = real;
    this.#definitions = definitions;
  }

  save(): void {
    this.#real.save();
    this.#saved.push(this.#group);
  }

  restore(): void {
    this.#real.restore();
    this.#group = this.#saved.pop() ?? this.#group;
  }

  beginPath(): void {
    this.#path = "";
  }

  closePath(): void {
    if (this.#path) this.#path += "Z";
  }

  moveTo(...place: Place): void {
    this.#extend("M", place);
  }

  lineTo(...place: Place): void {
    this.#extend(this.#path ? "L" : "M", place);
  }

  rect(...box: Box): void {
    this.#path += outlineOf(box);
  }

  arc(x: number, y: number, radius: number, from: number, to: number): void {
    const sweep = to - from >= TURN ? TURN : (((to - from) % TURN) + TURN) % TURN;
    const at = (angle: number): Place => [
      x + radius * Math.cos(angle),
      y + radius * Math.sin(angle),
    ];
    this.lineTo(...at(from));
    // One SVG arc cannot make a whole circle.
    for (const part of [0.5, 1])
      this.#extend("A", [radius, radius, 0, 0, 1, ...at(from + part * sweep)]);
  }

  clip(): void {
    const shape = svg("path", { d: this.#path, transform: this.#transform() });
    this.#group = this.#group.appendChild(this.#definitions.clippedBy(shape));
  }

  fill(given?: Outline | CanvasFillRule): void {
    if (typeof given === "string") this.#shape("fill", this.#path, { "fill-rule": given });
    else this.#shape("fill", given?.d ?? this.#path);
  }

  stroke(outline?: Outline): void {
    this.#shape("stroke", outline?.d ?? this.#path);
  }

  fillRect(...box: Box): void {
    this.#shape("fill", outlineOf(box));
  }

  strokeRect(...box: Box): void {
    this.#shape("stroke", outlineOf(box));
  }

  fillText(text: string, ...place: Place): void {
    this.#text("fill", text, place);
  }

  strokeText(text: string, ...place: Place): void {
    this.#text("stroke", text, place);
  }

  drawImage(
    image: HTMLCanvasElement,
    x: number,
    y: number,
    width = image.width,
    height = image.height,
  ): void {
    if (!Number.isFinite(x + y)) return;
    const { globalAlpha, imageSmoothingEnabled } = this.#real;
    const known = this.#stamps.get(image);
    const href = known ?? this.#definitions.add(record(image, this.#definitions));
    // A canvas without a painter may hold something else by the next call.
    if (painters.has(image)) this.#stamps.set(image, href);
    const placing = new DOMMatrix([width / image.width, 0, 0, height / image.height, x, y]);
    const look = {
      opacity: globalAlpha < 1 && round(globalAlpha),
      "image-rendering": !imageSmoothingEnabled && "optimizeSpeed",
    };
    this.#group.append(svg("use", { href, transform: this.#transform(placing), ...look }));
  }

  /** A canvas skips a place that is no number, where SVG would drop the rest of the path. */
  #extend(command: string, numbers: number[]): void {
    if (numbers.every(Number.isFinite)) this.#path += command + numbers.map(round).join(" ");
  }

  #transform(then?: DOMMatrix): string | false {
    const { a, b, c, d, e, f, isIdentity } = this.#real.getTransform().multiply(then);
    return !isIdentity && `matrix(${[a, b, c, d, e, f].map((part) => +part.toFixed(5)).join(" ")})`;
  }

  #look(paint: Paint) {
    const real = this.#real;
    const opacity = real.globalAlpha < 1 && round(real.globalAlpha);
    const common = { transform: this.#transform(), opacity };
    if (paint === "fill") return { ...common, fill: String(real.fillStyle) };
    return {
      ...common,
      fill: "none",
      stroke: String(real.strokeStyle),
      "stroke-width": round(real.lineWidth),
      "stroke-linecap": real.lineCap,
      "stroke-linejoin": real.lineJoin,
      "stroke-dasharray": real.getLineDash().join(" ") || false,
    };
  }

  #shape(paint: Paint, d: string, more = {}): void {
    if (d) this.#group.append(svg("path", { d, ...more, ...this.#look(paint) }));
  }

  #text(paint: Paint, text: string, [x, y]: Place): void {
    const { font, textAlign, textBaseline } = this.#real;
    const { style } = html("span");
    style.font = font;
    const setting = {
      x: round(x),
      y: round(y),
      "font-family": style.fontFamily,
      "font-size": style.fontSize,
      "font-weight": style.fontWeight,
      "text-anchor": ANCHORS[textAlign],
      "dominant-baseline": textBaseline === "middle" && "central",
    };
    this.#group.append(svg("text", { ...setting, ...this.#look(paint) }, text));
  }
}

function outlineOf(box: Box): string {
  const [x, y, width, height] = box.map(round) as Box;
  return box.every(Number.isFinite) ? `M${x} ${y}h${width}v${height}h${-width}Z` : "";
}
