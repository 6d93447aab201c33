/** The plane and the confusion matrix, beside which each figure sets its own charts. */

import { ConfusionMatrix } from "../../draw/confusion.ts";
import { plane } from "../../draw/plane.ts";
import type { Layer } from "../../draw/plot.ts";
import { type PointStyle, points, specks } from "../../draw/points.ts";
import { contours, surface } from "../../draw/surface.ts";
import type { Points } from "../../engine/generated/Points.ts";
import type { RareView } from "../../engine/generated/RareView.ts";
import { pane, percent } from "../../figure/index.ts";
import { orangeKey } from "../orange-key.ts";
import "./layout.css";

/** Below this size a blue point needs no rim. */
const SPECK = 0.9;

const MATRIX = {
  rows: [
    { name: "Blue", colour: "class-0", words: ["cleared", "false alarms"] },
    { name: "Orange", colour: "class-1", words: ["missed", "found"] },
  ],
  columns: ["Passed", "Flagged"],
} as const;

/** Thousands of points. The smallest are specks. */
export function sized(all: Points, size: (row: number) => number, style: PointStyle = {}): Layer {
  return (stage) => {
    // Points shrink with their plot. These are small already, so on a phone they shrink less.
    const boost = Math.max(1, Math.sqrt(360 / stage.width));
    const isSpeck = (row: number) => all.label[row] === 0 && size(row) < SPECK;
    specks(all, (row) => (isSpeck(row) ? boost * size(row) : 0), style)(stage);
    points(all, { ...style, size: (row) => (isSpeck(row) ? 0 : boost * size(row)) })(stage);
  };
}

/** Orange points grow as they thin out, or they would be lost among the blue. */
export function crowd({ points: all, idle }: RareView): Layer {
  const orange = idle > 0.95 ? 1.3 : idle > 0.8 ? 0.9 : 0.65;
  return sized(all, (row) => (all.label[row] === 0 ? 0.5 : orange));
}

export function mountDetector(stage: HTMLElement, ...charts: HTMLElement[]) {
  const map = plane({ label: "The training points, and the region that the model flags" });
  const key = orangeKey();
  const matrix = new ConfusionMatrix(MATRIX);
  stage.classList.add("detector");
  stage.append(
    pane("Flagged inside the outline", map.element, key.element),
    pane("Of 10,000 new cases", matrix.element),
    ...charts,
  );
  return (view: RareView, dots = [crowd(view)], cutoff = 0.5) => {
    map.draw([surface(view.surface), contours([view.border]), ...dots]);
    // A cut-off at either end leaves that half of the colours unused.
    const end = (level: number) => (level === cutoff ? "" : percent(level));
    key.draw([end(0), percent(cutoff), end(1)]);
    matrix.draw(view.outcome.counts);
  };
}
