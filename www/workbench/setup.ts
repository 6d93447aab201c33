/** The settings, as the engine takes them. */

import type { Question } from "../engine/generated/Question.ts";
import type { Setup } from "../engine/generated/Setup.ts";
import { isUsed } from "./data/features.ts";
import { type Choices, chosen, idleControls, roles } from "./settings.ts";
import type { State } from "./store.ts";
import { idOf, placeOf } from "./table.ts";

/** The engine's name for each control that is one of a model's options. */
const OPTIONS = Object.entries({
  ...{ model: "model", leaves: "maxLeaves", depth: "maxDepth", order: "order" },
  ...{ trees: "trees", rounds: "rounds", rate: "learningRate" },
  ...{ split: "split", routing: "routing", rules: "rules", leaf: "leaf" },
}) as [Exclude<keyof Choices, "features" | "edits">, string][];

function questionOf(state: State, choices: Choices): Question {
  const now = roles(state);
  const by = placeOf(state.table, choices.by);
  return {
    table: idOf(state.table),
    target: now.target,
    features: [...now.reasons.keys()].filter(isUsed(now, choices.features)),
    task: choices.task,
    holdout: { random: "random" as const, group: { group: by }, time: { time: by } }[
      choices.holdout
    ],
    testShare: choices["test-share"],
    seed: choices.seed,
  };
}

export function setupOf(state: State): Setup {
  const choices = chosen(state);
  const idle = idleControls(choices);
  const options = OPTIONS.filter(([control]) => !idle[control]);
  return {
    question: questionOf(state, choices),
    options: Object.fromEntries(options.map(([control, option]) => [option, choices[control]])),
    prune: choices.prune && !idle.prune,
    edits: choices.model === "tree" ? choices.edits : [],
  };
}
