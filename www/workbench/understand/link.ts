/** Links the panels to the main diagram, by the nodes' keys. */

import { lineageOf } from "../../draw/tree/walk.ts";
import { state } from "../../figure/index.ts";
import { tableList } from "../controls.ts";
import { VIEW } from "../panel.ts";
import { diagram } from "../panels/outline.ts";
import { ofTable, store } from "../store.ts";
import { place } from "./fields.ts";

export const ROOT = "0";

/** The chosen node. In a tree that lacks it, its deepest ancestor stands in. */
export const node = ofTable(
  state("Node", ROOT, {
    print: String,
    parse: (text) => (/^0(\.\d{1,6})*$/.test(text) ? text : undefined),
  }),
);

/** The row to explain, and the values typed over its own, each with its column. */
export const ROW = {
  row: place("Row"),
  typed: tableList<[number, number | null]>(
    "Typed values",
    (pair) => Array.isArray(pair) && (pair[1] === null || Number.isFinite(pair[1])),
  ),
};

export const pathOf = (key: string): number[] => key.split(".").slice(1).map(Number);
export const isWithin = (key: string, ancestor: string) => `${key}.`.startsWith(`${ancestor}.`);

/** The index of the deepest node of the diagram on the way to a key. */
const nearest = (key: string): number =>
  pathOf(key).reduce((at, branch) => diagram.tree?.nodes[at]?.children[branch] ?? at, 0);

const listeners: ((key: string) => void)[] = [];
let pointed: string | undefined;
let explained = ROOT;

/** Lights what is pointed at, or else the explained row's path or the chosen node. */
export function relight(): void {
  const resting = store.read(VIEW).view === "explain" ? explained : store.read({ node }).node;
  const { tree } = diagram;
  const index = nearest(pointed ?? resting);
  if (tree) diagram.light(index === 0 ? [] : lineageOf(tree, index));
  for (const listener of listeners) listener(pointed ?? tree?.nodes[index]?.key ?? ROOT);
}

export function point(key: string | undefined): void {
  if (key === pointed) return;
  pointed = key;
  relight();
}

export function lightExplained(key: string): void {
  explained = key;
  relight();
}

export const onLight = (listener: (key: string) => void) => listeners.push(listener);

/** Chooses a node, or lets go of the one that is chosen. */
export function chooseNode(key: string): void {
  store.set({ node }, { node: key === store.read({ node }).node ? ROOT : key });
}

export function explain(row: number): void {
  store.set({ ...ROW, ...VIEW }, { row, typed: [], view: "explain" });
  const input = document.querySelector<HTMLElement>('input[name="row"]');
  input?.closest("section")?.scrollIntoView({ block: "nearest" });
}

diagram.onPoint((index) => point(diagram.tree?.nodes[index ?? -1]?.key));
diagram.onChoose((index) => chooseNode(diagram.tree?.nodes[index]?.key ?? ROOT));
store.subscribe(relight);
