import type { PanelMaker } from "../panel.ts";
import { comparison, sweep } from "../understand/compare.ts";
import { dependence } from "../understand/dependence.ts";
import { byHand } from "../understand/edit.ts";
import { importance } from "../understand/importance.ts";
import { map } from "../understand/map.ts";
import { reason } from "../understand/reason.ts";
import { nodeRows } from "../understand/rows.ts";
import { rules } from "../understand/rules.ts";
import { flagging, mistakes, residuals } from "../understand/scores.ts";
import "../understand/understand.css";

/** The panels that help to read a model, in the order in which they show. */
export const UNDERSTANDING: PanelMaker[] = [
  byHand,
  ...[map, rules, nodeRows],
  ...[mistakes, flagging, residuals],
  ...[comparison, sweep],
  ...[reason, importance, dependence],
];
