import { html } from "../../draw/dom.ts";
import { button } from "../../figure/parts.ts";
import { forget, keepAgain, keptName, onKeptChange, readKept } from "../kept.ts";
import { panel } from "../panel.ts";
import { actions, note } from "../parts.ts";
import { store } from "../store.ts";
import { Errands } from "./errands.ts";

/** Always in view, since someone with private data must not have to look for it. */
export const keeping = panel("keeping", {
  place: "main",
  needsModel: false,
  controls: {},
  run: async () => undefined,
  mount(stage, handle) {
    const errands = new Errands(handle);
    const words = html("span", { role: "status" });
    const resume = async () => store.restore((await readKept()) ?? store.state);
    const back = button(
      "Go back to it",
      () => errands.run("It could not be opened", resume),
      "resume",
    );
    const drop = button(
      "Forget it",
      () => errands.run("It could not be deleted", forget),
      "forget",
    );
    const again = button("Keep it", keepAgain, "keep");
    const line = actions(note(words), back, drop, again);
    stage.append(line, errands.element);

    const draw = () => {
      const { kind, name } = store.state.source;
      const isKept = kind === "file" && name === keptName;
      const text = keptName
        ? `This browser keeps the table of “${keptName}”, with its settings and hand edits, on this machine.`
        : "This browser keeps nothing, so a reload would lose this work.";
      if (words.textContent !== text) words.textContent = text;
      line.hidden = !keptName && kind !== "file";
      [back.hidden, drop.hidden, again.hidden] = [
        isKept || !keptName,
        !keptName,
        isKept || kind !== "file",
      ];
    };
    onKeptChange(draw);
    return draw;
  },
});
