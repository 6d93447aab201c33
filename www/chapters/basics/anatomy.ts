import { html, svg } from "../../draw/dom.ts";
import type { Box, Layout } from "../../draw/tree/layout.ts";
import { curve, paintNodes } from "../../draw/tree/paint.ts";
import { stillTree } from "../../draw/tree/still.ts";
import { subtreeOf } from "../../draw/tree/walk.ts";
import type { ApplicantView } from "../../engine/generated/ApplicantView.ts";
import { choice, defineFigure, state } from "../../figure/index.ts";
import "./anatomy.css";

const NAMES = {
  root: "Root",
  "split-node": "Split node",
  branch: "Branch",
  leaf: "Leaf",
  threshold: "Threshold",
  depth: "Depth",
  path: "Path",
  subtree: "Subtree",
};
type Term = keyof typeof NAMES;

const MEANINGS: Record<Term, string> = {
  root: "The node at the top, where every row starts. It holds the first question.",
  "split-node": "A node that asks a question and passes each row on. The root is one too.",
  branch: "A line from a question down to the next node. Each answer has its own.",
  leaf: "A node with no question. A row stops here, and takes the leaf’s answer.",
  threshold: "The number that a question compares a feature with.",
  depth: "How many questions lie above a node. A tree’s depth is that of its lowest leaf.",
  path: "The route from the root to one leaf. Its answers, joined by “and”, make one rule.",
  subtree: "A node with everything below it. It is a tree in its own right.",
};
const SIGHTS: Record<Term, string> = {
  root: "The root of this tree asks about income.",
  "split-node": "This tree has two split nodes: income and late payments.",
  branch: "This tree has four branches. The wider one is, the more rows go down it.",
  leaf: "This tree has three leaves: approve, review and decline.",
  threshold: "This tree’s thresholds are $55k of income and 1 late payment.",
  depth: "This tree has depth 2, though a low income is declined at depth 1.",
  path: "This path says: if income is at least $55k and at most 1 payment was late, approve.",
  subtree: "This subtree deals with everyone who earns at least $55k.",
};
const SIZE = { width: 340, height: 262 };
const isTerm = (text: string): text is Term => Object.hasOwn(NAMES, text);

/** A rounded glow that takes in all of these nodes. */
function halo(...boxes: Box[]): SVGElement {
  const x = Math.min(...boxes.map((box) => box.x - box.width / 2)) - 6;
  const y = Math.min(...boxes.map((box) => box.y)) - 6;
  const width = Math.max(...boxes.map((box) => box.x + box.width / 2)) + 6 - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + 6 - y;
  return svg("rect", { class: "halo", x, y, width, height, rx: 10 });
}

function level({ y, height, node }: Box): SVGElement {
  const band = { class: "level", y: y - 3, width: SIZE.width, height: height + 6, rx: 6 };
  const word = (text: string, drop: number) =>
    svg("text", { class: "title", x: SIZE.width - 22, y: y + height / 2 + drop }, text);
  return svg("g", {}, svg("rect", band), word("depth", -7), word(`${node.depth}`, 8));
}

/** What goes behind the tree to pick out a term. */
function glow(term: Term, layout: Layout, { tree, path }: ApplicantView): SVGElement[] {
  const all = [...layout.values()];
  const boxes = (indexes: number[]) => all.filter((box) => indexes.includes(box.index));
  const halos = (some: Box[]) => some.map((box) => halo(box));
  const trails = (some: Box[]) =>
    some.flatMap((box) => {
      const parent = layout.get(box.node.parent ?? -1);
      return parent ? [svg("path", { class: "trail", d: curve(parent, box) })] : [];
    });
  const parts: Record<Term, () => SVGElement[]> = {
    root: () => halos(boxes([0])),
    "split-node": () => halos(all.filter(({ node }) => node.question !== null)),
    branch: () => trails(all),
    leaf: () => halos(all.filter(({ node }) => node.question === null)),
    threshold: () => [],
    depth: () => boxes(path).map(level),
    path: () => [...trails(boxes(path)), ...halos(boxes(path))],
    subtree: () => [halo(...boxes(subtreeOf(tree, path[1] ?? 0)))],
  };
  return parts[term]();
}

function markThresholds(picture: SVGElement): void {
  for (const title of picture.querySelectorAll<SVGTextElement>(".card:not(.leaf) .title")) {
    const found = /\$?\d+k?/.exec(title.textContent);
    if (!found) continue;
    const { x, y, height } = title.getExtentOfChar(found.index);
    const width = title.getSubStringLength(found.index, found[0].length) + 2;
    title.before(
      svg("rect", { class: "halo", x: x - 1, y: y - 1, width, height: height + 2, rx: 4 }),
    );
  }
}

defineFigure("anatomy", {
  title: "The parts of a tree",
  controls: {
    term: choice("Word", NAMES, "root"),
    seen: state<Term[]>("Words seen", [], {
      print: (terms) => terms.join("*"),
      parse(text) {
        const terms = text.split("*");
        return terms.every(isTerm) ? terms : undefined;
      },
    }),
  },
  adjust: (_, { seen, term }) => ({ seen: [...new Set([...seen, term])] }),
  query: () => ({ applicant: { income: 72, late: 0 } }),
  mount(stage) {
    const still = stillTree("The lender’s tree, with the chosen part lit", SIZE);
    const [name, meaning] = [html("dt"), html("dd")];
    stage.classList.add("anatomy-stage");
    stage.append(still.element, html("dl", { "aria-live": "polite" }, name, meaning));
    return (view, { term }) => {
      const scene = still.sceneOf(view.tree);
      const nodes = paintNodes(scene, scene.layout.values());
      still.picture.replaceChildren(...glow(term, scene.layout, view), ...nodes);
      if (term === "threshold") markThresholds(still.picture);
      name.textContent = NAMES[term];
      meaning.textContent = MEANINGS[term];
    };
  },
  readouts: {
    "terms-seen": {
      label: "Words seen",
      value: (_, { seen, term }) => new Set([...seen, term]).size,
      format: (count) => `${count} of ${Object.keys(NAMES).length}`,
    },
  },
  describe: (_, { term }) => SIGHTS[term],
});
