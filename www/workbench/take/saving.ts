import { html } from "../../draw/dom.ts";
import { download } from "../../draw/download.ts";
import { button } from "../../figure/parts.ts";
import { panel } from "../panel.ts";
import { actions, note, picker } from "../parts.ts";
import { store } from "../store.ts";
import { EXTENSION, pack, unpack } from "./archive.ts";
import { Errands } from "./errands.ts";
import { closeModel, onModelChange, openedModel, openModel, stemOf, takeaway } from "./model.ts";

export const saving = panel("saving", {
  place: "export",
  title: "Save and reopen",
  needsModel: false,
  controls: {},
  run: async () => undefined,
  mount(stage, handle) {
    const errands = new Errands(handle);
    const saveModel = () =>
      errands.run("The model could not be saved", async (job, input) => {
        const model = await takeaway(job, input);
        download(await model.file(), `${model.stem}.json`);
      });
    const saveWork = () =>
      errands.run("The workbench could not be saved", async (job, { source }) => {
        job.report("Saving");
        download(await pack(store.state), stemOf(source.name) + EXTENSION);
      });
    const reopenModel = (file: File) =>
      errands.run(`Could not open “${file.name}”`, (job) => openModel(file, job.signal));
    const reopenWork = (file: File) =>
      errands.run(`Could not open “${file.name}”`, async () => store.restore(await unpack(file)));
    stage.append(
      note(
        "The model alone, to score files and export later. It holds headings, categories and thresholds, but not the table.",
      ),
      actions(
        button("Save the model", saveModel, "save-model"),
        picker("Open a model…", "model-file", reopenModel),
      ),
      note("The whole workbench, with every setting and hand edit. This file does hold the table."),
      actions(
        button("Save the workbench", saveWork, "save-workbench"),
        picker("Open a workbench…", "workbench-file", reopenWork),
      ),
      errands.element,
    );
    return () => undefined;
  },
});

/** Says so, over the whole tab, while a saved model stands in for the one on screen. */
export const standIn = panel("opened-model", {
  place: "export",
  wide: true,
  needsModel: false,
  controls: {},
  run: async () => undefined,
  mount(stage) {
    onModelChange(() => {
      const opened = openedModel();
      if (!opened) return stage.replaceChildren();
      const { kind, origin } = opened.about;
      const what = `${kind === "boost" ? "booster" : kind}${origin.target ? ` for “${origin.target}”` : ""}`;
      const words = html(
        "p",
        {},
        `Exports and scoring now use “${opened.file.name}”, a saved ${what}.`,
      );
      const back = button("Use the model on screen", closeModel, "close-model");
      stage.replaceChildren(html("div", { class: "figure-notice", role: "alert" }, words, back));
      stage.scrollIntoView({ block: "nearest" });
    });
    return () => undefined;
  },
});
