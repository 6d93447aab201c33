import type { ColumnKind } from "../engine/generated/ColumnKind.ts";
import type { ReadOptions } from "../files/client.ts";

export interface Column {
  name: string;
  kind: ColumnKind;
  /** Numbers, UTC milliseconds or indexes into `levels`, with NaN for missing. */
  values: Float64Array;
  levels?: readonly string[] | null | undefined;
}

/** It is never changed once made: other contents are another table. */
export interface Table {
  rows: number;
  columns: readonly Column[];
  notes?: readonly string[];
  /** How its file wrote numbers, dates and gaps, which carries over to a file to score. */
  habits?: ReadOptions;
}

/** As many values as the page can copy in a few milliseconds, even into memory that is new to it. */
export const PIECE_VALUES = 1 << 17;

const ids = new WeakMap<Table, number>();
let tables = 0;

/** The number by which queries name a table. */
export function idOf(table: Table): number {
  const id = ids.get(table) ?? ++tables;
  ids.set(table, id);
  return id;
}

/** A column's place in its table, or −1. */
export const placeOf = (table: Table, name: string): number =>
  table.columns.findIndex((column) => column.name === name);

/** A value as its column would show it. A gap is empty. */
export function cellText({ kind, levels }: Column, value: number): string {
  if (Number.isNaN(value)) return "";
  if (kind === "categorical") return levels?.[value] ?? "";
  // A computed value has seventeen digits, which nobody reads.
  if (kind === "numeric")
    return String(Math.abs(value) < 1e6 ? Number(value.toPrecision(8)) : value);
  // JSON gives no text for a number beyond the calendar.
  const moment: string | null = new Date(value).toJSON();
  return moment?.replace(/(T00:00:00)?\.000Z|Z/, "").replace("T", " ") ?? String(value);
}
