import { classEntries, Legend } from "../../draw/legend.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { lineageOf, subtreeOf } from "../../draw/tree/walk.ts";
import type { TennisView } from "../../engine/generated/TennisView.ts";
import type { TreeView } from "../../engine/generated/TreeView.ts";
import { choice, defineFigure, pane } from "../../figure/index.ts";
import { Diary } from "./diary.ts";
import { score } from "./score.ts";
import "./tennis.css";

/** In the order of the table's columns. */
const FEATURES = {
  outlook: "Outlook",
  temperature: "Temperature",
  humidity: "Humidity",
  wind: "Wind",
};
/** The table's "no" and "yes" would read as answers to the tree's questions. */
const OUTCOMES = ["stay in", "play"];

const columnOf = (root: string) => Object.keys(FEATURES).indexOf(root);
const gainOf = ({ gains }: TennisView, root: string) => gains[columnOf(root)] ?? 0;

defineFigure("tennis", {
  title: "Which question comes first?",
  controls: { root: choice("First question", FEATURES, "outlook") },
  query: ({ root }) => ({ tennis: { root: columnOf(root) } }),
  mount(stage) {
    const diagram = new TreeDiagram({ label: "The finished tree" });
    let tree: TreeView | undefined;
    const light = (node: number | undefined) => {
      if (!tree) return;
      diagram.light(lineageOf(tree, node));
      diary.light(node === undefined ? [] : subtreeOf(tree, node));
    };
    const diary = new Diary(Object.values(FEATURES), light);
    diagram.onPoint(light);
    const legend = new Legend(classEntries(OUTCOMES));
    stage.classList.add("tennis-stage");
    stage.append(
      pane("The 14 days, sorted into branches", diary.element),
      pane("The tree that follows", diagram.element, legend.element),
    );
    return (view, { root }) => {
      tree = { ...view.tree, classes: OUTCOMES };
      diagram.draw(tree);
      diary.draw({ ...view, tree }, columnOf(root));
    };
  },
  readouts: {
    gain: { label: "Gain, in bits", value: (view, { root }) => gainOf(view, root), format: score },
    leaves: { label: "Leaves", value: (view) => view.leaves },
  },
  describe(view, { root }) {
    const gain = gainOf(view, root);
    const place = view.gains.filter((other) => other > gain).length;
    const rank = ["most", "second most", "third most", "least"][place];
    const doubt = score(view.tree.nodes[0]?.impurity ?? 0);
    return `Asking about ${root} removes ${score(gain)} of the ${doubt} bits of doubt, the ${rank} of the four questions. Its tree gets every day right with ${view.leaves} leaves.`;
  },
});
