/** The controls that decide the model. */

import { architectureOf, switchControls } from "../chapters/beyond/switches.ts";
import type { HandEdit } from "../engine/generated/HandEdit.ts";
import type { Controls } from "../figure/controls/control.ts";
import type { Switches } from "../figure/declaration.ts";
import { choice, ladder, menu, percent, seed, slider, toggle } from "../figure/index.ts";
import { columnMenu, tableList } from "./controls.ts";
import { featureList, type Roles } from "./data/features.ts";
import { flawOf, predictsCounts, usualTarget, usualTask } from "./data/profile.ts";
import { ofTable, type State, store, valuesOf } from "./store.ts";
import { type Column, placeOf } from "./table.ts";

export const COUNT_MODELS = { glm: "Poisson GLM", multiresp: "Multiresp", mixture: "Mixed GLM" };
const MODELS = { tree: "Tree", forest: "Forest", boost: "Booster", ...COUNT_MODELS };
const TASKS = { classification: "A class", regression: "A number" };
const SIZES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

/** Changes to a single tree. Any change to the model's settings drops them. */
export const handEdits = tableList<HandEdit>(
  "Changes by hand",
  (edit) => typeof edit === "object" && edit !== null && "path" in edit && "choice" in edit,
);

const taskChoice = choice("As", TASKS, "classification");
const shownAs = (name: "target" | "by") => (): string => chosen(store.state)[name];
const orders = ({ kind }: Column) => kind !== "categorical";

export const BASIC = {
  target: columnMenu("Predict", shownAs("target")),
  // Either task may be the usual one, so the value is none until the reader chooses.
  task: ofTable({ ...taskChoice, initial: "" as keyof typeof TASKS }),
  features: featureList((): Roles => roles(store.state)),
  model: menu("Model", MODELS, "tree"),
  leaves: slider("Most leaves", { min: 2, max: 64, initial: 10 }),
  prune: toggle("Prune by cross-validation", true),
  depth: slider("Depth", { min: 1, max: 10, initial: 3 }),
  trees: ladder("Trees", { steps: SIZES, initial: 100 }),
  rounds: ladder("Rounds", { steps: SIZES, initial: 100 }),
  rate: ladder("Learning rate", { steps: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1], initial: 0.1 }),
  order: slider("Interaction order", { min: 1, max: 3, initial: 1 }),
};

export const TESTING = {
  holdout: choice("Hold out", { random: "At random", group: "Groups", time: "Latest" }, "random"),
  by: columnMenu(
    "By the column",
    shownAs("by"),
    (column) => store.state.settings.holdout !== "time" || orders(column),
  ),
  "test-share": slider("Share of rows", {
    ...{ min: 0.05, max: 0.5, step: 0.05 },
    ...{ initial: 0.25, format: percent },
  }),
  seed: seed(1, "Draw again"),
};

export const SETTINGS = { ...BASIC, ...switchControls, ...TESTING, edits: handEdits };
export type Choices = typeof SETTINGS extends Controls<infer V> ? V : never;

/** The settings in force: the reader's where they suit the table, and elsewhere the usual ones. */
export function chosen({ table, settings }: State): Choices {
  const values = valuesOf(SETTINGS, settings);
  const { columns } = table;
  const target = values.target ? placeOf(table, values.target) : usualTarget(table);
  const free = values.task && columns[target]?.kind !== "categorical";
  const task = free ? values.task : usualTask(table, target);
  const counts = predictsCounts(table, target, task);

  const timed = values.holdout === "time";
  const able = columns.filter((column) => !timed || orders(column));
  const others = able.filter((column) => column !== columns[target]);
  const by =
    able.find(({ name }) => name === values.by) ??
    others.find(({ kind }) => kind === (timed ? "date" : "categorical")) ??
    others[0];
  return {
    ...values,
    target: columns[target]?.name ?? "",
    task,
    model: counts || !(values.model in COUNT_MODELS) ? values.model : "tree",
    holdout: by ? values.holdout : "random",
    by: by?.name ?? "",
  };
}

export function roles(state: State): Roles {
  const [{ target, holdout, by }, { table }] = [chosen(state), state];
  const reasons = table.columns.map(({ name }, place) =>
    holdout === "group" && name === by ? "the groups" : flawOf(table, place),
  );
  return { table, target: placeOf(table, target), reasons };
}

const isCart = (choices: Choices) => !Object.values(architectureOf(choices)).includes(true);

/** The controls that mean nothing beside these choices. */
export function idleControls(choices: Choices): Switches {
  const { model, holdout } = choices;
  const switched = model === "tree" || model === "forest";
  const plainTree = model === "tree" && isCart(choices);
  return {
    leaves: !plainTree,
    prune: !plainTree,
    depth: model !== "boost" && (!switched || isCart(choices)),
    trees: model !== "forest",
    rounds: model !== "boost",
    rate: model !== "boost",
    order: !(model in COUNT_MODELS),
    split: !switched,
    routing: !switched,
    rules: model in COUNT_MODELS,
    leaf: !switched,
    by: holdout === "random",
  };
}
