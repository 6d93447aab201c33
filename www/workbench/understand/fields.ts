/** Inputs whose choices come from a run, and so live in a panel's stage. */

import { state } from "../../figure/index.ts";
import { listMenu } from "../parts.ts";
import { ofTable } from "../store.ts";
import { featureOf, type Subject } from "../subject.ts";
import { type Column, cellText } from "../table.ts";

/** The place of a column, class or row; −1 until the reader chooses. */
export const place = (label: string) =>
  ofTable(
    state(label, -1, {
      print: String,
      parse: (text) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined),
    }),
  );

export const placeIfChosen = (value: number): number | null => (value < 0 ? null : value);

/** A menu of the model's features, whose values are their places in the table. */
export function featureMenu(label: string, name: string, choose: (column: number) => void) {
  const { element, show } = listMenu(label, name, (value) => choose(Number(value)));
  return {
    element,
    show(subject: Subject, feature: number) {
      const { features } = subject.setup.question;
      const choices = features.map((column, at) => [column, featureOf(subject, at).name] as const);
      show(choices, features[feature] ?? -1);
    },
  };
}

/** Puts a number or a date into an input, from whose `valueAsNumber` it comes back. */
export function fill(input: HTMLInputElement, column: Column, value: number): void {
  const text = cellText(column, value);
  const dated = column.kind === "date";
  input.type = dated ? (text.includes(" ") ? "datetime-local" : "date") : "number";
  input.step = "any";
  input.value = dated ? text.replace(" ", "T") : text && String(value);
}
