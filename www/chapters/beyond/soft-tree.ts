import { painted } from "../../draw/picture.ts";
import { plane } from "../../draw/plane.ts";
import { points } from "../../draw/points.ts";
import {
  counted,
  dataset,
  decimals,
  defineFigure,
  pane,
  seed,
  slider,
} from "../../figure/index.ts";
import { orangeKey } from "../orange-key.ts";
import { cutLine, faceOf, probeControls, probeHandle, probeOf, wholePercent } from "./probe.ts";
import { Sketch } from "./sketch.ts";
import { temperature } from "./switches.ts";
import "./stages.css";

const [weight, loss] = [decimals(2), decimals(3)];
/** A smaller share would be written as 0.00. */
const FAINTEST = 0.005;

defineFigure("soft-tree", {
  title: "Every leaf has a say",
  controls: {
    dataset: dataset("moons"),
    temperature: temperature({ min: 0, max: 1, initial: 0.25 }),
    steps: slider("Steps of descent", { min: 0, max: 60, initial: 0 }),
    ...probeControls,
    seed: seed(),
  },
  buttons: { train: { label: "Train", plays: "steps", pause: 40 } },
  // Other data or another temperature is another run, which starts from the greedy tree.
  adjust: (changes) =>
    ["dataset", "seed", "temperature"].some((name) => name in changes) ? { steps: 0 } : {},
  disabled: ({ temperature }) => ({ steps: temperature === 0, train: temperature === 0 }),
  query: (values) => ({
    softTree: {
      shape: values.dataset,
      seed: values.seed,
      depth: 3,
      temperature: values.temperature,
      steps: values.steps,
      probe: probeOf(values),
    },
  }),
  mount(stage, figure) {
    const map = plane({ label: "The soft tree’s forecasts, and the middle of each gate" });
    const probe = probeHandle(map, figure);
    const key = orangeKey();
    const sketch = new Sketch("The tree, with each branch as wide as the ring’s share in it", 22);
    stage.classList.add("plane-first", "probe-stage");
    stage.append(
      pane("Drag the ring. Faint lines show where the gates began.", map.element, key.element),
      pane("In a leaf: probability of orange. Below: the ring’s weight.", sketch.element),
    );
    return (view, values) => {
      const { picture, reach } = view;
      const begun = view.firstCuts.map((cut) => cutLine(cut, { width: 1, opacity: 0.3 }));
      map.draw([...painted(picture), ...begun, points(view.points, { size: 0.8 })]);
      probe.moveTo(probeOf(values));
      sketch.draw(
        picture.tree.nodes.map((node, at) => {
          const [flow = 0, gate = 0] = [reach[at], view.gates[at]];
          const branch = flow >= FAINTEST ? weight(gate) : undefined;
          const note = node.question ? undefined : weight(flow);
          return { ...faceOf(node), flow, branch, note };
        }),
      );
    };
  },
  readouts: {
    "train-loss": { label: "Training log loss", value: (view) => view.trainLoss, format: loss },
    forecast: { label: "Orange at the ring", value: (view) => view.forecast, format: wholePercent },
  },
  describe({ picture: { tree }, reach, trainLoss, firstLoss }, { temperature, steps }) {
    if (temperature === 0) {
      return "At τ = 0 the ring takes one path. A tiny move of a cut changes nothing, so descent has no slope to follow.";
    }
    const heard = tree.nodes.filter(
      (node, at) => !node.question && +weight(reach[at] ?? 0) >= 0.05,
    );
    const [before, after, taken] = [loss(firstLoss), loss(trainLoss), counted(steps, "step")];
    const descent =
      before === after
        ? `After ${taken} the log loss is still ${after}.`
        : `Descent took the log loss from ${before} to ${after} in ${taken}.`;
    const training =
      steps === 0 ? "The gates are still where the greedy search put them." : descent;
    return `The ring has a weight of 0.05 or more in ${counted(heard.length, "leaf", "leaves")}. ${training}`;
  },
  challenges: {
    undecided: {
      goal: "Spread the ring so thin that no leaf has more than 0.25 of it.",
      met: ({ picture: { tree }, reach }) =>
        tree.nodes.every((node, at) => node.question || +weight(reach[at] ?? 0) <= 0.25),
    },
  },
});
