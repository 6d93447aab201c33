/** The one layout of the five scenarios: the process, the errors, the fits and the readable model. */

import { html } from "../../draw/dom.ts";
import { Legend, type LegendEntry } from "../../draw/legend.ts";
import type { Layer } from "../../draw/plot.ts";
import { shortNumber } from "../../draw/text.ts";
import type { Misfit } from "../../engine/generated/Misfit.ts";
import type { ScenarioQuery } from "../../engine/generated/ScenarioQuery.ts";
import type { ScenarioView } from "../../engine/generated/ScenarioView.ts";
import type { Controls } from "../../figure/controls/control.ts";
import type { Challenge, Readout } from "../../figure/declaration.ts";
import type { FigureHandle } from "../../figure/index.ts";
import { defineFigure, ladder, pane, seed, toggle, unseen } from "../../figure/index.ts";
import { byDepth, type Entry, errorChart, type Measure } from "./errors.ts";
import { fitPlots } from "./fits.ts";
import { type Reading, readableTable } from "./readable.ts";
import { finding, PENDING, tally } from "./verdicts.ts";
import "./scenario.css";

const SEEDS = 10;
/** A lower floor is as good as zero, for which a log axis has no place. */
const LOWEST_FLOOR = 0.1;
const ROWS = [200, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 50_000];

interface Sampling {
  rows: number;
  seed: number;
  spread: boolean;
}

interface Scenario<Own, V = Own & Sampling> {
  title: string;
  /** Who designed the experiment. */
  source: string;
  controls: Controls<Own>;
  rows: number;
  misfit(values: V): Misfit;
  /** How the data are made, in one line. A power is written `2^{x}`. */
  process(values: V): string;
  measure: Measure & { short: string };
  /** Whether the repair is too slow to be part of the first picture. */
  slow?(values: V): boolean;
  reading(view: ScenarioView, values: V): Reading;
  /** What follows the verdict on the depths, once the repair is known. */
  remark(view: ScenarioView, repair: number, values: V): string;
  /** Figures from elsewhere, drawn among the errors. */
  quoted?: { key: LegendEntry; layers(values: V): Layer[] };
  sweep?(figure: FigureHandle<NoInfer<V>>): {
    element: Element;
    draw(view: ScenarioView, values: NoInfer<V>): void;
  };
  readouts?: Record<string, Readout<ScenarioView, V>>;
  challenges: Record<string, Challenge<ScenarioView, V>>;
}

/** The error of the booster of this depth. */
export const errorAt = ({ trees }: ScenarioView, depth: number): number =>
  trees[depth - 1]?.error ?? Number.NaN;

const withPowers = (text: string) =>
  text.split(/\^\{(.*?)\}/).map((piece, at) => (at % 2 ? html("sup", {}, piece) : piece));

const shown = (floor = 0) => floor >= LOWEST_FLOOR;

function entriesOf({ trees, repair, floors, spread }: ScenarioView): Entry[] {
  const repaired = { name: "Repair", error: repair?.error ?? Number.NaN, repair: true };
  return [...byDepth(trees.map(({ error }) => error)), repaired].map((entry, at) => ({
    ...entry,
    floor: shown(floors[at]) ? floors[at] : undefined,
    spread: spread.map((errors) => errors[at] ?? Number.NaN),
  }));
}

function keyOf({ floors, spread }: ScenarioView): LegendEntry[] {
  const floor: LegendEntry = { name: "Floor of that depth", colour: "ink", mark: "dashed" };
  const seeds: LegendEntry = { name: "One of ten seeds", colour: "ink-soft", mark: 0, size: 0.6 };
  return [...(floors.some(shown) ? [floor] : []), ...(spread.length > 0 ? [seeds] : [])];
}

export function defineScenario<Own>(name: string, scenario: Scenario<Own>): void {
  type V = Own & Sampling;
  const { measure, quoted } = scenario;
  const format = measure.format ?? shortNumber;
  const sampling: Controls<Sampling> = {
    rows: ladder("Rows", { steps: ROWS, initial: scenario.rows }),
    seed: seed(1, "New rows"),
    spread: unseen(toggle("Ten seeds", false)),
  };
  const ask = (values: V, work: Omit<ScenarioQuery, "scenario">) => {
    const { rows, seed } = values;
    return { scenario: { scenario: { misfit: scenario.misfit(values), rows, seed }, ...work } };
  };
  const depthReadout = (depth: number) => ({
    label: depth === 1 ? `${measure.short}, depth 1` : `Depth ${depth}`,
    value: (view: ScenarioView) => errorAt(view, depth),
    format,
  });

  defineFigure<V, { scenario: ScenarioQuery }>(name, {
    title: scenario.title,
    controls: { ...scenario.controls, ...sampling } as Controls<V>,
    buttons: {
      "ten-seeds": { label: "Run ten seeds", press: (values) => ({ ...values, spread: true }) },
    },
    // Any other change ends the long run.
    adjust: () => ({ spread: false }) as Partial<V>,
    query: (values) => ask(values, { repair: !scenario.slow?.(values), rates: 0, seeds: 0 }),
    followUp({ repair, rates, sweep, spread }, values) {
      const done = { repair: true, rates: sweep.length, seeds: spread.length };
      if (!repair) return ask(values, done);
      if (values.spread && done.seeds < SEEDS)
        return ask(values, { ...done, seeds: done.seeds + 1 });
      const sweeping = scenario.sweep && done.rates < rates.length;
      return sweeping ? ask(values, { ...done, rates: done.rates + 1 }) : undefined;
    },
    mount(stage, figure) {
      const process = html("span");
      const errors = errorChart("The error of each depth, and of the repair");
      const key = new Legend();
      const sweep = scenario.sweep?.(figure);
      const fits = fitPlots();
      const table = readableTable();
      stage.classList.add("scenario-stage");
      stage.append(
        html("p", { class: "process" }, html("b", { class: "source" }, scenario.source), process),
        html(
          "div",
          { class: "scenario-errors" },
          pane("How far each model misses", errors.element, key.element),
          sweep?.element ?? "",
        ),
        html("div", { class: "scenario-models" }, fits.element, table.element),
      );
      return (view, values) => {
        const quotes = quoted?.layers(values) ?? [];
        process.replaceChildren(...withPowers(scenario.process(values)));
        errors.draw(entriesOf(view), measure, quotes);
        key.draw([...(quoted && quotes.length > 0 ? [quoted.key] : []), ...keyOf(view)]);
        sweep?.draw(view, values);
        fits.draw(view);
        table.draw(scenario.reading(view, values));
      };
    },
    readouts: {
      d1: depthReadout(1),
      d2: depthReadout(2),
      d3: depthReadout(3),
      repair: { label: "Repair", value: ({ repair }) => repair?.error ?? PENDING, format },
      ...scenario.readouts,
    },
    describe(view, values) {
      const { trees, repair, spread } = view;
      if (spread.length > 0) return tally(spread);
      const remark = repair ? scenario.remark(view, repair.error, values) : "Fitting the repair…";
      return `${finding(trees.map(({ error }) => error))} ${remark}`;
    },
    challenges: scenario.challenges,
  });
}
