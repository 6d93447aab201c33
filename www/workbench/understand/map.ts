import type { Pair } from "../../draw/axes.ts";
import { rule } from "../../draw/chart.ts";
import { amountRamp, classColour, css, tint, token } from "../../draw/colour.ts";
import { ColourBar, classEntries, Legend } from "../../draw/legend.ts";
import { type Layer, Plot } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { clamp } from "../../draw/spread.ts";
import { context2d, shortNumber, write } from "../../draw/text.ts";
import { Tooltip } from "../../draw/tooltip.ts";
import type { FeatureMapView } from "../../engine/generated/FeatureMapView.ts";
import { plain } from "../../figure/index.ts";
import { panel } from "../panel.ts";
import { toolbar } from "../parts.ts";
import { featureIn, featureOf, rankFeatures, targetOf } from "../subject.ts";
import { axisOf, BLANK } from "./axes.ts";
import { featureMenu, place } from "./fields.ts";
import { explain, isWithin, onLight, point, ROOT, relight } from "./link.ts";
import { answerText, someOf } from "./words.ts";

/** Pixels within which a pointer is on a point. */
const REACH = 14;
const MOST_CLASSES_NAMED = 16;

function background({ size, winners, strengths, classes }: FeatureMapView): Layer {
  const picture = Object.assign(document.createElement("canvas"), { width: size, height: size });
  let paper = "";
  return ({ context, left, top, width, height }) => {
    if (paper !== token("paper")) {
      paper = token("paper");
      const image = new ImageData(size, size);
      strengths.forEach((strength, pixel) => {
        const [amount, hue] = [strength / 255, classColour(winners[pixel] ?? 0)];
        const colour = classes.length > 0 ? tint(hue, 0.8 * amount) : amountRamp(amount);
        image.data.set([...colour, 255], 4 * pixel);
      });
      context2d(picture).putImageData(image, 0, 0);
    }
    context.imageSmoothingEnabled = false;
    context.drawImage(picture, left, top, width, height);
  };
}

