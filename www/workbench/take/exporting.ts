import { html } from "../../draw/dom.ts";
import { download } from "../../draw/download.ts";
import { choice, plain } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { exportModel } from "../../files/client.ts";
import type { ExportFormat } from "../../files/types.ts";
import type { Job } from "../job.ts";
import { type Input, panel } from "../panel.ts";
import { actions, note } from "../parts.ts";
import { causeOf } from "../status.ts";
import { isPlainTree } from "../subject.ts";
import { Errands } from "./errands.ts";
import { onModelChange, type Takeaway, takeaway } from "./model.ts";

const NAMES = {
  rules: "Rules",
  sql: "SQL",
  python: "Python",
  javascript: "JavaScript",
  dot: "DOT",
  onnx: "ONNX",
};
const FORMATS: Record<ExportFormat, { extension: string; use: string }> = {
  rules: { extension: "txt", use: "The tree as nested if and else, for people to read." },
  sql: { extension: "sql", use: "One expression over your columns, to put in a SELECT." },
  python: { extension: "py", use: "A module with predict(row), which needs no package." },
  javascript: { extension: "mjs", use: "A module with predict(row), which needs no package." },
  dot: { extension: "dot", use: "A diagram for Graphviz to draw." },
  onnx: { extension: "onnx", use: "A tree ensemble for ONNX Runtime." },
};
/** A larger model is written only when its download is asked for. */
const MOST_NODES = 100_000;
const SHOWN_CHARACTERS = 8000;

type Values = { format: ExportFormat };
/** The text, if there is any to copy, and what to say in its place or under it. */
type Preview = { text?: string; remark?: string; refused?: boolean };

async function write(job: Job, model: Takeaway, format: ExportFormat): Promise<Blob> {
  const file = await model.file();
  job.report(`Writing ${NAMES[format]}`);
  return exportModel(file, format, model.origin.dates ?? [], job.signal);
}

async function preview(job: Job, input: Input<Values>): Promise<Preview> {
  const [model, { format }] = [await takeaway(job, input), input.values];
  if (model.nodes > MOST_NODES) {
    return { remark: `With ${plain(model.nodes)} nodes, this model is too long to show.` };
  }
  try {
    const file = await write(job, model, format);
    if (format === "onnx") return { remark: `A binary file of ${plain(file.size)} bytes.` };
    return { text: await file.text() };
  } catch (error) {
    job.signal.throwIfAborted();
    return { remark: `Not for this model: ${causeOf(error)}.`, refused: true };
  }
}

export const exporting = panel("export", {
  place: "export",
  title: "Export the model",
  needsModel: false,
  controls: { format: { ...choice("Format", NAMES, "rules"), initial: "" as ExportFormat } },
  // Python can hold any model, and rules cannot.
  usual: (subject) => ({ format: isPlainTree(subject) ? "rules" : "python" }),
  run: preview,
  mount(stage, handle) {
    const errands = new Errands(handle);
    const code = html("pre", {
      class: "take-code",
      tabindex: 0,
      role: "region",
      "aria-label": "The export",
    });
    const [use, copied] = [note(), html("span", { role: "status" })];
    let whole = "";
    const copy = button(
      "Copy",
      async () => {
        try {
          await navigator.clipboard.writeText(whole);
          copied.textContent = "Copied.";
        } catch {
          copied.textContent = "The browser refused to copy; download it instead.";
        }
      },
      "copy-export",
    );
    const save = button(
      "Download",
      () =>
        errands.run("The export could not be made", async (job, input) => {
          const [model, { format }] = [await takeaway(job, input), input.values];
          download(await write(job, model, format), `${model.stem}.${FORMATS[format].extension}`);
        }),
      "download-export",
    );
    stage.append(use, code, actions(save, copy, copied), errands.element);

    const draw = ({ text = "", remark, refused }: Preview, { values }: Input<Values>) => {
      whole = text;
      const rest = text.length > SHOWN_CHARACTERS ? "\n… (copy or download it for the rest)" : "";
      code.textContent = remark ?? text.slice(0, SHOWN_CHARACTERS) + rest;
      code.classList.toggle("remark", remark !== undefined);
      use.textContent = FORMATS[values.format].use;
      copied.textContent = "";
      [copy.disabled, save.disabled] = [!text, refused === true];
    };
    onModelChange(() =>
      handle.perform(async (job, input) => draw(await preview(job, input), input)),
    );
    return draw;
  },
});
