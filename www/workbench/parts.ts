/** The small pieces of markup that panels share. */

import { html } from "../draw/dom.ts";
import { caption } from "../figure/parts.ts";

export const note = (...words: (string | Node)[]) => html("p", { class: "bench-note" }, ...words);

export const actions = (...parts: Element[]) => html("div", { class: "bench-actions" }, ...parts);

export const toolbar = (...parts: Element[]) =>
  html("div", { class: "figure-controls bench-tools" }, ...parts);

export const field = (label: string, input: Element): HTMLElement =>
  html("label", { class: "menu bench-field" }, caption(label), input);

/** A button that asks for a file. */
export function picker(label: string, name: string, pick: (file: File) => void): HTMLElement {
  const input = html("input", { type: "file", name, title: "" });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    // Otherwise the same file, mended and picked again, would raise no event.
    input.value = "";
    if (file) pick(file);
  });
  return html("label", { class: "bench-picker" }, input, label);
}

export type MenuItems = readonly (readonly [value: string | number, text: string])[];

const listed = new WeakMap<Element, string>();

/** Fills a menu, but leaves its options alone if they are right, since it may be open. */
export function list(select: HTMLSelectElement, items: MenuItems, value: string | number): void {
  const wanted = JSON.stringify(items);
  if (listed.get(select) !== wanted) {
    listed.set(select, wanted);
    select.replaceChildren(...items.map(([value, text]) => html("option", { value }, text)));
  }
  select.value = String(value);
}

/** A menu whose items are known only once it is shown. */
export function listMenu(label: string, name: string, choose: (value: string) => void) {
  const select = html("select", { name });
  select.addEventListener("change", () => choose(select.value));
  return { element: field(label, select), select, show: list.bind(null, select) };
}

type Cells = readonly (string | HTMLTableCellElement)[];

export const rowHeading = (content: string | Node) => html("th", { scope: "row" }, content);

/** A table that scrolls under its headings. */
export function scrollingTable(label: string) {
  const table = html("table");
  const region = { class: "bench-table", role: "region", "aria-label": label, tabindex: 0 };
  const row = (cells: Cells, wrap: (text: string) => Element) =>
    html("tr", {}, ...cells.map((cell) => (typeof cell === "string" ? wrap(cell) : cell)));
  const show = (headings: Cells, rows: readonly Cells[]) => {
    const top = row(headings, (text) => html("th", { scope: "col" }, text));
    const lines = rows.map((cells) => row(cells, (text) => html("td", {}, text)));
    table.replaceChildren(html("tbody", {}, ...lines));
    if (headings.length > 0) table.prepend(html("thead", {}, top));
  };
  return { element: html("div", region, table), show };
}
