import { html } from "../../draw/dom.ts";
import { button } from "../../figure/parts.ts";
import { panel } from "../panel.ts";
import { actions, note } from "../parts.ts";

/** In CSS pixels: within the margins of both A4 and US Letter. */
const PAGE_HEIGHT = 940;

/** Prints a copy of the card in place of the page, shrunk to one sheet if need be. */
function printAlone(sheet: Element): void {
  document.querySelector(".card-printout")?.remove();
  const printout = html("div", { class: "card-printout" }, sheet.cloneNode(true));
  document.body.append(printout);
  printout.style.zoom = String(Math.min(1, PAGE_HEIGHT / printout.offsetHeight));
  addEventListener("afterprint", () => printout.remove(), { once: true });
  print();
}

export const card = panel("card", {
  place: "export",
  title: "A card to print",
  controls: {},
  async run(job, input) {
    const view = await job.ask({ card: { setup: input.setup } });
    if ("needs" in view)
      return note(`A card needs ${view.needs}. Change the model’s settings to get one.`);
    return (await import("./card-sheet.ts")).cardSheet(view.card, input);
  },
  mount(stage) {
    return (sheet) => {
      const printing = button("Print the card", () => printAlone(sheet), "print-card");
      const printable = sheet.matches(".card-sheet");
      stage.replaceChildren(
        ...(printable ? [actions(printing, note("One page, or a PDF."))] : []),
        sheet,
      );
    };
  },
});
