import { chart, labels, line } from "../../draw/chart.ts";
import type { Colour } from "../../draw/colour.ts";
import { Legend } from "../../draw/legend.ts";
import { points } from "../../draw/points.ts";
import type { Spread } from "../../engine/generated/Spread.ts";
import type { VarianceView } from "../../engine/generated/VarianceView.ts";
import {
  dataset,
  decimals,
  defineFigure,
  pane,
  percent,
  seed,
  slider,
} from "../../figure/index.ts";

const FIXED: Colour = "accent-data";
const FRESH: Colour = "ink";
const SIZE_AXIS = { name: "Trees in the forest, B", domain: [0.85, 118], log: true } as const;

const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 }).format;
const last = (values: Float64Array) => values.at(-1) ?? 0;
const fall = ({ variances }: Spread) => twoDigits((variances[0] ?? 0) / last(variances));

const varianceOf = (trees: number) => ({
  label: trees === 1 ? "Variance (same points), 1 tree" : `${trees} trees`,
  value: ({ sizes, fixed }: VarianceView) => fixed.variances[sizes.indexOf(trees)] ?? null,
  format: twoDigits,
});

defineFigure("variance", {
  title: "What averaging can remove",
  controls: {
    dataset: dataset("spiral"),
    depth: slider("Depth", { min: 1, max: 10, initial: 7 }),
    seed: seed(),
  },
  query: ({ dataset, seed, depth }) => ({
    variance: { data: { shape: dataset, noise: 0.4, seed }, depth },
  }),
  mount(stage) {
    const curves = chart({
      label: "The variance of the forecast against the size of the forest, on log axes",
      aspect: 1.35,
      x: SIZE_AXIS,
      y: { name: "Variance", domain: [1e-4, 1], log: true },
    });
    const answers = chart({
      label: "What repeated forests say about one point, as they grow",
      aspect: 1.35,
      x: SIZE_AXIS,
      y: { name: "Probability of orange", domain: [-0.04, 1.04], format: percent },
    });
    const legend = new Legend([
      { name: "Same points each time", colour: FIXED, mark: "line" },
      { name: "Fresh points each time", colour: FRESH, mark: "line" },
    ]);
    const caption = document.createTextNode("");
    const right = pane("Eight forests of each kind, at the spot ", answers.element, legend.element);
    right.firstChild?.appendChild(caption);
    stage.classList.add("variance-stage");
    stage.append(pane("Variance of the forecast, over 100 test points", curves.element), right);

    return ({ sizes, fixed, fresh, ideal, place }) => {
      const curve = ({ variances }: Spread, colour: Colour) => [
        line(sizes, variances, { colour, width: 2.5 }),
        points({ x: sizes, y: variances }, { colour, size: 1.3 }),
      ];
      const all = [...fixed.variances, ...fresh.variances, ...ideal];
      const domain = [Math.min(...all) / 2.5, Math.max(...all) * 2] as const;
      curves.draw(
        [
          line(sizes, ideal, { colour: "ink-soft", width: 10, opacity: 0.25 }),
          ...curve(fresh, FRESH),
          ...curve(fixed, FIXED),
          labels([
            { text: "fresh points", at: [100, last(fresh.variances)], colour: FRESH, lift: 16 },
            { text: "same points", at: [100, last(fixed.variances)], colour: FIXED, lift: -16 },
          ]),
          labels([{ text: "1/B", at: [7, (ideal[0] ?? 0) / 7], lift: -22 }]),
        ],
        { y: { name: "Variance", domain, log: true } },
      );
      answers.draw([
        ...fresh.answers.map((y) => line(sizes, y, { colour: FRESH, width: 1.25, opacity: 0.45 })),
        ...fixed.answers.map((y) => line(sizes, y, { colour: FIXED, width: 1.75, opacity: 0.85 })),
      ]);
      caption.data = `(${place.map(decimals(2)).join(", ")})`;
    };
  },
  readouts: {
    "variance-1": varianceOf(1),
    "variance-10": varianceOf(10),
    "variance-100": varianceOf(100),
  },
  describe: ({ fixed, fresh }) =>
    `On the same points, 100 trees divide one tree’s variance by ${fall(fixed)}; 1/B predicts 100. On fresh points they divide it by ${fall(fresh)}, as each forest’s trees share the quirks of their data.`,
});
