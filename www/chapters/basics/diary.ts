import { classColour } from "../../draw/colour.ts";
import { html, svg } from "../../draw/dom.ts";
import { markOf } from "../../draw/marks.ts";
import { subtreeOf } from "../../draw/tree/walk.ts";
import type { TennisDay } from "../../engine/generated/TennisDay.ts";
import type { TennisView } from "../../engine/generated/TennisView.ts";
import { followNodes } from "./node-pointer.ts";
import { score } from "./score.ts";

const GLIDE = { duration: 450, easing: "ease-in-out" };

function mark(label: number): SVGElement {
  const shape = svg("path", { d: markOf(label), fill: `var(--${classColour(label)})` });
  return svg("svg", { viewBox: "-1.5 -1.5 3 3", "aria-hidden": "true" }, shape);
}

/** The days as a table with one group of rows for each branch of the root. */
export class Diary {
  readonly element = html("table", { class: "diary" });
  readonly #features: readonly string[];
  /** By day. */
  #rows: { element: HTMLElement; leaf: number }[] = [];

  /** `onPoint` hears of the node whose day or branch is pointed at. */
  constructor(features: readonly string[], onPoint: (node: number | undefined) => void) {
    this.#features = features;
    followNodes(this.element, onPoint);
  }

  draw(view: TennisView, root: number): void {
    const before = this.#rows.map(({ element }) => element.offsetTop);
    const cell = (column: number) => ({ class: column === root && "asked" });
    const rowOf = ({ weather, class: label, leaf }: TennisDay) => {
      const words = weather.map((word, column) => html("td", cell(column), word));
      const outcome = html("td", {}, mark(label), view.tree.classes[label] ?? "");
      return { element: html("tr", { "data-node": leaf }, ...words, outcome), leaf };
    };
    this.#rows = view.days.map(rowOf);

    const names = this.#features.map((name, column) => html("th", cell(column), name));
    const head = html("tr", {}, html("th", {}, "Doubt"), ...names, html("th", {}, "Tennis"));
    const gains = view.gains.map((gain, column) => {
      const element = html("td", cell(column), score(gain));
      element.style.setProperty("--share", String(gain / Math.max(...view.gains)));
      return element;
    });
    this.element.replaceChildren(
      html("thead", {}, head),
      ...(view.tree.nodes[0]?.children ?? []).map((branch) => this.#group(view, branch)),
      html("tfoot", {}, html("tr", {}, html("th", { scope: "row" }, "Gain"), ...gains, html("td"))),
    );
    this.#glideFrom(before);
  }

  /** Fades the days that reach none of the nodes, unless there are no nodes. */
  light(nodes: readonly number[]): void {
    for (const { element, leaf } of this.#rows) {
      element.classList.toggle("faded", nodes.length > 0 && !nodes.includes(leaf));
    }
  }

  #group({ tree }: TennisView, branch: number): HTMLElement {
    const rows = subtreeOf(tree, branch).flatMap((node) =>
      this.#rows.filter(({ leaf }) => leaf === node).map(({ element }) => element),
    );
    const doubt = tree.nodes[branch]?.impurity ?? 0;
    const heading = html(
      "th",
      { scope: "rowgroup", rowspan: rows.length, "data-node": branch },
      doubt === 0 ? "pure" : `${score(doubt)} bits`,
    );
    rows[0]?.prepend(heading);
    return html("tbody", {}, ...rows);
  }

  #glideFrom(tops: readonly number[]): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#rows.forEach(({ element }, day) => {
      const fall = (tops[day] ?? element.offsetTop) - element.offsetTop;
      for (const cell of element.querySelectorAll("td")) {
        cell.animate({ translate: [`0 ${fall}px`, "0 0"] }, GLIDE);
      }
    });
  }
}
