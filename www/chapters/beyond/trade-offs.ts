import type { Axis } from "../../draw/axes.ts";
import { html } from "../../draw/dom.ts";
import { shortNumber } from "../../draw/text.ts";
import type { Cost } from "../../engine/generated/Cost.ts";
import type { Entrant } from "../../engine/generated/Entrant.ts";
import type { Problem } from "../../engine/generated/Problem.ts";
import { choice, counted, defineFigure, pane, seed, slider } from "../../figure/index.ts";
import { openInBuilder } from "./builder.ts";
import { ARCHITECTURES, DesignSpace } from "./design-space.ts";
import { isNumeric, problem, scoreOf } from "./problems.ts";
import {
  capitalised,
  nameOf,
  SWITCHES,
  settingsOf,
  signOf,
  TEMPERATURE,
  TRAITS,
} from "./switches.ts";
import "./trade-offs.css";

const COSTS: Record<Cost, string> = {
  size: "Parameters",
  time: "Training time on this device (ms)",
  evaluations: "Questions per row",
};

function ask(
  { dataset, depth, cost, seed }: { seed: number; dataset: Problem; depth: number; cost: Cost },
  least: number,
) {
  return { tradeOffs: { problem: dataset, depth, cost, least, seed, temperature: TEMPERATURE } };
}

/** Better is always up, and there is room around the dots for their thumbnails. */
function axesOf(entrants: Entrant[], dataset: Problem, cost: Cost): { x: Axis; y: Axis } {
  const costs = entrants.map((one) => one.cost);
  const scores = entrants.map((one) => one.measures.score);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const rim = Math.max(0.01, 0.1 * (high - low));
  const { name: score, format } = scoreOf(dataset);
  const name = capitalised(score);
  // An axis of counts that stopped short of 6 would get ticks at the halves.
  const x: Axis =
    cost === "time"
      ? { name: COSTS[cost], log: true, domain: [Math.min(...costs) / 2, Math.max(...costs) * 2] }
      : { name: COSTS[cost], domain: [0, Math.max(6, 1.12 * Math.max(...costs))] };
  const y: Axis = isNumeric(dataset)
    ? { name, format, domain: [high + rim, Math.max(0, low - rim)] }
    : { name, format, domain: [low - rim, Math.min(1.005, high + rim)] };
  return { x, y };
}

function wordsFor({ architecture, measures, milliseconds }: Entrant, dataset: Problem): string[] {
  const { name, format } = scoreOf(dataset);
  return [
    capitalised(nameOf(architecture)),
    `${capitalised(name)} ${format(measures.score)}`,
    `${counted(measures.parameters, "parameter")}, ${counted(measures.evaluations, "question")} per row`,
    `Trained in ${shortNumber(milliseconds)} ms`,
  ];
}

defineFigure("trade-offs", {
  title: "All sixteen, by what they cost",
  controls: {
    dataset: problem("spiral"),
    depth: slider("Depth", { min: 1, max: 4, initial: 3 }),
    seed: seed(),
    cost: choice(
      "Cost",
      { size: "Parameters", time: "Training time", evaluations: "Questions per row" },
      "size",
    ),
  },
  query: (values) => ask(values, 4),
  followUp: ({ entrants: { length } }, values) =>
    length < ARCHITECTURES ? ask(values, length + 1) : undefined,
  mount(stage, figure) {
    const space = new DesignSpace((architecture) => {
      const { dataset, depth, seed } = figure.values;
      openInBuilder?.({
        ...settingsOf(architecture),
        dataset,
        depth,
        seed,
        temperature: TEMPERATURE,
        refine: true,
      });
    });
    const key = SWITCHES.map((name) => html("li", {}, signOf(name), TRAITS[name]));
    const heading = "Up is better, and left is cheaper. Choose a tree to open it in the builder.";
    stage.append(pane(heading, space.element, html("ul", { class: "legend" }, ...key)));
    return ({ entrants }, { dataset, cost }) => {
      const words = entrants.map((one) => wordsFor(one, dataset));
      space.draw(entrants, axesOf(entrants, dataset, cost), words);
    };
  },
  describe({ entrants, best }, { dataset }) {
    const [cart, winner] = [entrants[0], entrants[best]];
    if (!cart || !winner || entrants.length < ARCHITECTURES) {
      return `Training: ${entrants.length} of ${ARCHITECTURES} trees are done.`;
    }
    const { name, format } = scoreOf(dataset);
    const [top, plain] = [format(winner.measures.score), format(cart.measures.score)];
    const rival = top === plain ? ", level with CART" : `, against ${plain} for CART`;
    const against = winner === cart ? "" : rival;
    const front = entrants.filter((one) => one.unbeaten).length;
    const framed =
      front === 1 ? "The tree with a bold frame is" : `The ${front} trees with bold frames are`;
    return `${capitalised(nameOf(winner.architecture))} has the best ${name} here: ${top}${against}. ${framed} unbeaten at the price; close calls may be luck.`;
  },
});
