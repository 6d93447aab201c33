import { classEntries, Legend } from "../../draw/legend.ts";
import { shortNumber } from "../../draw/text.ts";
import { LINE_HEIGHT, MOST_LINES } from "../../draw/tree/card.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { leavesOf } from "../../draw/tree/walk.ts";
import type { OutlineView } from "../../engine/generated/OutlineView.ts";
import type { Setup } from "../../engine/generated/Setup.ts";
import type { TreeView } from "../../engine/generated/TreeView.ts";
import { counted, plain } from "../../figure/index.ts";
import { panel } from "../panel.ts";
import { store } from "../store.ts";
import { isLinear, type Subject, targetOf } from "../subject.ts";
import { cellText } from "../table.ts";

const MOST_CLASSES = 8;
/** A tree this small gets the height that its cards need, up to so many levels. */
const SMALL = { leaves: 12, levels: 8 };
const LETTERS_A_LINE = 22;
const LINE_REM = LINE_HEIGHT / 16;

/** The column whose values the diagram's numbers are, if they are any column's. */
let predicted: number | undefined;

function format(value: number): string {
  const column = store.state.table.columns[predicted ?? -1];
  return column?.kind === "date" ? cellText(column, value).slice(0, 10) : shortNumber(value);
}

/** The main picture, which other panels light and listen to. */
export const diagram = new TreeDiagram({ label: "The model’s tree", aspect: 2.15, format });

function wantedHeight(tree: TreeView): number {
  if (leavesOf(tree).length > SMALL.leaves) return 0;
  const lines: number[] = [];
  for (const { depth, question } of tree.nodes) {
    const needed = Math.ceil((question?.length ?? 1) / LETTERS_A_LINE);
    lines[depth] = Math.max(lines[depth] ?? 1, Math.min(needed, MOST_LINES));
  }
  // A card for numbers holds a histogram.
  const level = (tree.range ? 6 : 5) - LINE_REM;
  return lines.slice(0, SMALL.levels).reduce((sum, count) => sum + level + count * LINE_REM, 0);
}

function legendOf({ range, classes }: TreeView, subject: Subject) {
  const bar = (name: string) => [{ name, colour: "accent-data", mark: "area" } as const];
  if (subject.setup.options.model === "boost") return bar("A longer bar is a higher score");
  if (range) {
    const ends = range.map(format).join(" to ");
    return bar(`Rows by ${targetOf(subject).name}, mostly ${ends}; ▲ is the mean`);
  }
  const entries = classEntries(classes.length <= MOST_CLASSES ? classes : []);
  return entries.map((entry) => ({ ...entry, mark: "area" as const }));
}

function describe({ tree, leaves, trees, pruned }: OutlineView, setup: Setup): string {
  const size = counted(leaves, "leaf", "leaves");
  const top = leavesOf(tree).length < leaves ? " Only its top is drawn." : "";
  const { model, rounds } = setup.options;
  if (model !== "tree" && trees === 1)
    return `This is the model’s only tree. It has ${size}.${top}`;
  const first = `This is the first of ${counted(trees, "tree")}`;
  if (model === "forest") {
    return `${first} that the forest averages. It has ${size}, and counts the rows of its own bootstrap sample.${top}`;
  }
  if (model === "boost") {
    const each = trees > Number(rounds) ? " Each round adds one for each class in turn." : "";
    return `${first} whose scores add up. It has ${size}.${top}${each}`;
  }
  if (setup.edits.length > 0) return `With your changes, the tree has ${size}.`;
  if (!pruned) return `The tree has ${size}, and is not pruned.${top}`;
  if (leaves === 1) return "No split held up under cross-validation, so the tree is a single leaf.";
  const kept = leaves < pruned.grownLeaves ? `${leaves} of its ${pruned.grownLeaves}` : "all its";
  return `Cross-validation on ${plain(pruned.rows)} training rows let the tree keep ${kept} leaves.`;
}

export const outline = panel("tree", {
  place: "main",
  controls: {},
  applies: (input) => !isLinear(input),
  run: (job, { setup }) => job.ask({ outline: { setup } }),
  mount(stage) {
    const legend = new Legend();
    stage.append(diagram.element, legend.element);
    return ({ tree }, input) => {
      const { options, question } = input.setup;
      predicted = options.model === "boost" ? undefined : question.target;
      diagram.element.style.setProperty("--wanted-height", `${wantedHeight(tree)}rem`);
      diagram.draw(tree);
      legend.draw(legendOf(tree, input));
    };
  },
  describe: (view, { setup }) => describe(view, setup),
});
