import { html } from "../draw/dom.ts";
import type { Controls, Widget } from "./controls/control.ts";
import type { Switches } from "./declaration.ts";

/** A figure's row of controls and buttons. */
export class Panel<V> {
  // A form gives each figure its own radio groups, though their names repeat down the page.
  readonly element = html("form", { class: "figure-controls", autocomplete: "off" });
  readonly #widgets: { [K in keyof V]?: Widget<V[K]> } = {};
  readonly #parts = new Map<string, HTMLElement>();

  constructor(controls: Controls<V>, set: (changes: Partial<V>) => void) {
    this.element.addEventListener("submit", (event) => event.preventDefault());
    for (const name in controls) {
      const widget = controls[name].build?.(name, (value) => {
        const changes: Partial<V> = {};
        changes[name] = value;
        set(changes);
      });
      if (!widget) continue;
      this.#widgets[name] = widget;
      this.#parts.set(name, widget.element);
      this.element.append(widget.element);
    }
  }

  /** A seed that ends the row stays there, so that a button is beside the slider that it moves. */
  addButton(name: string, button: HTMLElement): void {
    this.#parts.set(name, button);
    this.element.insertBefore(button, this.element.querySelector(".seed:last-child"));
  }

  show(values: V, hidden: Switches = {}, disabled: Switches = {}): void {
    for (const name in this.#widgets) this.#widgets[name]?.show(values[name]);
    for (const [name, part] of this.#parts) {
      part.hidden = hidden[name] ?? false;
      for (const input of [part, ...part.querySelectorAll("input, select, button")]) {
        if ("disabled" in input) input.disabled = disabled[name] ?? false;
      }
    }
  }

  async wake(): Promise<void> {
    for (const name in this.#widgets) await this.#widgets[name]?.wake?.();
  }
}
