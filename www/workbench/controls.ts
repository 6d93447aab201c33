/** Controls that depend on the table. */

import { html } from "../draw/dom.ts";
import { type Control, onEdit, state } from "../figure/controls/control.ts";
import { caption } from "../figure/parts.ts";
import { list } from "./parts.ts";
import { ofTable, store } from "./store.ts";
import { type Column, placeOf } from "./table.ts";

/**
 * A menu of the table's columns, by name. Its value is empty until the reader chooses, and the
 * menu then shows `usual`.
 */
export function columnMenu(
  label: string,
  usual: () => string,
  offers: (column: Column, place: number) => boolean = () => true,
): Control<string> {
  return ofTable({
    label,
    initial: "",
    print: String,
    parse: (name) => (placeOf(store.state.table, name) >= 0 ? name : undefined),
    build(name, set) {
      const select = html("select", { name });
      onEdit(select, () => set(select.value));
      return {
        element: html("label", { class: "menu" }, caption(label), select),
        show(value) {
          const names = store.state.table.columns.filter(offers).map((column) => column.name);
          const items = names.map((text) => [text, text] as const);
          list(select, items, names.includes(value) ? value : usual());
        },
      };
    },
  });
}

/** A list that belongs to the table, has no input of its own, and is written as JSON. */
export function tableList<T>(label: string, allows: (item: unknown) => boolean): Control<T[]> {
  const parse = (text: string) => {
    try {
      const items: unknown = JSON.parse(text);
      return Array.isArray(items) && items.every(allows) ? (items as T[]) : undefined;
    } catch {
      return undefined;
    }
  };
  return ofTable(state<T[]>(label, [], { print: JSON.stringify, parse }));
}
