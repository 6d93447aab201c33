/** The controls, query and read-outs that the chapter's figures share. */

import type { Detector } from "../../engine/generated/Detector.ts";
import type { RareView } from "../../engine/generated/RareView.ts";
import { decimals, percent, slider } from "../../figure/index.ts";

const FIRST_TREES = 8;
const ALL_TREES = 60;

export const share = (initial: number) =>
  slider("Share of orange", { min: 0.01, max: 0.5, step: 0.01, initial, format: percent });

export const depth = slider("Depth", { min: 1, max: 20, initial: 4 });

interface Values {
  share: number;
  depth: number;
  seed: number;
  model?: "tree" | "forest";
  remedy?: Detector["remedy"];
  threshold?: number;
  "miss-cost"?: number;
}

function queryOf(values: Values, trees: number) {
  const { share, depth, seed, model, remedy = "none", threshold = 0.5 } = values;
  const detector = { share, depth, seed, remedy, trees: model === "tree" ? null : trees };
  return { rare: { detector, cutoff: threshold, missCost: values["miss-cost"] ?? 1 } };
}

/** Asks for a few trees and then for all, unless only the cut-off or the cost has changed. */
export function growingForest() {
  const forestOf = ({ share, depth, seed, model, remedy }: Values) =>
    [share, depth, seed, model, remedy].join();
  let grown = "";
  return {
    query: (values: Values) =>
      queryOf(values, forestOf(values) === grown ? ALL_TREES : FIRST_TREES),
    followUp(view: RareView, values: Values) {
      if (view.trees === FIRST_TREES) return queryOf(values, ALL_TREES);
      grown = forestOf(values);
      return undefined;
    },
  };
}

const score = (label: string, name: "accuracy" | "recall" | "precision" | "gMean") => ({
  label,
  value: (view: RareView) => view.outcome[name],
  format: name === "gMean" ? decimals(2) : percent,
});

export const scores = {
  accuracy: score("Accuracy", "accuracy"),
  recall: score("Recall", "recall"),
  precision: score("Precision", "precision"),
  "g-mean": score("G-mean", "gMean"),
};

export const recallOf = (view: RareView) => view.outcome.recall ?? 0;

/** Recall and precision in words, to follow a subject. */
export function findings({ outcome: { recall, precision } }: RareView): string {
  if (precision === null) return "flags nothing at all";
  return `finds ${percent(recall ?? 0)} of the orange cases, and ${percent(precision)} of its alarms are right`;
}
