/** The ring: a point that the reader drags over a plane, and its way through a tree. */

import type { Pair } from "../../draw/axes.ts";
import { line } from "../../draw/chart.ts";
import { Handle } from "../../draw/handle.ts";
import type { Plot } from "../../draw/plot.ts";
import type { Stroke } from "../../draw/stroke.ts";
import type { NodeView } from "../../engine/generated/NodeView.ts";
import { type FigureHandle, slider, unseen } from "../../figure/index.ts";

const STEP = 0.02;
const coordinate = (label: string, initial: number) =>
  unseen(slider(label, { min: -1, max: 1, step: STEP, initial }));

export const probeControls = {
  "probe-x": coordinate("The ring’s x", -0.2),
  "probe-y": coordinate("The ring’s y", 0.1),
};

type Probed = Record<keyof typeof probeControls, number>;

export const probeOf = (values: Probed): [number, number] => [values["probe-x"], values["probe-y"]];

export const probeHandle = (map: Plot, figure: FigureHandle<Probed>) =>
  new Handle(map, {
    label: "The ring",
    along: "both",
    step: STEP,
    onMove: ([x, y]) => figure.set({ "probe-x": x, "probe-y": y }),
  });

export const cutLine = ([from, to]: readonly [Pair, Pair], style: Stroke) =>
  line([from[0], to[0]], [from[1], to[1]], style);

export const wholePercent = (share: number) => `${Math.round(100 * share)}%`;

/** A node's question, or a leaf's forecast in the colour of its region. */
export function faceOf({ children, question, value: [, orange = 0] }: NodeView) {
  if (question) return { children, text: question };
  const hue = `var(--class-${orange > 0.5 ? 1 : 0}) ${100 * Math.abs(orange - 0.5)}%`;
  return { children, text: wholePercent(orange), fill: `color-mix(in srgb, ${hue}, var(--doubt))` };
}