/** The points below a node, or the others, faintly. */
function dots(view: FeatureMapView, lit: string, inside: boolean): Layer {
  const { axes, targets, keys, range } = view;
  const [x, y, opacity] = [axes[0].at, axes[1].at, inside ? 1 : 0.15];
  const usual = targets.length > 600 ? 0.65 : 0.9;
  const size = (at: number) => (isWithin(keys[at] ?? ROOT, lit) === inside ? usual : 0);
  if (view.classes.length > 0) {
    // Colours and shapes come round together after 56 classes.
    return points({ x, y, label: Uint8Array.from(targets, (at) => at % 56) }, { size, opacity });
  }
  return ({ context, ...stage }) => {
    Object.assign(context, {
      globalAlpha: opacity,
      strokeStyle: token("ink"),
      lineWidth: 0.6,
    });
    targets.forEach((target, at) => {
      if (size(at) === 0) return;
      const amount = (target - range[0]) / (range[1] - range[0] || 1);
      context.fillStyle = css(amountRamp(clamp(amount, 0, 1)));
      context.beginPath();
      context.arc(stage.x(x[at] ?? 0), stage.y(y[at] ?? 0), 4 * usual, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    });
  };
}

function gapStrips({ axes: [across, up] }: FeatureMapView): Layer {
  return (stage) => {
    const { context, left, top, width, height } = stage;
    const style = { halo: true, align: "left" } as const;
    if (across.gapsEnd !== null) write(context, "missing", [left + 2, top + 9], style);
    if (up.gapsEnd !== null)
      write(context, "missing", [left + width - 50, top + height - 9], style);
    if (across.gapsEnd !== null) rule("x", across.gapsEnd, { dashed: true })(stage);
    if (up.gapsEnd !== null) rule("y", up.gapsEnd, { dashed: true })(stage);
  };
}

function pointNear({ stage }: Plot, { axes }: FeatureMapView, [x, y]: Pair): number | undefined {
  if (!stage) return undefined;
  let [nearest, least] = [undefined as number | undefined, REACH];
  axes[0].at.forEach((across, at) => {
    const distance = Math.hypot(
      stage.x(across) - stage.x(x),
      stage.y(axes[1].at[at] ?? 0) - stage.y(y),
    );
    if (distance < least) [nearest, least] = [at, distance];
  });
  return nearest;
}

export const map = panel("map", {
  place: "explore",
  title: "A map of two features",
  controls: { across: place("Across"), up: place("Up") },
  async run(job, input) {
    const { setup, values } = input;
    const { ranked } = await rankFeatures(job, setup);
    const other = (taken?: number) => ranked.find((feature) => feature !== taken) ?? 0;
    const across = featureIn(input, values.across) ?? other(featureIn(input, values.up));
    const features: [number, number] = [across, featureIn(input, values.up) ?? other(across)];
    return { features, ...(await job.ask({ featureMap: { setup, features } })) };
  },
  mount(stage, handle) {
    const across = featureMenu("Across", "across", (across) => handle.set({ across }));
    const up = featureMenu("Up", "up", (up) => handle.set({ up }));
    const label = "Training rows over the model’s mean prediction";
    const plot = new Plot({ label, aspect: 1.25, x: BLANK, y: BLANK });
    const [legend, ramp] = [new Legend(), new ColourBar("Target", amountRamp, [])];
    const tooltip = new Tooltip(plot.element);
    stage.append(toolbar(across.element, up.element), plot.element, legend.element, ramp.element);

    let [shown, target] = [undefined as FeatureMapView | undefined, ""];
    let [lit, under, pressed]: [string?, (number | undefined)?, (number | undefined)?] = [];
    onLight((key) => {
      if (!shown || key === lit) return;
      lit = key;
      plot.overlay([dots(shown, key, false), dots(shown, key, true), gapStrips(shown)]);
    });
    // A first touch only points, as in the diagram.
    plot.element.addEventListener("pointerdown", () => {
      pressed = under;
    });
    plot.onPoint((where) => {
      const at = where && shown && pointNear(plot, shown, where);
      under = shown?.places[at ?? -1];
      point(shown?.keys[at ?? -1]);
      if (!where || !shown || !plot.stage || under === undefined) return tooltip.hide();
      const truth = `${target}: ${answerText(shown.classes, shown.targets[at ?? 0] ?? 0)}`;
      const lines = [`Row ${plain(under + 1)}`, truth, "Choose it to see why"];
      tooltip.show([plot.stage.x(where[0]), plot.stage.y(where[1])], lines);
    });
    plot.element.addEventListener("click", () => {
      if (under !== undefined && under === pressed) explain(under);
    });

    return (view, input) => {
      [shown, target, lit] = [view, targetOf(input).name, ""];
      const axis = (side: 0 | 1) => {
        const { domain, gapsEnd } = view.axes[side];
        return axisOf(featureOf(input, view.features[side]), domain, gapsEnd ?? domain[0]);
      };
      across.show(input, view.features[0]);
      up.show(input, view.features[1]);
      plot.draw([background(view)], { x: axis(0), y: axis(1) });
      legend.draw(classEntries(view.classes.slice(0, MOST_CLASSES_NAMED)));
      ramp.element.hidden = view.classes.length > 0;
      legend.element.hidden = !ramp.element.hidden;
      ramp.draw(view.range.map((end, side) => `${side ? "≥" : "≤"} ${shortNumber(end)}`));
      relight();
    };
  },
  describe({ places, rows, backgroundRows }) {
    const averaged = `, averaged over the other features of ${backgroundRows} rows`;
    const dots = someOf(places.length, rows, "training rows");
    return `The dots are ${dots}, spread a little where they share a value. Behind them is the prediction${backgroundRows > 1 ? averaged : ""}.`;
  },
});
