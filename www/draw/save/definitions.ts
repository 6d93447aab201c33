import { setAttributes, svg } from "../dom.ts";

export const round = (value: number): number => Math.round(1000 * value) / 1000;

export const boxOf = ({ x, y, width, height }: DOMRect) => ({
  x: round(x),
  y: round(y),
  width: round(width),
  height: round(height),
});

/** The clips, gradients and repeated shapes of one file. */
export class Definitions {
  readonly element = svg("defs");

  /** Gives the reference by which others name the part. */
  add(part: SVGElement): string {
    const id = `part-${this.element.childElementCount}`;
    this.element.append(setAttributes(part, { id }));
    return `#${id}`;
  }

  /** A group whose contents show only inside a shape. */
  clippedBy(shape: SVGElement): SVGElement {
    return svg("g", { "clip-path": `url(${this.add(svg("clipPath", {}, shape))})` });
  }
}
