import { switchControls } from "../chapters/beyond/switches.ts";
import { html } from "../draw/dom.ts";
import type { Controls } from "../figure/controls/control.ts";
import { Panel as ControlRow } from "../figure/panel.ts";
import { predictsCounts } from "./data/profile.ts";
import {
  BASIC,
  type Choices,
  COUNT_MODELS,
  chosen,
  idleControls,
  SETTINGS,
  TESTING,
} from "./settings.ts";
import { type State, store } from "./store.ts";
import { placeOf } from "./table.ts";

/** Changes settings as the reader would. Hand edits were to another tree, so they go. */
export function choose(changes: Partial<Choices>): void {
  store.set(SETTINGS, changes, "target" in changes ? ["edits", "task"] : ["edits"]);
}

const rowOf = (controls: Partial<Controls<Choices>>) =>
  new ControlRow(controls as Controls<Choices>, choose);

/** The settings: the few that everyone needs, and the others folded away. */
export class Sidebar {
  readonly #rows = [rowOf(BASIC), rowOf(TESTING), rowOf(switchControls)] as const;
  readonly #testing = fold("Test rows", this.#rows[1].element);
  readonly #switches = fold("Kind of tree", this.#rows[2].element);
  readonly element = html(
    "div",
    { class: "bench-settings" },
    ...[this.#rows[0].element, this.#testing, this.#switches],
  );

  show(state: State): void {
    const [choices, { table, settings }] = [chosen(state), state];
    const target = placeOf(table, choices.target);
    const fixed = { task: table.columns[target]?.kind === "categorical" };
    for (const row of this.#rows) row.show(choices, idleControls(choices), fixed);

    const counts = predictsCounts(table, target, choices.task);
    for (const option of this.element.querySelectorAll<HTMLOptionElement>("[name=model] option")) {
      option.hidden = option.disabled = !counts && option.value in COUNT_MODELS;
    }
    this.#switches.hidden = choices.model in COUNT_MODELS;
    // A setting that is not the usual one is never out of sight.
    this.#testing.open ||= Object.keys(TESTING).some((name) => name in settings);
    this.#switches.open ||= Object.keys(switchControls).some((name) => name in settings);
  }
}

function fold(summary: string, content: Element): HTMLDetailsElement {
  return html("details", {}, html("summary", {}, summary), content);
}
