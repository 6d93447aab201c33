/** An element's background and borders, as SVG. */

import { html, svg } from "../dom.ts";
import { context2d } from "../text.ts";
import type { Size } from "../watch.ts";
import { boxOf, type Definitions, round } from "./definitions.ts";

const STOPS = /\b((?:rgba?|color|oklab|oklch)\(.*?\))(?: ([\d.]+)(%|px))?/g;
const DIRECTIONS: [RegExp, Record<string, number>][] = [
  [/\((to right|90deg)/, { x2: 1 }],
  [/\((to left|270deg)/, { x1: 1, x2: 0 }],
  [/\((to top|0deg)/, { x2: 0, y1: 1 }],
  [/^/, { x2: 0, y2: 1 }],
];
const palette = context2d(html("canvas", { width: 1, height: 1 }));

/** Spells any colour as `rgb()`, since few drawing programs know the newer ways. */
export function plainColour(colour: string): { fill: string; "fill-opacity": number | false } {
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 0] = palette.getImageData(0, 0, 1, 1).data;
  return {
    fill: `rgb(${red},${green},${blue})`,
    "fill-opacity": alpha < 255 && round(alpha / 255),
  };
}

/** One gradient along an edge. Stops without a place are spread evenly. */
function gradientOf(image: string, { width, height }: Size): SVGElement | undefined {
  const direction = DIRECTIONS.find(([pattern]) => pattern.test(image))?.[1];
  const length = direction?.x1 || direction?.x2 ? width : height;
  const stops = [...image.matchAll(STOPS)].map(([, colour = "", place, unit], at, all) => {
    const offset = place ? Number(place) / (unit === "%" ? 100 : length) : at / (all.length - 1);
    const paint = plainColour(colour);
    return svg("stop", {
      offset: offset || 0,
      "stop-color": paint.fill,
      "stop-opacity": paint["fill-opacity"],
    });
  });
  return stops.length > 0 ? svg("linearGradient", direction, ...stops) : undefined;
}

export function backdrop(
  element: Element,
  style: CSSStyleDeclaration,
  definitions: Definitions,
): SVGElement[] {
  const box = boxOf(element.getBoundingClientRect());
  const rx = Math.min(Number.parseFloat(style.borderRadius) || 0, box.height / 2);
  const parts: SVGElement[] = [];
  const colour = plainColour(style.backgroundColor);
  if (colour["fill-opacity"] !== 0) parts.push(svg("rect", { ...box, rx, ...colour }));
  const gradient = gradientOf(style.backgroundImage, box);
  if (gradient) parts.push(svg("rect", { ...box, rx, fill: `url(${definitions.add(gradient)})` }));
  for (const side of ["top", "right", "bottom", "left"] as const) {
    const thickness = Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
    if (!thickness) continue;
    const edge = {
      top: { height: thickness },
      right: { x: box.x + box.width - thickness, width: thickness },
      bottom: { y: box.y + box.height - thickness, height: thickness },
      left: { width: thickness },
    }[side];
    const paint = plainColour(style.getPropertyValue(`border-${side}-color`));
    parts.push(svg("rect", { ...box, ...edge, ...paint }));
  }
  return parts;
}
