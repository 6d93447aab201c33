import { plane } from "../../draw/plane.ts";
import { points } from "../../draw/points.ts";
import { cuts, regions } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { dataset, defineFigure, pane, percent, seed } from "../../figure/index.ts";
import { leadOver, TELLING_GAP } from "../luck.ts";
import { Cutter, handCuts, MOST_CUTS } from "./cutter.ts";
import "./by-hand.css";

defineFigure("by-hand", {
  title: "You against CART",
  controls: { dataset: dataset("xor"), cuts: handCuts(), seed: seed() },
  adjust: (changes) => ("dataset" in changes || "seed" in changes ? { cuts: [] } : {}),
  query: ({ dataset, seed, cuts }) => ({
    byHand: { data: { shape: dataset, noise: 0.1, seed }, cuts },
  }),
  mount(stage, figure) {
    const yours = plane({ label: "The points, and your cuts" });
    const rival = plane({ label: "The same points, and CART’s cuts" });
    const diagram = new TreeDiagram({ label: "Your tree" });
    const cutter = new Cutter(yours, diagram, figure);
    stage.classList.add("by-hand-stage");
    stage.append(
      pane("Your boxes. The dashed line is your next cut.", yours.element, cutter.element),
      pane("Your tree", diagram.element),
      pane("CART’s boxes", rival.element),
    );
    return (view, values) => {
      for (const [map, { tree }] of [
        [yours, view.yours],
        [rival, view.cart],
      ] as const) {
        map.draw([regions(tree, "share"), cuts(tree), points(view.points)]);
      }
      diagram.draw(view.yours.tree);
      cutter.draw(
        view.yours.tree,
        view.refused.flatMap((index) => values.cuts[index] ?? []),
      );
    };
  },
  readouts: {
    "your-accuracy": {
      label: "Your test accuracy",
      value: ({ yours }) => yours.accuracy,
      format: percent,
    },
    "cart-accuracy": {
      label: "CART’s test accuracy",
      value: ({ cart }) => cart.accuracy,
      format: percent,
    },
  },
  describe({ yours, cart, refused }, { cuts }) {
    if (refused.includes(cuts.length - 1)) {
      return "That cut had no points on one side, so it was not made. Try another place.";
    }
    if (yours.leaves === 1) return "With no cuts, both trees give every point the same answer.";
    const lead = leadOver(yours.accuracy, cart.accuracy);
    const close = lead === 0 ? "a tie" : "too close to tell from luck";
    const result = Math.abs(lead) < TELLING_GAP ? close : lead > 0 ? "you lead" : "CART leads";
    const limit = cuts.length === MOST_CUTS ? ` That is the last of your ${MOST_CUTS} cuts.` : "";
    return `Your ${yours.leaves} leaves get ${percent(yours.accuracy)} of new points right, and CART’s ${cart.leaves} get ${percent(cart.accuracy)}: ${result}.${limit}`;
  },
  challenges: {
    "beat-cart": {
      goal: "On XOR, beat CART and reach 90% with four leaves.",
      met: ({ yours, cart }, { dataset }) =>
        dataset === "xor" &&
        yours.leaves <= 4 &&
        yours.accuracy >= 0.9 &&
        yours.accuracy > cart.accuracy,
    },
    "box-in": {
      goal: "On the circles, reach 95% with five leaves.",
      met: ({ yours }, { dataset }) =>
        dataset === "circles" && yours.leaves <= 5 && yours.accuracy >= 0.95,
    },
  },
});
