import type { Axis, Pair } from "../../draw/axes.ts";
import { chart, steps } from "../../draw/chart.ts";
import { token } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { painted } from "../../draw/picture.ts";
import { plane } from "../../draw/plane.ts";
import type { Layer } from "../../draw/plot.ts";
import { stroke } from "../../draw/stroke.ts";
import { Tooltip } from "../../draw/tooltip.ts";
import type { Architecture } from "../../engine/generated/Architecture.ts";
import type { Entrant } from "../../engine/generated/Entrant.ts";
import { dodge } from "./dodge.ts";
import { nameOf, SWITCHES, signOf, TRAITS } from "./switches.ts";

export const ARCHITECTURES = 16;
/** The row of signs under a thumbnail, and the gap between neighbours, in pixels. */
const [SIGNS, GAP] = [13, 5];

/** Trees as dots by cost and score, each tied to a thumbnail that can be chosen. */
export class DesignSpace {
  readonly #plot = chart({
    label: "The trees by cost and score",
    x: { name: "", domain: [1, 10] },
    y: { name: "", domain: [0, 1] },
  });
  readonly element = this.#plot.element;
  readonly #tooltip = new Tooltip(this.element);
  readonly #tiles;
  #entrants: readonly Entrant[] = [];
  #words: string[][] = [];
  #centres: Pair[] = [];

  constructor(choose: (architecture: Architecture) => void) {
    this.#tiles = Array.from({ length: ARCHITECTURES }, (_, index) => {
      const map = plane({ label: "Its predictions", bare: true });
      const signs = html("span", {});
      const button = html(
        "button",
        { type: "button", class: "tile", hidden: true },
        map.element,
        signs,
      );
      button.addEventListener("click", () => {
        const chosen = this.#entrants[index];
        if (chosen) choose(chosen.architecture);
      });
      for (const event of ["pointerenter", "focus"]) {
        button.addEventListener(event, () => this.#point(index));
      }
      for (const event of ["pointerleave", "blur"]) {
        button.addEventListener(event, () => this.#point(undefined));
      }
      this.element.append(button);
      return { button, map, signs };
    });
  }

  draw(entrants: readonly Entrant[], axes: { x: Axis; y: Axis }, words: string[][]): void {
    [this.#entrants, this.#words] = [entrants, words];
    this.#tiles.forEach(({ button, map, signs }, index) => {
      const entrant = entrants[index];
      button.hidden = !entrant;
      if (!entrant) return;
      button.ariaLabel = `${words[index]?.join(". ")}. Open it in the builder.`;
      button.classList.toggle("unbeaten", entrant.unbeaten);
      const { architecture } = entrant;
      const marks = SWITCHES.map((name) => signOf(name, architecture[TRAITS[name]]));
      signs.replaceChildren(...(nameOf(architecture) === "CART" ? ["CART"] : marks));
      map.draw(painted(entrant.picture));
    });
    const front = entrants.filter((one) => one.unbeaten).sort((a, b) => a.cost - b.cost);
    const costs = [...front.map((one) => one.cost), axes.x.domain[1]];
    const scores = [...front, ...front.slice(-1)].map((one) => one.measures.score);
    this.#plot.draw([steps(costs, scores, { width: 1.5, dashed: true }), this.#arrange], axes);
  }

  readonly #arrange: Layer = (stage) => {
    const side = stage.width < 480 ? 36 : 52;
    const dots = this.#entrants.map(
      ({ cost, measures }): Pair => [stage.x(cost), stage.y(measures.score)],
    );
    this.#centres = dodge(dots, [side + GAP, side + SIGNS + GAP], stage);
    this.#centres.forEach(([x, y], index) => {
      const place = { left: `${x}px`, top: `${y}px`, width: `${side}px` };
      Object.assign(this.#tiles[index]?.button.style ?? {}, place);
      this.#leader(index, false)(stage);
    });
    // Once more, so that a near miss does not hide an unbeaten dot.
    this.#entrants.forEach(({ unbeaten }, index) => {
      if (unbeaten) this.#leader(index, false)(stage);
    });
  };

  #leader(index: number, lit: boolean): Layer {
    return ({ context, x, y }) => {
      const [entrant, centre] = [this.#entrants[index], this.#centres[index]];
      if (!entrant || !centre) return;
      const dot = [x(entrant.cost), y(entrant.measures.score)] as const;
      context.beginPath();
      context.moveTo(...dot);
      context.lineTo(...centre);
      stroke(context, lit ? {} : { colour: "ink-soft", width: 0.75, opacity: 0.6 });
      context.beginPath();
      context.arc(...dot, lit ? 6 : 3.5, 0, 2 * Math.PI);
      context.fillStyle = token(entrant.unbeaten ? "ink" : "panel");
      context.globalAlpha = 1;
      context.fill();
      stroke(context, { width: 1.25 });
    };
  }

  #point(index: number | undefined): void {
    const [centre, words] = [this.#centres[index ?? -1], this.#words[index ?? -1]];
    this.#plot.overlay(index === undefined ? [] : [this.#leader(index, true)]);
    if (centre && words) this.#tooltip.show(centre, words, 40);
    else this.#tooltip.hide();
  }
}
