import { amountRamp } from "../../draw/colour.ts";
import { ColourBar } from "../../draw/legend.ts";
import { painted } from "../../draw/picture.ts";
import { plane } from "../../draw/plane.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import type { Problem } from "../../engine/generated/Problem.ts";
import {
  choice,
  decimals,
  defineFigure,
  pane,
  percent,
  seed,
  slider,
  toggle,
  unseen,
} from "../../figure/index.ts";
import { orangeKey } from "../orange-key.ts";
import { verdict } from "./builder-verdict.ts";
import { linkAnyTree } from "./link-any-tree.ts";
import { cloud, isNumeric, problem } from "./problems.ts";
import {
  architectureOf,
  CART,
  capitalised,
  nameOf,
  type Settings,
  SWITCHES,
  type Switch,
  settingsOf,
  switchControls,
  TEMPERATURE,
  TRAITS,
  temperature,
} from "./switches.ts";
import "./builder.css";

interface Values extends Settings {
  seed: number;
  dataset: Problem;
  depth: number;
  temperature: number;
  refine: boolean;
  flipped: Switch | "none";
}

const refinable = ({ split, routing }: Settings) => split === "oblique" || routing === "soft";
const tenths = decimals(1);

function ask(values: Values, refine: boolean) {
  const { dataset: problem, depth, temperature, flipped, seed } = values;
  const architecture = architectureOf(values);
  const trait = flipped === "none" ? undefined : TRAITS[flipped];
  const rival = trait ? { ...architecture, [trait]: !architecture[trait] } : CART;
  return { builder: { problem, architecture, rival, depth, temperature, refine, seed } };
}

/** Scrolls to the builder and gives it these settings. */
export let openInBuilder: ((settings: Omit<Values, "flipped">) => void) | undefined;

defineFigure("builder", {
  title: "Build your own tree",
  controls: {
    ...switchControls,
    dataset: problem("diagonal"),
    seed: seed(),
    depth: slider("Depth", { min: 1, max: 4, initial: 2 }),
    temperature: temperature({ min: 0.05, max: 1, initial: TEMPERATURE }),
    refine: toggle("Refine", true),
    flipped: unseen(
      choice("Last switch", { none: "", split: "", routing: "", rules: "", leaf: "" }, "none"),
    ),
  },
  buttons: { cart: { label: "Back to CART", press: () => settingsOf(CART) } },
  adjust(changes) {
    const [only, ...others] = Object.keys(changes);
    const flipped = SWITCHES.find((name) => name === only && others.length === 0);
    return { flipped: flipped ?? ("none" as const) };
  },
  disabled: (values) => ({ temperature: values.routing === "hard", refine: !refinable(values) }),
  // A tree with nothing to refine is final at once, and its rival was on screen a moment ago.
  query: (values) => ask(values, values.refine && !refinable(values)),
  followUp: ({ refined }, values) => (values.refine && !refined ? ask(values, true) : undefined),
  followUpDelay: 120,
  mount(stage, figure) {
    const map = plane({ label: "The training points, over what the tree predicts" });
    const diagram = new TreeDiagram({ label: "The tree", format: tenths });
    const drawTree = linkAnyTree(diagram, map);
    const shares = orangeKey();
    const amounts = new ColourBar("Predicted number", amountRamp, []);
    amounts.element.hidden = true;
    const panes = [
      pane("What it predicts", map.element, shares.element, amounts.element),
      pane("CART", diagram.element),
    ] as const;
    const heading = panes[1].firstElementChild;
    stage.classList.add("plane-first");
    stage.append(...panes);
    openInBuilder = (settings) => {
      figure.set({ ...settings, flipped: "none" });
      const host = stage.parentElement;
      host?.querySelector<HTMLElement>("input:checked")?.focus({ preventScroll: true });
      host?.scrollIntoView({ block: "center" });
    };
    return (view, values) => {
      const { tree } = view.picture;
      drawTree(tree, view.reach);
      map.draw([...painted(view.picture), cloud(view.cloud, tree)]);
      [shares.element.hidden, amounts.element.hidden] = [!!tree.range, !tree.range];
      amounts.draw(tree.range?.map(tenths) ?? []);
      const hint = tree.soft ? ". Drag the ring." : "";
      heading?.replaceChildren(capitalised(nameOf(architectureOf(values))) + hint);
    };
  },
  readouts: {
    "rule-count": { label: "Rules", value: ({ measures }) => measures.rules },
    parameters: { label: "Parameters", value: ({ measures }) => measures.parameters },
    evaluations: { label: "Questions per row", value: ({ measures }) => measures.evaluations },
    "test-accuracy": {
      label: "Test accuracy",
      value: ({ measures }, { dataset }) => (isNumeric(dataset) ? null : measures.score),
      format: percent,
    },
    "test-rmse": {
      label: "Test RMSE",
      value: ({ measures }, { dataset }) => (isNumeric(dataset) ? measures.score : null),
      format: decimals(2),
    },
  },
  describe: verdict,
  challenges: {
    "one-rule": {
      goal: "On the regimes, get the RMSE under 0.6 with a single rule.",
      met: ({ measures }, { dataset }) =>
        dataset === "regimes" && measures.rules === 1 && measures.score < 0.6,
    },
    spiral: {
      goal: "Reach 95% on the spiral with at most three rules.",
      met: ({ measures }, { dataset }) =>
        dataset === "spiral" && measures.rules <= 3 && measures.score >= 0.95,
    },
  },
});
