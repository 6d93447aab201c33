import { chart, line } from "../../draw/chart.ts";
import { CURVE, CutoffCurves } from "../../draw/cutoff-curves.ts";
import { Handle } from "../../draw/handle.ts";
import { dot } from "../../draw/points.ts";
import type { RareView } from "../../engine/generated/RareView.ts";
import { decimals, defineFigure, pane, percent, seed, slider } from "../../figure/index.ts";
import { depth, findings, growingForest, scores, share } from "./detector.ts";
import { crowd, mountDetector } from "./layout.ts";

const whole = decimals(0);

/** Stands in for a cut-off of 0, which a log axis lacks. It is low enough to snap to 0. */
const LEFT_EDGE = 0.004;
const placeOf = (cutoff: number) => Math.max(cutoff, LEFT_EDGE);

const cheapest = ({ tradeoff: { cutoffs, costs, cheapest } }: RareView) => ({
  cutoff: cutoffs[cheapest] ?? 0,
  cost: costs[cheapest] ?? 0,
});

defineFigure("threshold", {
  title: "One model, many cut-offs",
  controls: {
    threshold: slider("Cut-off", { min: 0, max: 1, step: 0.01, initial: 0.5, format: percent }),
    "miss-cost": slider("Cost of a miss", { min: 1, max: 100, initial: 50 }),
    share: share(0.01),
    depth,
    seed: seed(),
  },
  ...growingForest(),
  mount(stage, figure) {
    const cost = chart({
      label: "The cost at each cut-off",
      x: {
        name: "Cut-off (log scale)",
        domain: [0.8 * LEFT_EDGE, 1.15],
        log: true,
        ticks: [0.01, 0.1, 1],
        format: percent,
      },
      y: { name: "Cost", domain: [0, 1] },
    });
    const handle = new Handle(cost, {
      label: "Cut-off on the cost curve",
      along: "x",
      step: 0.01,
      describe: () => percent(figure.values.threshold),
      onMove: ([threshold]) => figure.set({ threshold }),
    });
    const curves = new CutoffCurves("Blue flagged");
    const draw = mountDetector(
      stage,
      pane("The bill, and its lowest point", cost.element),
      pane("Precision and recall", curves.precision.element),
      pane("The ROC curve", curves.roc.element),
    );
    stage.classList.add("four-views");
    return (view, { threshold, share }) => {
      draw(view, [crowd(view)], threshold);
      const { cutoffs, costs } = view.tradeoff;
      const best = cheapest(view);
      // The dearer end of the curve can be a hundred times higher, and would flatten the dip.
      const cheaperEnd = Math.min(costs[0] ?? 0, costs.at(-1) ?? 0);
      const top = 1.4 * Math.max(cheaperEnd, view.outcome.cost);
      cost.draw(
        [
          line(cutoffs.map(placeOf), costs, CURVE),
          dot(placeOf(best.cutoff), best.cost, { size: 2.6, hollow: () => true }),
          dot(placeOf(threshold), view.outcome.cost),
        ],
        { y: { name: "Cost", domain: [-0.08 * top, top], format: whole } },
      );
      handle.moveTo([placeOf(threshold), 0]);
      curves.draw(view, share);
    };
  },
  readouts: {
    ...scores,
    cost: { label: "Cost", value: (view) => view.outcome.cost, format: whole },
  },
  describe(view) {
    const { cutoff, cost } = cheapest(view);
    const advice =
      whole(view.outcome.cost) === whole(cost)
        ? "No cut-off is cheaper on this test."
        : `The cheapest cut-off, ${percent(cutoff)}, would cost ${whole(cost)}.`;
    return `The forest ${findings(view)}. ${advice}`;
  },
  challenges: {
    cheapest: {
      goal: "With a miss costing 50 or more, get within 2% of the lowest cost.",
      met: (view, values) =>
        values["miss-cost"] >= 50 && view.outcome.cost <= 1.02 * cheapest(view).cost,
    },
  },
});
