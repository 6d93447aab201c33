import { labels } from "../../draw/chart.ts";
import { html } from "../../draw/dom.ts";
import { Handle } from "../../draw/handle.ts";
import { plane, planeAxes } from "../../draw/plane.ts";
import type { Layer } from "../../draw/plot.ts";
import { cuts, outline, regions } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { linkTree } from "../../draw/tree/link.ts";
import { pathTo } from "../../draw/tree/walk.ts";
import type { FormulaView } from "../../engine/generated/FormulaView.ts";
import { counted, defineFigure, pane, plain, slider } from "../../figure/index.ts";
import { equation, ledgerRows, regionName, STEP } from "./equation.ts";
import "./formula.css";

const dollars = (thousands: number) => `$${Math.round(thousands)}k`;
const ownLeaf = ({ terms }: FormulaView) => terms.findIndex((term) => term.indicator === 1);

/** Writes in each region what the formula knows of it so far. */
function regionLabels({ tree, terms }: FormulaView, step: number): Layer[] {
  if (step < STEP.region) return [];
  return terms.map(({ node, price, indicator }, leaf) => {
    const corners = tree.nodes[node]?.region ?? [];
    const across = corners.reduce((sum, [x]) => sum + x, 0) / corners.length;
    const top = Math.max(...corners.map(([, y]) => y));
    const worth = step >= STEP.indicator ? `${price} × ${indicator}` : dollars(price);
    const lines = step >= STEP.price ? [regionName(leaf), worth] : [regionName(leaf)];
    return labels(lines.map((text) => ({ text, at: [across, top], lift: -18, colour: "ink" })));
  });
}

defineFigure("formula", {
  title: "A tree in one line",
  controls: {
    step: slider("Step", { min: 1, max: STEP.sum, initial: 1, format: (at) => `${at} of 7` }),
    sqft: slider("Square feet", { min: 500, max: 3000, step: 50, initial: 1200 }),
    rooms: slider("Rooms", { min: 1, max: 6, initial: 3 }),
  },
  query: ({ sqft, rooms }) => ({ formula: { sqft, rooms } }),
  mount(stage, figure) {
    const formula = equation();
    const ledger = html("tbody");
    const diagram = new TreeDiagram({ label: "A tree of house prices", format: dollars });
    const map = plane({ label: "The tree’s four regions, by floor area and rooms" });
    const showTree = linkTree(diagram, map, () => []);
    const ring = new Handle(map, {
      label: "The house",
      along: "both",
      step: [50, 1],
      describe: ([sqft, rooms]) => `${plain(sqft)} square feet, ${counted(rooms, "room")}`,
      onMove: ([sqft, rooms]) => figure.set({ sqft, rooms }),
    });
    formula.addEventListener("click", ({ target }) => {
      const piece = target instanceof Element && target.closest("[data-step]");
      if (piece) figure.set({ step: Number(piece.getAttribute("data-step")) });
    });
    let lit: number[] = [];
    const restoreLight = (pointed: unknown) => pointed === undefined && diagram.light(lit);
    diagram.onPoint(restoreLight);
    map.onPoint(restoreLight);
    stage.classList.add("formula-stage");
    stage.append(
      formula,
      pane("The tree", diagram.element),
      pane("Its regions. The ring is the house.", map.element),
      pane("Its terms, in $1,000s", html("table", { class: "ledger" }, ledger)),
    );
    return (view, { step, sqft, rooms }) => {
      const { tree, terms, bounds } = view;
      const own = terms[ownLeaf(view)]?.node ?? 0;
      const aboutAll = step === STEP.region || step === STEP.price;
      lit = aboutAll
        ? terms.map((term) => term.node)
        : step === STEP.guess
          ? [own]
          : pathTo(tree, own);
      showTree(tree);
      diagram.light(lit);
      const border = aboutAll ? [] : [outline(tree.nodes[own]?.region ?? [])];
      map.draw(
        [regions(tree), cuts(tree), ...border, ...regionLabels(view, step)],
        planeAxes(bounds, ["Square feet", "Rooms"]),
      );
      ring.moveTo([sqft, rooms]);
      ledger.replaceChildren(...ledgerRows(view, step));
      for (const piece of stage.querySelectorAll("[data-step]")) {
        piece.classList.toggle("now", piece.getAttribute("data-step") === `${step}`);
      }
    };
  },
  readouts: {
    prediction: { label: "Predicted price", value: (view) => view.prediction, format: dollars },
  },
  describe(view, { step, sqft, rooms }) {
    const [price, region] = [dollars(view.prediction), regionName(ownLeaf(view))];
    const sentences = [
      `ŷ, said “y hat”, is the tree’s guess. For this house it is ${price}. The hat marks a guess, as against the true price y.`,
      `x is the house: ${plain(sqft)} square feet and ${counted(rooms, "room")}. f is the tree, and f(x) is what comes out when x goes in.`,
      "Each leaf owns one region R of the map. The small m numbers them, from 1 to 4.",
      "Each region has one price c: the average of the houses that were sold there.",
      `This piece is a switch, called an indicator: 1 if x is in (∈) the region, and 0 if not. Only ${region}’s is on.`,
      `Multiply each price by its switch. Three prices vanish, and ${region}’s survives.`,
      `∑ means “add up, over every m”. Three zeros and one price make ${price}, just what the leaf says.`,
    ];
    return sentences[step - 1] ?? "";
  },
  challenges: {
    "fourth-term": {
      goal: "Go to the last step, and switch on the term for R₄.",
      met: (view, { step }) => step === STEP.sum && ownLeaf(view) === 3,
    },
  },
});
