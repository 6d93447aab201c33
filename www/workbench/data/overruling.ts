/** Controls that have a file read again in another way. */

import { html } from "../../draw/dom.ts";
import type { ColumnKind } from "../../engine/generated/ColumnKind.ts";
import { button, caption } from "../../figure/parts.ts";
import type { ReadOptions } from "../../files/client.ts";
import { list, rowHeading, scrollingTable } from "../parts.ts";
import type { Column, Table } from "../table.ts";
import { type Reading, readingOf } from "./opener.ts";

const KINDS: Record<ColumnKind, string> = {
  numeric: "Numbers",
  date: "Dates",
  categorical: "Categories",
};
const ENCODINGS = [
  ...["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252", "windows-1250", "windows-1251"],
  ...["macintosh", "Shift_JIS", "GBK", "Big5", "EUC-KR"],
];

/** Each option that is a choice: its label, and its values' words. */
const MENUS = {
  delimiter: ["Between cells", { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar" }],
  decimal: ["Numbers like", { ".": "1,234.5", ",": "1.234,5" }],
  dateOrder: ["Dates like", { dmy: "Day/month/year", mdy: "Month/day/year" }],
  encoding: ["Encoding", Object.fromEntries(ENCODINGS.map((name) => [name, name]))],
} satisfies Partial<Record<keyof ReadOptions, [string, Record<string, string>]>>;

function select(
  name: string,
  options: Record<string, string>,
  current: string,
  change: (value: string) => Promise<boolean>,
): HTMLSelectElement {
  const element = html("select", { name });
  list(element, Object.entries({ [current]: `“${current}”`, ...options }), current);
  element.addEventListener("change", async () => {
    const chosen = element.value;
    if (!(await change(chosen)) && element.value === chosen) element.value = current;
  });
  return element;
}

/** A column's kind: a menu if its file is at hand, and else a word. */
export function kindMenu(table: Table, { name, kind }: Column): HTMLElement {
  const reading = readingOf(table);
  if (!reading) return html("small", {}, KINDS[kind]);
  const menu = select("kind", KINDS, kind, (chosen) =>
    reading.overrule({ kinds: { [name]: chosen as ColumnKind } }),
  );
  menu.ariaLabel = `What ${name} holds`;
  return menu;
}

function controlsOf({ report, options, overrule }: Reading): HTMLElement[] {
  const labelled = (label: string, control: Element) => html("label", {}, caption(label), control);
  const field = (name: string, type: string, value: string, change: (text: string) => void) => {
    const input = html("input", { name, type, value, min: type === "number" && 0 });
    input.addEventListener("change", () => input.reportValidity() && change(input.value));
    return input;
  };
  const menus = Object.entries(MENUS).flatMap(([option, [label, values]]) => {
    const current = report[option as keyof typeof MENUS];
    const change = (value: string) => overrule({ [option]: value });
    return current === null ? [] : [labelled(label, select(option, values, current, change))];
  });
  const header = field("header", "number", `${Number(report.header) || 0}`, (row) =>
    overrule({ header: Number(row) || "none" }),
  );
  const last = field("last-row", "number", `${report.lastRow}`, (row) =>
    overrule({ lastRow: Number(row) }),
  );
  const marked = Object.keys(options.missing ?? {}).filter((text) => options.missing?.[text]);
  const gaps = field("missing", "text", marked.join("; "), (typed) => {
    const kept = Object.entries(options.missing ?? {}).filter(([, missing]) => !missing);
    const added = typed.split(";").flatMap((text) => (text.trim() ? [[text.trim(), true]] : []));
    overrule({ ...options, missing: Object.fromEntries([...kept, ...added]) }, true);
  });
  gaps.placeholder = "-999; unknown";
  const guess = () => overrule(report.sheet === null ? {} : { sheet: report.sheet }, true);
  return [
    labelled("Row of headings (0: none)", header),
    labelled("Last row", last),
    ...menus,
    labelled("Also means missing", gaps),
    button("Undo my changes", guess, "read-afresh"),
  ];
}

/** How the file was read, over its first lines as they are written. */
export function overruling() {
  const controls = html("div", { class: "figure-controls" });
  const written = scrollingTable("The file’s first rows as written");
  const summary = html("summary", {}, "Change how the file is read");
  const element = html("details", { class: "overruling" }, summary, controls, written.element);
  return {
    element,
    show(reading: Reading | undefined): void {
      element.hidden = !reading;
      if (!reading) return;
      const focused = controls.querySelector(":focus")?.getAttribute("name");
      controls.replaceChildren(...controlsOf(reading));
      controls.querySelector<HTMLElement>(`[name="${focused}"]`)?.focus();
      const rows = reading.report.preview.map(({ row, cells }) => [
        rowHeading(`${row}`),
        ...cells.slice(0, 12).map((cell) => cell.slice(0, 80)),
      ]);
      written.show([], rows);
    },
  };
}
