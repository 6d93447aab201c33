import { chart, labels, line, rule } from "../../draw/chart.ts";
import { html } from "../../draw/dom.ts";
import type { Layer } from "../../draw/plot.ts";
import { dot } from "../../draw/points.ts";
import type { Fate } from "../../engine/generated/Fate.ts";
import type { RealCountsQuery } from "../../engine/generated/RealCountsQuery.ts";
import type { RealCountsView } from "../../engine/generated/RealCountsView.ts";
import { choice, decimals, defineFigure, pane, percent, seed } from "../../figure/index.ts";
import { PENDING } from "./verdicts.ts";

/** Each read-out's label, in the order of the view's deviances. */
const MODELS = {
  glm: "GLM",
  multiresp: "Multiresp",
  mixture: "Mixed GLM",
  d1: "Depth 1",
  d2: "Depth 2",
  d3: "Depth 3",
  d6: "Depth 6",
};
const NAMES = Object.values(MODELS);
const LINEAR_MODELS = 3;
const FATES: Record<Fate, string> = {
  training: "Training",
  unseen: "Held out",
  leaked: "Held out, with a twin in training",
};

const threeDecimals = decimals(3);
const tile = (fate: Fate, text = "") => html("span", { class: `visits ${fate}` }, text);

/** Each model's deviance, at the end of a stalk that grows from the GLM's. */
function stalks(deviances: readonly (number | null)[], glm: number, reach: number): Layer[] {
  return deviances.flatMap((deviance, at) => {
    if (deviance === null) return [];
    const colour = at < LINEAR_MODELS ? "accent-data" : "ink";
    const beside = deviance + (deviance > glm ? 0.125 : -0.125) * reach;
    return [
      line([glm, deviance], [at, at], { colour, width: 5, opacity: 0.35 }),
      dot(deviance, at, { colour, size: 1.7 }),
      labels([{ text: threeDecimals(deviance), at: [beside, at], colour, lift: 0 }]),
    ];
  });
}

const known = ({ deviances }: RealCountsView) => deviances.map((one) => one ?? Number.NaN);
const winner = (view: RealCountsView) => NAMES[known(view).indexOf(Math.min(...known(view)))];

function describe(view: RealCountsView): string {
  if (!view.done) return "The models are being fitted.";
  const best = `${winner(view)} scores best`;
  if (view.leaked > 0) {
    return `${best}, but ${percent(view.leaked)} of the held-out rows have a twin in training, so memorising pays.`;
  }
  const [, multiresp = 0, mixture = 0, ...boosters] = known(view);
  const repairs =
    Math.min(multiresp, mixture) > Math.min(...boosters)
      ? "Neither repair catches up with the best booster."
      : "On this split a repair beats every booster; try another.";
  return `${best} on cells that it has never met. ${repairs}`;
}

const ask = (values: RealCountsQuery) => ({ realCounts: values });

defineFigure("real-counts", {
  title: "Visits to the doctor",
  controls: {
    holdout: choice("Hold out", { cell: "Whole cells", row: "Single rows" }, "cell"),
    seed: seed(1, "New split"),
  },
  query: ask,
  followUp: ({ done }, values) => (done ? undefined : ask(values)),
  mount(stage) {
    const file = html("div", {
      class: "visit-runs",
      role: "img",
      "aria-label": "The file’s first rows, grouped by equal features and marked if held out",
    });
    const key = Object.entries(FATES).map(([fate, name]) =>
      html("li", {}, tile(fate as Fate), name),
    );
    const name = "← better · held-out deviance · worse →";
    const scores = chart({
      label: "Each model’s deviance on the held-out rows, measured from the GLM’s",
      x: { name, domain: [3, 5] },
      y: {
        name: "",
        domain: [NAMES.length - 0.4, -0.6],
        ticks: NAMES.map((_, at) => at),
        format: (at) => NAMES[at] ?? "",
      },
    });
    stage.classList.add("appendix-pair", "real-counts-stage");
    stage.append(
      pane(
        "The first rows’ visits, joined if their features match",
        file,
        html("ul", { class: "legend" }, ...key),
      ),
      pane("Six models, set against the GLM", scores.element),
    );
    return ({ runs, deviances }) => {
      file.replaceChildren(
        ...runs.map((run) =>
          html("span", {}, ...run.map(({ fate, count }) => tile(fate, `${count}`))),
        ),
      );
      const all = deviances.filter((deviance) => deviance !== null);
      const [glm = 0] = all;
      const domain = [
        Math.min(glm - 0.7, ...all) - 0.3,
        Math.max(glm + 0.2, ...all) + 0.3,
      ] as const;
      const reach = 0.75 * (domain[1] - domain[0]);
      scores.draw([rule("x", glm, { dashed: true }), ...stalks(deviances, glm, reach)], {
        x: { name, domain },
      });
    };
  },
  readouts: Object.fromEntries(
    Object.entries(MODELS).map(([name, label], at) => [
      name,
      {
        label,
        value: (view: RealCountsView) => view.deviances[at] ?? PENDING,
        format: threeDecimals,
      },
    ]),
  ),
  describe,
  challenges: {
    mirage: {
      goal: "Make depth 6 look like the best model, without changing any model.",
      met: (view) => winner(view) === MODELS.d6,
    },
  },
});
