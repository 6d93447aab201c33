/** What the engine has found each column to be like, and the defaults that follow from it. */

import type { ColumnProfile } from "../../engine/generated/ColumnProfile.ts";
import type { TaskName } from "../../engine/generated/TaskName.ts";
import type { Job } from "../job.ts";
import { idOf, type Table } from "../table.ts";

const TARGET_NAME = /^(target|label|class|outcome)$/i;
/** Whole numbers with no more values than this are more often codes than amounts. */
const MOST_CODES = 4;

const profiles = new WeakMap<Table, ColumnProfile[]>();

export const isProfiled = (table: Table): boolean => profiles.has(table);

export async function profile(job: Job, table: Table): Promise<void> {
  job.report("Looking at the columns");
  profiles.set(table, await job.ask({ profile: { table: idOf(table) } }));
}

export const profileOf = (table: Table, place: number): ColumnProfile | undefined =>
  profiles.get(table)?.[place];

/** Why a column is left out unless the reader asks for it. */
export function flawOf(table: Table, place: number): string | undefined {
  const found = profileOf(table, place);
  if (found?.missing === table.rows) return "empty";
  return found?.likelyId ? "likely ID" : undefined;
}

/** A column that is named like a target, or else the last that could be one. */
export function usualTarget(table: Table): number {
  const places = [...table.columns.keys()].reverse();
  const able = places.filter((at) => !flawOf(table, at) && profileOf(table, at)?.distinct !== 1);
  const named = able.find((at) => TARGET_NAME.test(table.columns[at]?.name ?? ""));
  const undated = able.find((at) => table.columns[at]?.kind !== "date");
  return named ?? undated ?? table.columns.length - 1;
}

export function usualTask(table: Table, target: number): TaskName {
  const [kind, found] = [table.columns[target]?.kind, profileOf(table, target)];
  const codes = kind === "numeric" && found?.whole && found.distinct <= MOST_CODES;
  return kind === "categorical" || codes ? "classification" : "regression";
}

export function predictsCounts(table: Table, target: number, task: TaskName): boolean {
  const { whole, range } = profileOf(table, target) ?? {};
  const numbers = task === "regression" && table.columns[target]?.kind === "numeric";
  return numbers && whole === true && (range?.[0] ?? -1) >= 0;
}
