import { html } from "../../draw/dom.ts";
import { followPointer } from "../../draw/pointer.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { lineageOf } from "../../draw/tree/walk.ts";
import type { AppTableView } from "../../engine/generated/AppTableView.ts";
import type { TreeView } from "../../engine/generated/TreeView.ts";
import { counted, defineFigure, pane } from "../../figure/index.ts";
import { COLUMNS, customerOf, customers, customerTable } from "./customers.ts";
import { followNodes } from "./node-pointer.ts";
import "./app-table.css";

/** A subtree as nested if/else. Each line names the node that it leads to. */
function codeOf(tree: TreeView, index = 0): HTMLElement[] {
  const node = tree.nodes[index];
  if (!node) return [];
  const line = (leadsTo: number, ...words: (Node | string)[]) =>
    html("div", { "data-node": leadsTo }, "  ".repeat(node.depth), ...words);
  if (node.question === null) {
    const app = html("span", { class: "app" }, tree.classes[node.prediction] ?? "");
    app.style.setProperty("--app", `var(--class-${node.prediction})`);
    return [line(index, "suggest ", app)];
  }
  const feature = node.question.replace("?", "");
  return node.children.flatMap((child, branch) => [
    branch === 0
      ? line(child, html("b", {}, "if"), ` ${feature} is ${tree.nodes[child]?.answer}:`)
      : line(child, html("b", {}, "else"), ":"),
    ...codeOf(tree, child),
  ]);
}

defineFigure("app-table", {
  title: "One rule, written three ways",
  controls: { customers },
  query: ({ customers }) => ({
    appTable: { customers: customers.map(customerOf), apps: COLUMNS.app },
  }),
  mount(stage, figure) {
    const table = customerTable(figure);
    const code = html("div", { class: "if-else" });
    const diagram = new TreeDiagram({ label: "The tree that fits the table" });
    let view: AppTableView | undefined;

    const light = (index: number | undefined) => {
      if (!view) return;
      const { tree, leafOfRow } = view;
      const lit = lineageOf(tree, index);
      diagram.light(lit);
      table.rows.forEach((row, at) => {
        row.classList.toggle("lit", lit.includes(leafOfRow[at] ?? -1));
      });
      for (const line of code.children) {
        line.classList.toggle("lit", lit.includes(Number(line.getAttribute("data-node"))));
      }
    };
    diagram.onPoint(light);
    followNodes(code, light);
    table.rows.forEach((row, at) => {
      followPointer(row, (event) => light(event && view?.leafOfRow[at]));
      row.addEventListener("focusin", () => light(view?.leafOfRow[at]));
      row.addEventListener("focusout", () => light(undefined));
    });

    table.show([]);
    stage.classList.add("app-stage");
    stage.append(
      pane("As a table. Change any cell.", table.element),
      pane("As code", code),
      pane("As a tree", diagram.element),
    );
    return (next) => {
      view = next;
      table.show(next.wrongRows);
      code.replaceChildren(...codeOf(next.tree));
      diagram.draw(next.tree);
      light(next.leafOfRow[table.rows.findIndex((row) => row.matches(":focus-within"))]);
    };
  },
  readouts: { leaves: { label: "Leaves", value: (view) => view.leaves } },
  describe({ tree, leaves, wrongRows }) {
    const first = tree.nodes[0]?.question?.replace("?", "");
    const shape = first
      ? `The tree asks first about ${first}, and ends in ${leaves} leaves.`
      : "No question helps, so the tree is a single leaf.";
    return wrongRows.length === 0
      ? `${shape} It fits all six customers.`
      : `${shape} It misses ${counted(wrongRows.length, "customer")}: people who look alike chose different apps.`;
  },
  challenges: {
    "four-leaves": { goal: "Make the tree grow a fourth leaf.", met: ({ leaves }) => leaves === 4 },
    impossible: {
      goal: "Write a table that no tree could get wholly right.",
      met: ({ wrongRows }) => wrongRows.length > 0,
    },
  },
});
