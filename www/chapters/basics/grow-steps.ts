import type { Pair } from "../../draw/axes.ts";
import { line } from "../../draw/chart.ts";
import { html, setAttributes } from "../../draw/dom.ts";
import { plane } from "../../draw/plane.ts";
import type { Layer } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { cutAcross, cuts, regions, spotlight } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { linkTree } from "../../draw/tree/link.ts";
import { pathTo } from "../../draw/tree/walk.ts";
import type { GrowLine } from "../../engine/generated/GrowLine.ts";
import type { GrowStepsView } from "../../engine/generated/GrowStepsView.ts";
import type { NodeView } from "../../engine/generated/NodeView.ts";
import { counted, dataset, defineFigure, pane, seed, slider } from "../../figure/index.ts";
import { score } from "./score.ts";
import "./grow-steps.css";

const LAST_STEP = 44;
const DEEPEST = 3;
const PROCEDURE: [GrowLine, string][] = [
  ["check", `  if pure or ${DEEPEST} deep:`],
  ["leaf", "    return a leaf"],
  ["score", "  score every cut"],
  ["split", "  split at the best"],
  ["yes", "  grow(yes side)"],
  ["no", "  grow(no side)"],
];

const bestGain = ({ candidates }: GrowStepsView) => Math.max(...candidates.map(({ gain }) => gain));

/** Every cut on offer; the more it gains, the stronger its line. */
function candidateLines(view: GrowStepsView, region: readonly Pair[]): Layer[] {
  const best = bestGain(view);
  return view.candidates.map(({ feature, threshold, gain }) => {
    const strength = best > 0 ? (gain / best) ** 2 : 0;
    const opacity = (0.12 + 0.75 * strength) * (view.line === "split" ? 0.3 : 1);
    const style = { colour: "accent-data", width: 0.6 + 1.2 * strength, opacity } as const;
    return line(...cutAcross(region, feature, threshold), style);
  });
}

/** The calls that have begun and not yet returned, the running one last. */
function calls({ tree, node, line }: GrowStepsView): HTMLElement[] {
  const open = line === "done" ? [] : pathTo(tree, node).flatMap((at) => tree.nodes[at] ?? []);
  return open.map(({ answer, rows }) =>
    html("li", {}, `grow(${answer ?? "all"})`, html("small", {}, counted(rows, "point"))),
  );
}

function narrate(view: GrowStepsView, node: NodeView): string {
  const [blue = 0, orange = 0] = node.counts;
  const [yes, no] = node.children.map((child) =>
    counted(view.tree.nodes[child]?.rows ?? 0, "point"),
  );
  const held = `This call holds ${blue} blue and ${orange} orange`;
  switch (view.line) {
    case "check":
      if (node.impurity === 0) return `${held}: it is pure, so there is nothing to ask.`;
      return node.depth === DEEPEST
        ? `${held}: still mixed, but ${DEEPEST} questions deep, which is the limit.`
        : `${held}: mixed, and with room for another question.`;
    case "leaf":
      return `The box becomes a leaf that answers “${view.tree.classes[node.prediction]}”${blue === orange ? " to settle the tie" : ""}, and the call returns.`;
    case "score":
      return `It scores the ${counted(view.candidates.length, "cut")} between neighbouring points; the stronger a line, the more it gains.`;
    case "split":
      return `The best is “${node.question}”, which lowers the Gini impurity by ${score(bestGain(view))}.`;
    case "yes":
      return `This call now waits, while a new one takes the ${yes} on the yes side.`;
    case "no":
      return `The yes side is finished, so a new call takes the ${no} on the no side.`;
    case "done":
      return `Every call has returned, and the tree is complete with ${view.leaves} leaves.`;
  }
}

defineFigure("grow-steps", {
  title: "Growing a tree, line by line",
  controls: {
    dataset: dataset("diagonal"),
    step: slider("Step", { min: 0, max: LAST_STEP, initial: 0 }),
    seed: seed(),
  },
  buttons: {
    next: { label: "Next", press: ({ step }) => ({ step: step + 1 }) },
    play: { label: "Play", plays: "step", pause: 1100 },
  },
  query: ({ dataset, step, seed }) => ({ growSteps: { shape: dataset, step, seed } }),
  mount(stage) {
    const lines = PROCEDURE.map(([name, text]) => html("li", { "data-line": name }, text));
    const code = html("ol", { class: "procedure" }, html("li", {}, "grow(points):"), ...lines);
    const stack = html("ol", { class: "call-stack" });
    const map = plane({ label: "The points, the box being worked on, and its candidate cuts" });
    const diagram = new TreeDiagram({ label: "The tree so far" });
    const drawTree = linkTree(diagram, map);
    stage.classList.add("grow-steps-stage");
    stage.append(
      pane("The procedure", code),
      pane("The call stack", stack),
      pane("The box in hand", map.element),
      pane("The tree so far", diagram.element),
    );
    return (view) => {
      const { tree } = view;
      const node = tree.nodes[view.node];
      if (!node) return;
      for (const item of lines) {
        setAttributes(item, { "aria-current": item.dataset.line === view.line && "step" });
      }
      stack.replaceChildren(...calls(view));
      // A line that starts a call points at the side which that call will get.
      const focus = node.children[["yes", "no"].indexOf(view.line)] ?? view.node;
      const running = view.line !== "done";
      drawTree(tree);
      if (running)
        diagram.light([...pathTo(tree, focus), ...(focus === view.node ? node.children : [])]);
      // Only a finished leaf has an answer to be coloured by.
      const nodes = tree.nodes.map((one, at) =>
        view.finished.includes(at) ? one : { ...one, region: [] },
      );
      map.draw([
        regions({ ...tree, nodes }),
        ...candidateLines(view, node.region),
        cuts(tree),
        points(view.points, { size: 1.6 }),
        ...(running ? [spotlight(tree.nodes[focus]?.region ?? [])] : []),
      ]);
    };
  },
  readouts: { leaves: { label: "Leaves so far", value: (view) => view.leaves } },
  describe(view) {
    const node = view.tree.nodes[view.node];
    return node ? narrate(view, node) : "";
  },
});
