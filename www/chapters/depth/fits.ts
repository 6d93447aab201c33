/** Four small plots of predicted against true means. A perfect model lies on the diagonal. */

import type { Pair } from "../../draw/axes.ts";
import { line } from "../../draw/chart.ts";
import { html } from "../../draw/dom.ts";
import { Plot } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { shortNumber } from "../../draw/text.ts";
import type { Attempt } from "../../engine/generated/Attempt.ts";
import type { ScenarioView } from "../../engine/generated/ScenarioView.ts";
import { decimals } from "../../figure/index.ts";
import { BLANK } from "./errors.ts";
import { PENDING } from "./verdicts.ts";

const mae = decimals(2);

function fitPlot(name: string, colour: "ink" | "accent-data") {
  const label = `${name}: predicted against true means`;
  const plot = new Plot({ label, bare: true, x: BLANK, y: BLANK });
  const score = html("span");
  const draw = (attempt: Attempt | null | undefined, domain: Pair, log: boolean) => {
    const cells = attempt ? [{ x: attempt.truth, y: attempt.predicted }] : [];
    const look = (count: number) => (count > 100 ? { size: 1.5, opacity: 0.6 } : { size: 2.6 });
    const axis = { name: "", domain, log };
    plot.draw(
      [
        line(domain, domain, { colour: "ink-soft", width: 1, opacity: 0.5 }),
        ...cells.map((cell) => points(cell, { colour, ...look(cell.x.length) })),
      ],
      { x: axis, y: axis },
    );
    score.textContent = `test MAE ${attempt ? mae(attempt.mae) : PENDING}`;
  };
  return { element: html("div", {}, plot.element, html("b", {}, name), score), draw };
}

export function fitPlots() {
  const depths = [1, 2, 3].map((depth) => fitPlot(`Depth ${depth}`, "ink"));
  const plots = [...depths, fitPlot("Repair", "accent-data")];
  const heading = html("p", { class: "pane-heading" });
  const row = html("div", { class: "fits" }, ...plots.map((plot) => plot.element));
  const element = html("div", { class: "pane" }, heading, row);

  const draw = ({ trees, repair, floors }: ScenarioView) => {
    const attempts = [...trees, repair];
    const truths = attempts.flatMap((attempt) => [...(attempt?.truth ?? [])]);
    const [low, high] = [Math.min(...truths), Math.max(...truths)];
    // Where there are floors the errors are in proportion, and so is the scale.
    const log = floors.length > 0;
    const margin = 0.2 * (high - low);
    const domain: Pair = log ? [low / 2.5, high * 2.5] : [low - margin, high + margin];
    heading.textContent = `Predicted (↑) against true (→) means, ${shortNumber(low)} to ${shortNumber(high)}${log ? ", log scale" : ""}`;
    for (const [at, plot] of plots.entries()) plot.draw(attempts[at], domain, log);
  };
  return { element, draw };
}
