import { html } from "../../draw/dom.ts";
import type { HandEdit } from "../../engine/generated/HandEdit.ts";
import type { TreeView } from "../../engine/generated/TreeView.ts";
import { counted } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { panel } from "../panel.ts";
import { diagram } from "../panels/outline.ts";
import { actions, field, listMenu, type MenuItems, toolbar } from "../parts.ts";
import { handEdits } from "../settings.ts";
import { featureOf, isPlainTree, type Subject } from "../subject.ts";
import { fill } from "./fields.ts";
import { node, pathOf, relight } from "./link.ts";
import { shortfallText } from "./words.ts";

/** The nodes from top to bottom, indented. */
function outline(tree: TreeView, index = 0): MenuItems {
  const { key = "", depth = 0, answer, children = [] } = tree.nodes[index] ?? {};
  const words = `${"\u2003".repeat(depth)}${answer ?? "Root"}: ${diagram.describe(index)[0]}`;
  return [[key, words], ...children.flatMap((child) => outline(tree, child))];
}

export const byHand = panel("by-hand", {
  place: "main",
  controls: { node, edits: handEdits },
  applies: isPlainTree,
  shapesModel: ({ setup }) => setup.edits.length > 0,
  async run(job, { setup, values }) {
    const path = pathOf(values.node);
    const branch = await job.ask({ branch: { setup, path, training: false, listed: 0 } });
    if (setup.edits.length === 0) return { branch, cost: undefined };
    const rival = { ...setup, edits: [] };
    await job.fit(rival);
    return { branch, cost: await job.ask({ versus: { setup, rival } }) };
  },
  mount(stage, handle) {
    let [path, subject] = [[] as number[], undefined as Subject | undefined];
    const nodes = listMenu("Change a node by hand", "node", (key) => handle.set({ node: key }));
    const features = listMenu("Split on", "split-on", () => offerCut(Number.NaN));
    const cut = html("input", { type: "number", name: "split-at", placeholder: "best cut" });
    const offerCut = (value: number) => {
      const column = subject && featureOf(subject, Number(features.select.value));
      cut.disabled = features.select.value === "-1" || column?.kind === "categorical";
      if (column) fill(cut, column, value);
    };
    // The change is tried first, so that one which cannot be made leaves the tree as it was.
    const change = (choice: HandEdit["choice"]) => {
      const edit = { path, choice };
      handle.perform(async (job, { setup }) => {
        const edits = [...setup.edits, edit];
        await job.fit({ ...setup, edits });
        handle.set({ edits });
      });
    };
    const split = () => {
      const [feature, at] = [Number(features.select.value), cut.valueAsNumber];
      change(feature < 0 ? "best" : Number.isNaN(at) ? { feature } : { threshold: [feature, at] });
    };
    cut.addEventListener("keydown", ({ key }) => key === "Enter" && split());
    const prune = button("Prune", () => change("leaf"), "prune-node");
    const back = () => handle.set({ edits: handle.values.edits.slice(0, -1) });
    const undo = button("Undo", back, "undo");
    const buttons = actions(button("Split", split, "split-node"), prune, undo);
    stage.append(toolbar(nodes.element, features.element, field("At most", cut), buttons));

    return ({ branch }, input) => {
      [path, subject] = [pathOf(branch.key), input];
      nodes.show(diagram.tree ? outline(diagram.tree) : [], branch.key);
      const named = input.setup.question.features.map(
        (_, at) => [at, featureOf(input, at).name] as const,
      );
      features.show([[-1, "the best feature"], ...named], branch.feature ?? -1);
      offerCut(branch.threshold ?? Number.NaN);
      prune.disabled = branch.feature === null;
      undo.disabled = input.setup.edits.length === 0;
      relight();
    };
  },
  describe({ cost }, input) {
    if (!cost) return "";
    const changes = counted(input.setup.edits.length, "change");
    const effect = shortfallText(input, cost.shortfall, "the fitted tree");
    return `After ${changes} by hand, your tree of ${counted(cost.leaves, "leaf", "leaves")} ${effect}.`;
  },
});
