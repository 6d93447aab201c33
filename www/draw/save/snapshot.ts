/** Copies part of the page into one SVG: its canvases, its drawings, and the words and bars between. */

import { token } from "../colour.ts";
import { setAttributes, svg } from "../dom.ts";
import { backdrop, plainColour } from "./backdrop.ts";
import { boxOf, Definitions, round } from "./definitions.ts";
import { record } from "./recorder.ts";

const MARGIN = 12;
const LEFT_OUT = `form, input, select, button, label:has(input, select), .tooltip, .handle, .cursor,
  .visually-hidden, .picture-buttons`;
const FONT = ["font-family", "font-size", "font-weight", "font-style"];
const INHERITED = [
  ...["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"],
  ...["stroke-linecap", "stroke-linejoin", "paint-order", "text-anchor", "visibility", ...FONT],
];
/** Properties that a child does not take from its parent, each with its usual value. */
const OWN = { opacity: "1", "vector-effect": "none", "dominant-baseline": "auto" };

const isLeftOut = (element: Element) =>
  element.matches(LEFT_OUT) || getComputedStyle(element).display === "none";

/** The box around all that is copied, which leaves out the room of the controls. */
function extentOf(subject: Element): DOMRect {
  const boxesIn = (element: Element): DOMRect[] => {
    if (isLeftOut(element)) return [];
    if (!element.querySelector(LEFT_OUT) || element instanceof SVGElement)
      return [element.getBoundingClientRect()];
    return [...element.children].flatMap(boxesIn);
  };
  const boxes = boxesIn(subject).filter(({ width, height }) => width * height > 0);
  if (boxes.length === 0) throw new Error("there is nothing to save");
  const along = (side: "left" | "right" | "top" | "bottom") => boxes.map((box) => box[side]);
  const [left, top] = [Math.min(...along("left")), Math.min(...along("top"))];
  return new DOMRect(
    left,
    top,
    Math.max(...along("right")) - left,
    Math.max(...along("bottom")) - top,
  );
}

/** Holds words to their width, since whoever opens the file may have other fonts. */
const fitted = (width: number) => ({ textLength: round(width), lengthAdjust: "spacingAndGlyphs" });

export function snapshot(subject: Element): SVGSVGElement {
  const { x, y, ...size } = boxOf(extentOf(subject));
  const [width, height] = [size.width, size.height].map((side) => Math.ceil(side) + 2 * MARGIN);
  const definitions = new Definitions();
  const transform = `translate(${round(MARGIN - x)} ${round(MARGIN - y)})`;
  const labels = [...subject.querySelectorAll("[role=img]")].flatMap((one) => one.ariaLabel ?? []);
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("title", {}, labels.join("; ") || document.title),
    definitions.element,
    svg("rect", { width, height, fill: token("panel") }),
    svg("g", { transform }, ...copy(subject, definitions)),
  );
}

function copy(element: Element, definitions: Definitions): SVGElement[] {
  if (isLeftOut(element)) return [];
  const style = getComputedStyle(element);
  const box = boxOf(element.getBoundingClientRect());
  if (style.visibility === "hidden") return [];
  if (element instanceof SVGSVGElement) return [setAttributes(restyled(element), box)];
  if (element instanceof HTMLCanvasElement) {
    const viewBox = `0 0 ${element.width} ${element.height}`;
    return [svg("svg", { ...box, viewBox }, record(element, definitions))];
  }
  const closed = element.matches("details:not([open])");
  const inside = [...(closed ? [] : element.childNodes)].flatMap((child) => {
    if (child instanceof Text) return linesOf(child, style);
    return child instanceof Element ? copy(child, definitions) : [];
  });
  const parts = [...backdrop(element, style, definitions), ...inside];
  if (style.overflow === "visible" && style.opacity === "1") return parts;
  const group = style.overflow === "visible" ? svg("g") : definitions.clippedBy(svg("rect", box));
  group.append(...parts);
  return [setAttributes(group, { opacity: style.opacity })];
}

/** A drawing with the style sheets' effects written on it as attributes. */
function restyled(element: SVGElement, parent?: CSSStyleDeclaration): SVGElement {
  const style = getComputedStyle(element);
  const clone = element.cloneNode() as SVGElement;
  for (const name of clone.getAttributeNames()) {
    if (/^(class|style|role|tabindex|aria-.*|data-.*)$/.test(name)) clone.removeAttribute(name);
  }
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    setAttributes(clone, { [name]: value !== parent?.getPropertyValue(name) && value });
  }
  for (const [name, usual] of Object.entries(OWN)) {
    const value = style.getPropertyValue(name);
    setAttributes(clone, { [name]: value !== usual && value });
  }
  if (element instanceof SVGTextElement)
    setAttributes(clone, fitted(element.getComputedTextLength()));
  if (!parent) setAttributes(clone, { overflow: style.overflow });
  for (const child of element.childNodes) {
    if (child instanceof Text) clone.append(child.data);
    else if (child instanceof SVGElement && !isLeftOut(child)) clone.append(restyled(child, style));
  }
  return clone;
}

/** Text, broken into lines where the page breaks it. */
function linesOf(text: Text, style: CSSStyleDeclaration): SVGElement[] {
  const font = Object.fromEntries(FONT.map((name) => [name, style.getPropertyValue(name)]));
  const look = { ...font, ...plainColour(style.color), "dominant-baseline": "central" };
  const range = new Range();
  const lines: { x: number; y: number; end: number; words: string }[] = [];
  for (const { 0: letter, index } of text.data.matchAll(/\S\s*/gu)) {
    range.setStart(text, index);
    range.setEnd(text, index + letter.trimEnd().length);
    const { x, top, right, height } = range.getBoundingClientRect();
    const [y, line] = [top + height / 2, lines.at(-1)];
    if (!line || y > line.y + height / 2) lines.push({ x, y, end: right, words: letter });
    else
      Object.assign(line, {
        x: Math.min(x, line.x),
        end: Math.max(right, line.end),
        words: line.words + letter,
      });
  }
  return lines.map(({ x, y, end, words }) =>
    svg("text", { x: round(x), y: round(y), ...fitted(end - x), ...look }, words.trimEnd()),
  );
}
