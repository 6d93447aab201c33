/** The four switches: their controls, their signs and their words. */

import { svg } from "../../draw/dom.ts";
import type { Architecture } from "../../engine/generated/Architecture.ts";
import { choice, decimals, slider } from "../../figure/index.ts";

export const TEMPERATURE = 0.2;

export const temperature = (range: { min: number; max: number; initial: number }) =>
  slider("Temperature τ", { ...range, step: 0.05, format: decimals(2) });

export const switchControls = {
  split: choice("Split", { axis: "Axis", oblique: "Oblique" }, "axis"),
  routing: choice("Routing", { hard: "Hard", soft: "Soft" }, "hard"),
  rules: choice("Rules", { independent: "Own rules", shared: "Shared" }, "independent"),
  leaf: choice("Leaf", { constant: "Constant", linear: "Linear" }, "constant"),
};

export type Switch = keyof typeof switchControls;
export type Settings = { [K in Switch]: (typeof switchControls)[K]["initial"] };

/** What each switch turns on, which is also its alternative's name. */
export const TRAITS = {
  split: "oblique",
  routing: "soft",
  rules: "shared",
  leaf: "linear",
} as const;
export const SWITCHES = Object.keys(TRAITS) as Switch[];

export const CART: Architecture = { oblique: false, soft: false, shared: false, linear: false };

export const architectureOf = ({ split, routing, rules, leaf }: Settings): Architecture => ({
  oblique: split === "oblique",
  soft: routing === "soft",
  shared: rules === "shared",
  linear: leaf === "linear",
});

export const settingsOf = ({ oblique, soft, shared, linear }: Architecture): Settings => ({
  split: oblique ? "oblique" : "axis",
  routing: soft ? "soft" : "hard",
  rules: shared ? "shared" : "independent",
  leaf: linear ? "linear" : "constant",
});

export function nameOf({ oblique, soft, shared, linear }: Architecture): string {
  if (oblique && soft && linear && !shared) return "a hierarchical mixture of experts";
  const words = [soft && "soft", oblique && "oblique", shared && "symmetric", linear && "model"];
  const kind = words.filter(Boolean).join(" ");
  return kind ? `${kind.startsWith("o") ? "an" : "a"} ${kind} tree` : "CART";
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const SIGNS: Record<Switch, string> = {
  split: "M2 10L10 2",
  routing: "M1 10C8 10 4 2 11 2",
  rules: "M2 4H10M2 8H10",
  leaf: "M2 10H10V3z",
};

export const signOf = (name: Switch, on = true): SVGElement =>
  svg(
    "svg",
    { class: on ? "sign" : "sign off", viewBox: "0 0 12 12", "aria-hidden": "true" },
    svg("path", { d: on ? SIGNS[name] : "M6 6h0" }),
  );
