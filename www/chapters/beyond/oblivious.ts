import { points } from "../../draw/points.ts";
import type { ObliviousView } from "../../engine/generated/ObliviousView.ts";
import { counted, dataset, defineFigure, percent, seed, slider } from "../../figure/index.ts";
import { leadOver, TELLING_GAP } from "../luck.ts";
import { duellist } from "./duel.ts";

const leadOf = ({ shared, independent }: ObliviousView) =>
  leadOver(shared.measures.score, independent.measures.score);

defineFigure("oblivious", {
  title: "A rule for each node, or for each level",
  controls: {
    dataset: dataset("moons"),
    depth: slider("Depth", { min: 1, max: 6, initial: 3 }),
    seed: seed(),
  },
  query: ({ dataset, depth, seed }) => ({
    oblivious: { data: { shape: dataset, noise: 0.4, seed }, depth },
  }),
  mount(stage) {
    const independent = duellist(stage, "Own rules");
    const shared = duellist(stage, "Shared rules");
    return (view) => {
      independent.draw(view.independent, points(view.points));
      shared.draw(view.shared, points(view.points));
    };
  },
  readouts: {
    "independent-rules": {
      label: "Rules, own",
      value: (view) => view.independent.measures.rules,
    },
    "independent-accuracy": {
      label: "Test accuracy, own",
      value: (view) => view.independent.measures.score,
      format: percent,
    },
    "shared-rules": { label: "Rules, shared", value: (view) => view.shared.measures.rules },
    "shared-accuracy": {
      label: "Test accuracy, shared",
      value: (view) => view.shared.measures.score,
      format: percent,
    },
  },
  describe(view, { depth }) {
    if (depth === 1) return "With one level there is nothing to share, so the two trees are alike.";
    const [free, shared, lead] = [view.independent.measures, view.shared.measures, leadOf(view)];
    const outcome =
      Math.abs(lead) < TELLING_GAP
        ? "scores about the same, within what luck could explain"
        : `scores ${lead > 0 ? "higher" : "lower"} on new points`;
    return `Every shared cut crosses the whole plane. With ${counted(shared.rules, "rule")} against ${free.rules}, the symmetric tree ${outcome}.`;
  },
  challenges: {
    "less-is-more": {
      goal: "Find a case where shared rules win by 2 points of accuracy or more, with at most half as many rules.",
      met: (view) =>
        leadOf(view) >= TELLING_GAP &&
        2 * view.shared.measures.rules <= view.independent.measures.rules,
    },
  },
});
