import { formatter } from "../figure/format.ts";
import { type Colour, token } from "./colour.ts";

export const TEXT_SIZE = 12;

const font = (weight = 400): string => `${weight} ${TEXT_SIZE}px ${token("font-ui")}`;

/** Three significant digits, or all the whole ones. */
export const shortNumber = formatter({
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser gave no canvas to draw on.");
  return context;
}

const ruler = context2d(document.createElement("canvas"));

export function textWidth(text: string, weight?: number): number {
  ruler.font = font(weight);
  return ruler.measureText(text).width;
}

/** Breaks text at spaces into lines within `width`; a longer word keeps a line to itself. */
export function wrap(text: string, width: number, weight?: number): string[] {
  const lines: string[] = [];
  // A comparison stays with its number.
  for (const word of text.split(/(?<![≤≥<>=]) /)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(joined, weight) <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

interface TextStyle {
  colour?: Colour | undefined;
  align?: CanvasTextAlign;
  weight?: number;
  /** Clears a rim around the letters, for text over data. */
  halo?: boolean;
}

/** Writes a line of text whose middle is at height `y`. */
export function write(
  context: CanvasRenderingContext2D,
  text: string,
  [x, y]: readonly [number, number],
  { colour = "ink-soft", align = "center", weight, halo }: TextStyle = {},
): void {
  context.font = font(weight);
  context.textAlign = align;
  context.textBaseline = "middle";
  if (halo) {
    context.strokeStyle = token("panel");
    context.lineWidth = 4;
    context.strokeText(text, x, y);
  }
  context.fillStyle = token(colour);
  context.fillText(text, x, y);
}
