import type { Pair } from "../../draw/axes.ts";
import { chart, type Label, labels, line, span } from "../../draw/chart.ts";
import type { Colour } from "../../draw/colour.ts";
import type { Layer } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { shortNumber } from "../../draw/text.ts";
import type { ScalingView } from "../../engine/generated/ScalingView.ts";
import type { Standings } from "../../engine/generated/Standings.ts";
import { defineFigure, pane, plain, seed, slider } from "../../figure/index.ts";
import { BLANK, byDepth, EXCESS, errorChart } from "./errors.ts";
import { PENDING } from "./verdicts.ts";

const [FEWEST, MOST] = [4, 10];

const SERIES: { text: string; colour: Colour; of: (one: Standings) => number | null }[] = [
  { text: "stumps", colour: "ink-soft", of: ({ trees }) => trees[0] ?? null },
  { text: "best depth", colour: "ink", of: ({ bestTree }) => bestTree },
  { text: "multiresp", colour: "accent-data", of: ({ repair }) => repair },
];

function growth({ all }: ScalingView): Layer[] {
  const names: Label[] = [];
  const curves = SERIES.flatMap(({ text, colour, of }) => {
    const x = Float64Array.from(all, ({ features }) => features);
    const y = Float64Array.from(all, (one) => of(one) ?? Number.NaN);
    const last = y.findLastIndex(Number.isFinite);
    const at: Pair = [x[last] ?? 0, y[last] ?? 0];
    if (last >= 0) names.push({ text, colour, at, lift: text === "multiresp" ? -16 : 14 });
    return [line(x, y, { colour, width: 2.5 }), points({ x, y }, { colour, size: 1.2 })];
  });
  return [...curves, labels(names)];
}

function describe({ chosen: { features, cells, trees, bestTree, lead } }: ScalingView): string {
  const world = `${features} features make ${plain(cells)} cells.`;
  if (lead === null) return `${world} The models are being fitted.`;
  const best = `The best booster, of depth ${trees.indexOf(bestTree) + 1},`;
  if (lead < 1) return `${world} ${best} beats multiresp on this sample.`;
  return `${world} ${best} has ${shortNumber(lead)} times multiresp’s excess.`;
}

const ask = (values: { features: number; seed: number }) => ({ scaling: values });

defineFigure("scaling", {
  title: "The repair, with more features",
  controls: {
    features: slider("Features", { min: FEWEST, max: MOST, initial: 6 }),
    seed: seed(1, "New rows"),
  },
  query: ask,
  followUp: ({ done }, values) => (done ? undefined : ask(values)),
  mount(stage, figure) {
    const depths = errorChart("The excess of each depth and of multiresp");
    const sizes = chart({
      label: "The excess of stumps, the best depth and multiresp, by the number of features",
      x: { name: "Features", domain: [FEWEST - 0.4, MOST + 0.4], ticks: [4, 5, 6, 7, 8, 9, 10] },
      y: BLANK,
    });
    sizes.element.addEventListener("click", (event) => {
      const place = sizes.locate(event);
      if (place) figure.set({ features: place[0] });
    });
    stage.classList.add("appendix-pair", "scaling-stage");
    stage.append(
      pane("As the world grows", sizes.element),
      pane("Every depth, in the shaded world", depths.element),
    );
    return (view, { features }) => {
      const lowest = Math.min(1, ...view.all.map(({ repair }) => (repair ?? Infinity) / 1.5));
      sizes.draw([span([features - 0.3, features + 0.3]), ...growth(view)], {
        y: { name: "Excess", domain: [lowest, 6e4], log: true },
      });
      const { trees, repair } = view.chosen;
      const entries = byDepth(trees.filter((excess) => excess !== null));
      if (repair !== null) entries.push({ name: "Repair", error: repair, repair: true });
      depths.draw(entries, { ...EXCESS, name: "Excess", from: 2, to: 10_000 });
    };
  },
  readouts: {
    "best-tree": {
      label: "Best booster",
      value: ({ chosen }) => chosen.bestTree ?? PENDING,
      format: shortNumber,
    },
    repair: {
      label: "Multiresp",
      value: ({ chosen }) => chosen.repair ?? PENDING,
      format: shortNumber,
    },
  },
  describe,
  challenges: {
    tenfold: {
      goal: "Find a world where no booster comes within ten times multiresp’s excess.",
      met: ({ chosen }) => (chosen.lead ?? 0) > 10,
    },
  },
});
