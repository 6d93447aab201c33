/** What a scenario's errors come to, in words. */

import { counted } from "../../figure/index.ts";

/** What a read-out shows while its model is being fitted. */
export const PENDING = "…";

/** Errors within this ratio of each other are called level. */
const LEVEL = 1.005;
/** A second gain under this share of the first is called slight. */
const SLIGHT = 0.05;

export const lower = (one: number, other: number) => one * LEVEL < other;

/** From the errors of depth 1, 2 and 3. */
export function finding([stumps = 0, two = 0, three = 0]: readonly number[]): string {
  if (lower(three, two) && lower(two, stumps)) {
    const slight = two - three < SLIGHT * (stumps - two);
    return slight
      ? "Each step of depth helps, the first by far the most."
      : "Each step of depth helps.";
  }
  if (lower(stumps, Math.min(two, three))) return "Depth only adds error.";
  if (lower(Math.max(two, three), stumps)) return "Depth 2 beats stumps, and depth 3 adds nothing.";
  return "Depth brings no steady gain.";
}

/** How a repair's error stands to the boosters', as a verb with its object. */
export function standing(repair: number, trees: readonly { error: number }[]): string {
  const best = Math.min(...trees.map(({ error }) => error));
  const rival = `depth ${trees.findIndex(({ error }) => error === best) + 1}`;
  if (lower(repair, best)) return "beats every depth";
  return repair <= best * LEVEL ? `matches ${rival}` : `loses to ${rival}`;
}

/** From each seed's errors: the three depths', and then the repair's. */
export function tally(seeds: readonly (readonly number[])[]): string {
  const wins = (winner: number, loser: number) =>
    seeds.filter((errors) => (errors[winner] ?? 0) < (errors[loser] ?? 0)).length;
  const all = counted(seeds.length, "seed");
  return `Depth 3 beats stumps in ${wins(2, 0)} of ${all}. The repair beats depth 3 in ${wins(3, 2)} of ${all}.`;
}
