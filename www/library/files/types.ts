import type { Cell, Column, Table } from "../types.ts";

export type FileBytes = Uint8Array | ArrayBuffer;

/** Overrules what the reader would assume. Rows count from 1, as a spreadsheet shows them. */
export interface ReadOptions {
  sheet?: string;
  /** A label that `TextDecoder` knows, such as `"windows-1250"`. */
  encoding?: string;
  delimiter?: string;
  /** The row of the headings. */
  header?: number | "none";
  /** The last row of data. */
  lastRow?: number;
  decimal?: "." | ",";
  /** For dates whose year comes last. */
  dateOrder?: "dmy" | "mdy";
  /** By the column's name. */
  kinds?: Record<string, Column["kind"]>;
  /** Whether a cell with this text is missing, as in `{ NA: false, "-999": true }`. */
  missing?: Record<string, boolean>;
}

export interface ColumnSummary {
  /** The lowest and highest number or date. */
  range: [number, number] | null;
  /** Counts in equal bins across `range`. */
  histogram: number[];
  /** The commonest categories, in falling order. */
  top: { level: string; count: number }[];
  looksLike: "rowNumber" | "id" | null;
}

export interface LoadedColumn extends Column {
  missing: number;
  summary: ColumnSummary;
}

export interface Choice {
  /** Completes "It was read as …". */
  label: string;
  /** What to add to the options to read it so. */
  options: ReadOptions;
}

/** Something that the file does not settle. */
export interface Ambiguity {
  topic: "header" | "decimal" | "dateOrder" | "missing";
  columns: string[];
  /** A cell, or for the header a row, that can be read in both ways. */
  example: string;
  /** The first is the one that was taken. */
  choices: [Choice, Choice];
}

/** How the file was read. */
export interface LoadReport {
  /** Empty, like `sheet`, unless the file is a workbook. */
  sheets: string[];
  sheet: string | null;
  /** `null`, like `delimiter`, for a workbook. */
  encoding: string | null;
  delimiter: string | null;
  header: number | "none";
  lastRow: number;
  decimal: "." | ",";
  /** `null` if no date depends on it. */
  dateOrder: "dmy" | "mdy" | null;
  /** The first rows that are not empty, as they are written, with titles and headings. */
  preview: { row: number; cells: string[] }[];
  ambiguities: Ambiguity[];
}

export interface LoadedTable extends Table {
  columns: LoadedColumn[];
  notes: string[];
  report: LoadReport;
}

/** A column to write beside a file's own, with one value for each row of its table. */
export interface AddedColumn {
  name: string;
  values: ArrayLike<Cell>;
}
