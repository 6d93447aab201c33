/** The load report: each column over its first rows, and all that was assumed or skipped. */

import { html, svg } from "../../draw/dom.ts";
import { shortNumber } from "../../draw/text.ts";
import type { ColumnProfile } from "../../engine/generated/ColumnProfile.ts";
import type { Question } from "../../engine/generated/Question.ts";
import { counted, plain } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { panel } from "../panel.ts";
import { actions, scrollingTable } from "../parts.ts";
import { type Column, cellText, idOf, type Table } from "../table.ts";
import { readingOf } from "./opener.ts";
import { kindMenu, overruling } from "./overruling.ts";
import { flawOf, profileOf } from "./profile.ts";

const SHOWN = { columns: 24, rows: 6, letters: 80 };

function histogram({ histogram: counts }: ColumnProfile): SVGElement {
  const tallest = Math.max(1, ...counts);
  // A bin with a single row must still show.
  const bars = counts.map((count, bin) =>
    count ? `M${bin + 0.06} 1v${-Math.max(0.04, count / tallest)}h0.88V1z` : "",
  );
  const viewBox = `0 0 ${Math.max(counts.length, 6)} 1`;
  const frame = { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: bars.join("") }));
}

function spread(column: Column, { range, distinct, whole }: ColumnProfile): string {
  if (!range) return counted(distinct, "category", "categories");
  const date = (value: number) => cellText(column, value).slice(0, 10);
  return range.map(column.kind === "date" ? date : whole ? String : shortNumber).join(" to ");
}

function heading(table: Table, column: Column, place: number, question: Question) {
  const found = profileOf(table, place);
  const used = question.features.includes(place);
  const out = ["left out", flawOf(table, place)].filter(Boolean).join(": ");
  const role = place === question.target ? "target" : used ? "feature" : out;
  const line = (text: string) => html("small", {}, text);
  return html(
    "th",
    { scope: "col", "data-role": role.split(":")[0], "data-kind": column.kind },
    html("b", { title: column.name }, column.name),
    html("small", { class: "role" }, role),
    kindMenu(table, column),
    ...(found ? [histogram(found), line(spread(column, found))] : []),
    line(found?.missing ? `${plain(found.missing)} missing` : "none missing"),
  );
}

function firstRows(table: Table, columns: Column[]): string[][] {
  const text = (column: Column, row: number) =>
    cellText(column, column.values[row] ?? 0).slice(0, SHOWN.letters) || "–";
  const length = Math.min(table.rows, SHOWN.rows);
  return Array.from({ length }, (_, row) => columns.map((column) => text(column, row)));
}

export const report = panel("report", {
  place: "data",
  wide: true,
  controls: {},
  needsModel: false,
  run: async () => undefined,
  mount(stage) {
    const [preview, pages] = [scrollingTable("The columns and first rows"), actions()];
    const notes = html("ul", { class: "notes" });
    const reading = overruling();
    stage.append(notes, preview.element, pages, reading.element);
    let [first, drawn] = [0, ""];
    return (_, { table, setup }) => {
      // It is the page's largest piece of markup, and most settings leave it as it is.
      const wanted = JSON.stringify([idOf(table), setup.question.target, setup.question.features]);
      if (wanted === drawn) return;
      const total = table.columns.length;
      const turn = (to: number) => {
        first = to >= total ? 0 : to;
        const last = Math.min(total, first + SHOWN.columns);
        const columns = table.columns.slice(first, last);
        const headings = columns.map((column, at) =>
          heading(table, column, first + at, setup.question),
        );
        preview.show(headings, firstRows(table, columns));
        where.textContent = `Columns ${plain(first + 1)} to ${plain(last)} of ${plain(total)}`;
        [earlier.disabled, later.disabled] = [first === 0, last === total];
      };
      const earlier = button("Earlier", () => turn(first - SHOWN.columns), "earlier-columns");
      const later = button("Later", () => turn(first + SHOWN.columns), "later-columns");
      const where = html("span");
      pages.replaceChildren(earlier, where, later);
      pages.hidden = total <= SHOWN.columns;
      turn(first);
      notes.replaceChildren(...(table.notes ?? []).map((note) => html("li", {}, note)));
      reading.show(readingOf(table));
      drawn = wanted;
    };
  },
});
