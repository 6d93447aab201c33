/** The ways in: pick, drop or paste a file, or choose a sample. */

import { html } from "../../draw/dom.ts";
import { counted } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { list, picker } from "../parts.ts";
import type { State } from "../store.ts";
import { type Opener, readingOf } from "./opener.ts";
import { isSample, SAMPLES } from "./samples.ts";

const pasted = (text: string) => new File([text], "Pasted table");

export class SourceBar {
  readonly element = html("div", { class: "bench-source" });
  readonly #samples = html("select", { name: "sample", "aria-label": "Sample" });
  readonly #sheets = html("select", { name: "sheet", "aria-label": "Sheet", hidden: true });
  readonly #about = html("p", { class: "about" });

  constructor(opener: Opener) {
    this.#samples.append(
      html("option", { value: "", hidden: true }, "Or try a sample"),
      ...Object.entries(SAMPLES).map(([value, [title]]) => html("option", { value }, title)),
      html("option", { value: "drawing" }, "Draw points"),
    );
    this.#samples.addEventListener("change", () => {
      const name = this.#samples.value;
      if (name === "drawing" || isSample(name)) void opener.sample(name);
    });

    const box = html("textarea", {
      ...{ name: "pasted", rows: 2, hidden: true, "aria-label": "Paste a table here" },
      placeholder: "Copy cells in your spreadsheet, with their headings, and paste them here.",
    });
    const reveal = () => {
      box.hidden = !box.hidden;
      box.focus();
    };
    const take = (table: File) => {
      Object.assign(box, { hidden: true, value: "" });
      void opener.file(table);
    };
    box.addEventListener("input", () => box.value.trim().includes("\n") && take(pasted(box.value)));
    document.addEventListener("paste", (event) => {
      const { target, clipboardData } = event;
      if (target !== box && target instanceof Element && target.matches(":read-write")) return;
      // A spreadsheet also offers a picture of its cells, so text comes first.
      const text = clipboardData?.getData("text/plain") ?? "";
      const table = text.trim().includes("\n") ? pasted(text) : clipboardData?.files[0];
      if (!table) return;
      event.preventDefault();
      take(table);
    });
    this.#acceptDrops(take);

    const pick = picker("Open a file", "file", (file) => void opener.file(file));
    const paste = button("Paste", reveal, "paste");
    this.element.append(pick, paste, this.#samples, this.#sheets, this.#about, box);
  }

  show({ source: { kind, name }, table }: State): void {
    this.#samples.value = kind === "file" ? "" : name;
    const size = `${counted(table.rows, "row")}, ${counted(table.columns.length, "column")}`;
    const credit = kind === "sample" && isSample(name) ? SAMPLES[name][1] : "";
    const title = html("b", {}, kind === "file" ? `${name}: ${size}.` : `${size}.`);
    this.#about.replaceChildren(title, ` ${credit}`);

    const reading = readingOf(table);
    const { sheets = [], sheet } = reading?.report ?? {};
    this.#sheets.hidden = sheets.length < 2;
    const items = sheets.map((value) => [value, `Sheet: ${value}`] as const);
    list(this.#sheets, items, sheet ?? "");
    this.#sheets.onchange = () => reading?.overrule({ sheet: this.#sheets.value }, true);
  }

  #acceptDrops(take: (file: File) => void): void {
    // A file input further down the page, such as the one for scoring, takes its own drops.
    const ours = ({ dataTransfer, target }: DragEvent) =>
      dataTransfer?.types.includes("Files") === true && !(target instanceof HTMLInputElement);
    const invite = (on: boolean) => this.element.toggleAttribute("data-dropping", on);
    document.addEventListener("dragover", (event) => {
      if (invite(ours(event))) event.preventDefault();
    });
    document.addEventListener("dragleave", () => invite(false));
    document.addEventListener("drop", (event) => {
      invite(false);
      const file = event.dataTransfer?.files[0];
      if (!file || !ours(event)) return;
      event.preventDefault();
      take(file);
    });
  }
}
