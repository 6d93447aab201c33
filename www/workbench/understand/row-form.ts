import { html } from "../../draw/dom.ts";
import { field, list, type MenuItems } from "../parts.ts";
import type { Column } from "../table.ts";
import { fill } from "./fields.ts";

const MOST_LEVELS = 500;

type Typed = (column: number, value: number | null) => void;

function cellInput(column: Column, name: string, type: (value: number) => void) {
  if (column.kind !== "categorical") {
    const input = html("input", { name, placeholder: "missing" });
    input.addEventListener("change", () => type(input.valueAsNumber));
    const show = (value: number) => {
      // Filling an input in use would move its caret.
      if (document.activeElement !== input) fill(input, column, value);
    };
    return { element: field(column.name, input), show };
  }
  const [select, levels] = [html("select", { name }), column.levels ?? []];
  select.addEventListener("change", () => type(Number(select.value)));
  const show = (value: number) => {
    const own: MenuItems = value >= MOST_LEVELS ? [[value, levels[value] ?? ""]] : [];
    list(
      select,
      [[Number.NaN, "missing"], ...levels.slice(0, MOST_LEVELS).entries(), ...own],
      value,
    );
  };
  return { element: field(column.name, select), show };
}

/** A row's values, each of which can be typed over. An input lasts while its column is listed. */
export function rowForm(type: Typed) {
  const element = html("div", { class: "bench-form" });
  let inputs = new Map<Column, ReturnType<typeof cellInput>>();
  const show = (cells: { column: Column; place: number; value: number; typed: boolean }[]) => {
    const before = [...inputs.keys()];
    if (before.length !== cells.length || cells.some(({ column }, at) => column !== before[at])) {
      const made = cells.map(({ column, place }) => {
        const send = (value: number) => type(place, Number.isFinite(value) ? value : null);
        return [column, cellInput(column, `cell-${place}`, send)] as const;
      });
      inputs = new Map(made);
      element.replaceChildren(...made.map(([, input]) => input.element));
    }
    for (const { column, value, typed } of cells) {
      inputs.get(column)?.show(value);
      inputs.get(column)?.element.classList.toggle("typed", typed);
    }
  };
  return { element, show };
}
