import { chart, labels, line, rule } from "../../draw/chart.ts";
import { css, type Ramp, tint } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { Handle } from "../../draw/handle.ts";
import { ColourBar } from "../../draw/legend.ts";
import { type Layer, Plot } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { clamp } from "../../draw/spread.ts";
import { shortNumber } from "../../draw/text.ts";
import type { InteractionsView } from "../../engine/generated/InteractionsView.ts";
import type { Power } from "../../engine/generated/Power.ts";
import { decimals, defineFigure, pane, percent, seed, slider, unseen } from "../../figure/index.ts";
import { BLANK } from "./errors.ts";

/** The crop, either side of the mean, at which colours are fullest. */
const FULL_COLOUR = 1.2;
/** What the curves miss is small, so its colours are strengthened. */
const MAGNIFIED = 3;
const LEVELS = 12;
const ENOUGH_POWER = 0.8;

const cropRamp: Ramp = (amount) =>
  tint(amount > 0.5 ? "class-2" : "accent-data", 1.8 * Math.abs(2 * amount - 1));

function tiles(values: Float64Array, side: number, gain = 1): Layer {
  return ({ context, left, top, width, height }) => {
    const [across, up] = [width / side, height / side];
    values.forEach((value, at) => {
      context.fillStyle = css(cropRamp(clamp(0.5 + (gain * value) / FULL_COLOUR / 2, 0, 1)));
      const [column, row] = [at % side, side - 1 - Math.floor(at / side)];
      context.fillRect(left + column * across, top + row * up, across - 0.75, up - 0.75);
    });
  };
}

const field = (label: string) => new Plot({ label, bare: true, x: BLANK, y: BLANK });

function equation(terms: Record<string, Plot>): HTMLElement {
  const axis = (name: string) => html("span", { class: name }, `${name} →`);
  const panes = Object.entries(terms).map(([heading, { element }]) =>
    pane(heading, html("div", { class: "field" }, axis("water"), element, axis("sun"))),
  );
  const key = new ColourBar("Crop", cropRamp, ["poor", "mean", "rich"]);
  return html("div", { class: "field-sum" }, ...panes, key.element);
}

function slices({ levels, model, sun }: InteractionsView, chosen: number): Layer[] {
  const slice = (water: number) => model.slice(water * levels.length, (water + 1) * levels.length);
  // Each name stands on the side of its curve that faces away from the other.
  const lift = chosen < LEVELS / 2 ? -13 : 13;
  return [
    ...Array.from(levels, (_, water) =>
      line(levels, slice(water), { colour: "ink-soft", width: 1, opacity: 0.4 }),
    ),
    line(levels, sun, { width: 3 }),
    line(levels, slice(chosen), { colour: "class-2", width: 2.5 }),
    labels([
      { text: "mean curve", at: [0.86, sun.at(-2) ?? 0], colour: "ink", lift: -lift },
      { text: "marked level", at: [0.14, slice(chosen)[1] ?? 0], colour: "class-2", lift },
    ]),
  ];
}

function trials({ rows, main, interaction, needed: [few, many], cost }: Power): Layer[] {
  const curves = [
    rule("y", ENOUGH_POWER, { dashed: true, opacity: 0.5 }),
    line(rows, main, { width: 2.5 }),
    line(rows, interaction, { colour: "accent-data", width: 2.5 }),
    labels([{ text: "main effect", at: [few / 7, 0.6], colour: "ink" }]),
    labels([{ text: "interaction", at: [2.5 * (many ?? 1e4), 0.2], colour: "accent-data" }]),
  ];
  if (many === null || cost === null) return curves;
  const ends = { x: Float64Array.of(few, many), y: Float64Array.of(ENOUGH_POWER, ENOUGH_POWER) };
  const text = `${shortNumber(cost)}× the rows`;
  return [
    ...curves,
    line(ends.x, ends.y, { colour: "accent-data", width: 6, opacity: 0.35 }),
    points(ends, { colour: "ink", size: 1.3 }),
    labels([{ text, at: [5 * many, ENOUGH_POWER], colour: "accent-data", lift: -11 }]),
  ];
}

function describe({ unexplained, power }: InteractionsView, { depth }: { depth: number }): string {
  const curves =
    depth === 1
      ? "Two curves tell everything about stumps."
      : `The curves miss ${percent(unexplained)} of the variance in what depth ${depth} predicts.`;
  if (power.cost === null)
    return `${curves} The truth has no interaction, so any that a model finds is noise.`;
  const times = power.cost === 1 ? "" : `${shortNumber(power.cost)} times `;
  return `${curves} The true interaction takes ${times}as many rows to find as a main effect.`;
}

defineFigure("interactions", {
  title: "What one curve per feature can tell",
  controls: {
    depth: slider("Depth", { min: 1, max: 3, initial: 2 }),
    strength: slider("Interaction ÷ main effect", {
      min: 0,
      max: 2,
      step: 0.05,
      initial: 1,
      format: decimals(2),
    }),
    seed: seed(1, "New rows"),
    water: unseen(slider("Marked level of water", { min: 0, max: LEVELS - 1, initial: 10 })),
  },
  query: ({ depth, strength, seed }) => ({ interactions: { depth, strength, seed } }),
  mount(stage, figure) {
    const model = field("The booster’s predicted crop, by sun and water");
    const curves = field("The sum of its two partial dependence curves");
    const rest = field("What that sum misses");
    const sun = chart({
      label: "The predicted crop against sun, at each level of water and on average",
      aspect: 2.3,
      x: { name: "Sun", domain: [0, 1], format: percent, ticks: [0, 0.5, 1] },
      y: { name: "Crop", domain: [-1.7, 1.7], ticks: [-1, 0, 1] },
    });
    const power = chart({
      label: "The share of trials that find each effect, against their number of rows",
      aspect: 2.3,
      x: { name: "Rows in a trial", domain: [4, 8e4], log: true },
      y: { name: "Found", domain: [0, 1.06], format: percent, ticks: [0, 0.4, ENOUGH_POWER] },
    });
    const handle = new Handle(model, {
      label: "Level of water to mark",
      along: "y",
      step: 1 / LEVELS,
      describe: ([, level]) => percent(level),
      onMove: ([, level]) => figure.set({ water: Math.floor(level * LEVELS) }),
    });
    stage.classList.add("interactions-stage");
    stage.append(
      equation({
        "The booster": model,
        "Its two curves": curves,
        [`The rest, ×${MAGNIFIED}`]: rest,
      }),
      pane("A curve for each level of water, and their mean", sun.element),
      pane("How often 1,000 simulated trials find each effect", power.element),
    );
    return (view, { water }) => {
      model.draw([tiles(view.model, view.levels.length)]);
      curves.draw([tiles(view.curves, view.levels.length)]);
      rest.draw([tiles(view.rest, view.levels.length, MAGNIFIED)]);
      power.draw(trials(view.power));
      handle.moveTo([0, view.levels[water] ?? 0]);
      sun.draw(slices(view, water));
    };
  },
  readouts: {
    unexplained: {
      label: "Missed by the curves",
      value: (view) => view.unexplained,
      format: percent,
    },
  },
  describe,
  challenges: {
    sixteen: {
      goal: "Find the interaction that needs exactly 16 times the rows.",
      met: ({ power }) => power.cost === 16,
    },
  },
});
