import { html } from "../../draw/dom.ts";
import { download } from "../../draw/download.ts";
import { shortNumber } from "../../draw/text.ts";
import { counted } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { type ReadOptions, scoreFile } from "../../files/client.ts";
import type { Scored } from "../../files/types.ts";
import { panel } from "../panel.ts";
import { actions, note, picker, rowHeading, scrollingTable } from "../parts.ts";
import { Errands } from "./errands.ts";
import { onModelChange, stemOf, takeaway } from "./model.ts";

type Reread = (changes: ReadOptions) => void;

function firstRows({ preview }: Scored): HTMLElement {
  const text = (value: string | number = "") =>
    typeof value === "number" ? shortNumber(value) : value;
  const rows = (preview[0]?.values ?? []).map((_, row) => [
    rowHeading(`${row + 1}`),
    ...preview.map(({ values }) => text(values[row])),
  ]);
  const table = scrollingTable("The first rows");
  table.show(["Row", ...preview.map(({ name }) => name)], rows);
  return table.element;
}

/** How the file was read, with a way to overrule each guess. */
function assumptions({ ambiguities, notes, sheets, sheet }: Scored, reread: Reread): Element[] {
  const doubts = ambiguities.map(({ example, choices: [taken, other] }) =>
    note(
      `“${example}” was read as ${taken.label}. `,
      button(`Read it as ${other.label}`, () => reread(other.options)),
    ),
  );
  const others = sheets.filter((name) => name !== sheet);
  const turns = others.map((name) =>
    button(`Score the sheet “${name}”`, () => reread({ sheet: name })),
  );
  const isDoubt = (text: string) => text.includes(" is ambiguous: ");
  const items = notes.filter((text) => !isDoubt(text)).map((text) => html("li", {}, text));
  return [...doubts, html("ul", { class: "bench-note" }, ...items), actions(...turns)];
}

export const scoring = panel("scoring", {
  place: "export",
  title: "Score another file",
  needsModel: false,
  controls: {},
  run: async () => undefined,
  mount(stage, handle) {
    const errands = new Errands(handle);
    const result = html("div", { class: "take-result" });
    const score = (file: File, options: ReadOptions) => {
      result.replaceChildren();
      errands.run("Nothing was scored", async (job, input) => {
        const model = await (await takeaway(job, input)).file();
        job.report(`Scoring ${file.name}`);
        const scored = await scoreFile(model, file, options, job.signal);
        const save = () => download(scored.csv, `${stemOf(file.name)}-scored.csv`);
        result.replaceChildren(
          html("p", { role: "status" }, `Scored ${counted(scored.rows, "row")} of ${file.name}.`),
          firstRows(scored),
          ...assumptions(scored, (changes) => score(file, { ...options, ...changes })),
          actions(button("Download with predictions", save, "download-scored")),
        );
      });
    };
    stage.append(
      note(
        "Get a file of new rows back with the model’s predictions. Columns are matched by their headings.",
      ),
      actions(picker("Choose a file…", "score-file", (file) => score(file, {}))),
      errands.element,
      result,
    );
    // Predictions must never outlast the model that made them.
    const drop = () => {
      if (result.hasChildNodes())
        result.replaceChildren(note("The model has changed, so choose the file again."));
    };
    onModelChange(drop);
    return drop;
  },
});
