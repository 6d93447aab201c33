import { labels } from "../../draw/chart.ts";
import { plane } from "../../draw/plane.ts";
import type { Layer } from "../../draw/plot.ts";
import { points } from "../../draw/points.ts";
import { cuts, regions, spotlight } from "../../draw/regions.ts";
import { leavesOf } from "../../draw/tree/walk.ts";
import type { NodeView } from "../../engine/generated/NodeView.ts";
import type { SoftTreeView } from "../../engine/generated/SoftTreeView.ts";
import { choice, counted, defineFigure, pane, seed } from "../../figure/index.ts";
import { cutLine, faceOf, probeControls, probeHandle, probeOf, wholePercent } from "./probe.ts";
import { Sketch } from "./sketch.ts";
import "./stages.css";

const CHOICES = {
  split: "One feature",
  routing: "One path",
  rules: "Own rules",
  leaf: "Constants",
};

interface Assumption {
  lights(node: NodeView, share: number): boolean;
  /** Shows a lit node on the plane. */
  mark(node: NodeView): Layer[];
  buys(view: SoftTreeView): string;
}

function litCut({ cut, question }: NodeView): Layer[] {
  if (!cut) return [];
  const [[x1, y1], [x2, y2]] = cut;
  return [
    cutLine(cut, { colour: "accent-data", width: 4 }),
    labels([{ text: question ?? "", at: [(x1 + x2) / 2, (y1 + y2) / 2], colour: "ink" }]),
  ];
}

function middleOf({ region }: NodeView): [number, number] {
  const mean = (axis: 0 | 1) => region.reduce((sum, at) => sum + at[axis], 0) / region.length;
  return [mean(0), mean(1)];
}

const ASSUMPTIONS: Record<keyof typeof CHOICES, Assumption> = {
  split: {
    lights: (node) => node.children.length > 0,
    mark: litCut,
    buys: () =>
      "Each question names one feature, so each cut is level or upright. That buys rules that can be read aloud, and a search short enough to try every cut.",
  },
  routing: {
    lights: (_, share) => share > 0,
    mark: (node) => (node.children.length > 0 ? [] : [spotlight(node.region)]),
    buys({ picture: { tree }, reach }) {
      const asked = tree.nodes.filter((node, at) => node.question && reach[at]).length;
      return `The ring answers ${counted(asked, "question")} and lands in one leaf; drag it to try another. That buys speed, and a path that is the whole reason for the answer.`;
    },
  },
  rules: {
    lights: (node) => node.depth === 1,
    mark: litCut,
    buys({ picture: { tree } }) {
      const [one, other] = tree.nodes
        .filter((node) => node.depth === 1)
        .map(({ question }) =>
          question ? `asks if ${question.replace("?", "")}` : "needs no question",
        );
      return `On the same level, one node ${one} while the other ${other}. That buys freedom: each side gets what suits its own points.`;
    },
  },
  leaf: {
    lights: (node) => node.children.length === 0,
    mark: (node) => [
      labels([
        {
          text: wholePercent(node.value[1] ?? 0),
          at: middleOf(node),
          colour: "ink",
          lift: 0,
        },
      ]),
    ],
    buys: ({ picture: { tree } }) =>
      `Each of the ${leavesOf(tree).length} leaves gives one answer all over its box. That buys a fit that is a simple count, and never strays beyond what was seen.`,
  },
};

defineFigure("cart-choices", {
  title: "Four choices in one tree",
  controls: { choice: choice("Light up", CHOICES, "split"), ...probeControls, seed: seed() },
  query: (values) => ({
    softTree: {
      shape: "moons",
      seed: values.seed,
      depth: 2,
      temperature: 0,
      steps: 0,
      probe: probeOf(values),
    },
  }),
  mount(stage, figure) {
    const map = plane({ label: "The tree’s boxes, with the chosen part marked" });
    const probe = probeHandle(map, figure);
    const sketch = new Sketch("The tree, with the chosen part marked", 12);
    stage.classList.add("plane-first", "probe-stage");
    stage.append(
      pane("On the plane", map.element),
      pane("In the tree. A leaf shows its share of orange.", sketch.element),
    );
    return ({ picture: { tree }, points: data, reach }, values) => {
      const { lights, mark } = ASSUMPTIONS[values.choice];
      const lit = tree.nodes.filter((node, at) => lights(node, reach[at] ?? 0));
      const routing = values.choice === "routing";
      const dots = points(data, { opacity: 0.6 });
      map.draw([regions(tree, "share"), dots, cuts(tree), ...lit.flatMap(mark)]);
      probe.moveTo(routing ? probeOf(values) : undefined);
      sketch.draw(
        tree.nodes.map((node) => ({
          ...faceOf(node),
          lit: lit.includes(node),
          flow: routing && lit.includes(node) ? 1 : 0,
          branch: node.answer ?? undefined,
        })),
      );
    };
  },
  describe: (view, { choice }) => ASSUMPTIONS[choice].buys(view),
});
