import { chart, line } from "../../draw/chart.ts";
import { type Colour, classColour, token } from "../../draw/colour.ts";
import { shareAxis } from "../../draw/cutoff-curves.ts";
import { Legend } from "../../draw/legend.ts";
import type { Layer } from "../../draw/plot.ts";
import { shortNumber } from "../../draw/text.ts";
import type { DependenceView } from "../../engine/generated/DependenceView.ts";
import { counted, percent } from "../../figure/index.ts";
import { panel } from "../panel.ts";
import { toolbar } from "../parts.ts";
import { featureIn, featureOf, rankFeatures } from "../subject.ts";
import { around, axisOf, BLANK } from "./axes.ts";
import { type Bar, Bars } from "./bars.ts";
import { featureMenu, place } from "./fields.ts";
import { valueText } from "./words.ts";

const MOST_CLASSES = 8;

/** A curve for the number, or for each of the classes that reach highest. */
function curvesOf({ classes, means }: DependenceView) {
  const all = (classes.length > 0 ? classes : [""]).map((name, at) => {
    const colour: Colour = classes.length > 0 ? classColour(at) : "accent-data";
    return { name, colour, heights: means.map((outputs) => outputs[at] ?? 0) };
  });
  if (all.length <= MOST_CLASSES) return all;
  all.sort((a, b) => Math.max(...b.heights) - Math.max(...a.heights));
  return all.slice(0, MOST_CLASSES).map((curve, at) => ({ ...curve, colour: classColour(at) }));
}

/** The number, or the likeliest class, at one place on the grid. */
function summary({ classes, means }: DependenceView, at: number): string {
  const outputs = means[at] ?? [];
  const top = Math.max(...outputs);
  return classes.length > 0 ? `${classes[outputs.indexOf(top)]} ${percent(top)}` : shortNumber(top);
}

const rug =
  (values: Float64Array): Layer =>
  ({ context, x, top, height }) => {
    Object.assign(context, { fillStyle: token("ink"), globalAlpha: 0.3 });
    for (const value of values) context.fillRect(x(value), top + height - 6, 1, 6);
  };

export const dependence = panel("dependence", {
  place: "explain",
  title: "Which way does a feature push?",
  controls: { varied: place("Feature") },
  async run(job, input) {
    const { setup, values } = input;
    const feature =
      featureIn(input, values.varied) ?? (await rankFeatures(job, setup)).ranked[0] ?? 0;
    return { feature, ...(await job.ask({ dependence: { setup, feature } })) };
  },
  mount(stage, handle) {
    const label = "The mean prediction at each value of the feature";
    const menu = featureMenu("Feature", "varied", (varied) => handle.set({ varied }));
    const plot = chart({ label, aspect: 1.7, x: BLANK, y: BLANK });
    const [bars, legend] = [new Bars(label), new Legend()];
    stage.append(toolbar(menu.element), plot.element, bars.element, legend.element);
    return (view, input) => {
      const [column, curves] = [featureOf(input, view.feature), curvesOf(view)];
      const shares = view.classes.length > 0;
      const y = shares
        ? shareAxis("Mean probability")
        : {
            name: "Mean prediction",
            domain: around(view.means.flat()),
          };
      menu.show(input, view.feature);
      legend.draw(shares ? curves.map(({ name, colour }) => ({ name, colour, mark: "line" })) : []);
      legend.element.hidden = !shares;
      const known = view.grid.filter((value) => !Number.isNaN(value));
      plot.element.hidden = column.kind === "categorical" || known.length < 2;
      bars.element.hidden = !plot.element.hidden;
      if (!plot.element.hidden) {
        const lines = curves.map(({ heights, colour }) => line(known, heights, { colour }));
        return plot.draw([rug(view.seen), ...lines], { x: axisOf(column, around([...known])), y });
      }
      const levels = Array.from(view.grid, (level, at): Bar => {
        let end = 0;
        const spans = curves.map(({ heights, colour }) => {
          const start = end;
          end += heights[at] ?? 0;
          return { over: [start, end] as const, colour };
        });
        return { label: valueText(column, level), text: summary(view, at), spans };
      });
      bars.draw(levels, y);
    };
  },
  describe(view, input) {
    const { name, levels } = featureOf(input, view.feature);
    const gap = view.grid.findIndex(Number.isNaN);
    const listed = view.grid.length - Number(gap >= 0);
    const cut =
      levels && levels.length > listed ? ` The ${listed} commonest categories are shown.` : "";
    const lacking = gap >= 0 && !levels ? ` Where it is missing: ${summary(view, gap)}.` : "";
    return `Partial dependence: the mean prediction for ${counted(view.seen.length, "training row")} with ${name} set to each value.${cut}${lacking} It shows what the model does, not what causes what.`;
  },
});
