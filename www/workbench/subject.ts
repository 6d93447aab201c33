/** What panels ask of a table and its setup. */

import type { Setup } from "../engine/generated/Setup.ts";
import type { Job } from "./job.ts";
import { COUNT_MODELS } from "./settings.ts";
import type { Column, Table } from "./table.ts";

export interface Subject {
  table: Table;
  setup: Setup;
}

const NO_COLUMN: Column = { name: "", kind: "numeric", values: new Float64Array() };

export const targetOf = ({ table, setup }: Subject): Column =>
  table.columns[setup.question.target] ?? NO_COLUMN;

export const featureOf = ({ table, setup }: Subject, feature: number): Column =>
  table.columns[setup.question.features[feature] ?? -1] ?? NO_COLUMN;

/** The feature in a chosen column, if that column is still a feature. */
export function featureIn({ setup }: Subject, column: number): number | undefined {
  const feature = setup.question.features.indexOf(column);
  return feature < 0 ? undefined : feature;
}

export const hasClasses = ({ setup }: Subject) => setup.question.task === "classification";
export const isOneTree = ({ setup }: Subject) => setup.options.model === "tree";
export const isLinear = ({ setup }: Subject) => `${setup.options.model}` in COUNT_MODELS;
/** Only a single tree with none of the four switches is sized by its leaves. */
export const isPlainTree = ({ setup }: Subject) => "maxLeaves" in setup.options;

/** The features, with those that the model leans on most first, and how many it uses at all. */
export async function rankFeatures(job: Job, setup: Setup) {
  const parts = await job.ask({ reliance: { setup } });
  const ranked = [...parts.keys()].sort((a, b) => (parts[b] ?? 0) - (parts[a] ?? 0));
  return { ranked, used: parts.filter(Boolean).length };
}
