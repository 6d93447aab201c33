import { classEntries, Legend } from "../../draw/legend.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import {
  choice,
  counted,
  defineFigure,
  pane,
  percent,
  seed,
  slider,
  unseen,
} from "../../figure/index.ts";
import { Tally } from "./tally.ts";
import "./root-stability.css";

const DRAWS = 100;
/** As many draws as fit in a frame. */
const STRIDE = 5;
const TABLES = { "breast-cancer": "Tumours", penguins: "Penguins" };

interface Values {
  dataset: string;
  dropped: number;
  draw: number;
  seed: number;
}

/** The setting whose tally is complete, so that looking at another draw does not recount it. */
let tallied: string | undefined;
const settingOf = ({ dataset, dropped, seed }: Values) => `${dataset} ${dropped} ${seed}`;

const ask = ({ dataset, dropped, draw, seed }: Values, draws: number) => ({
  rootStability: { sample: dataset, dropped, draw: draw - 1, draws, seed },
});

defineFigure("root-stability", {
  title: "Drop a few rows, get another tree",
  controls: {
    dataset: choice("Data", TABLES, "breast-cancer"),
    dropped: slider("Rows dropped", {
      min: 0.01,
      max: 0.8,
      step: 0.01,
      initial: 0.05,
      format: percent,
    }),
    // The second draw is the first that changes the root.
    draw: unseen(slider("Draw", { min: 1, max: DRAWS, initial: 2 })),
    seed: seed(1, "New tally"),
  },
  buttons: {
    resample: { label: "Next draw", press: ({ draw }) => ({ draw: (draw % DRAWS) + 1 }) },
  },
  query: (values) => ask(values, settingOf(values) === tallied ? DRAWS : STRIDE),
  followUp: ({ roots }, values) =>
    roots.length < DRAWS ? ask(values, roots.length + STRIDE) : undefined,
  mount(stage, figure) {
    const whole = new TreeDiagram({ label: "The top of the tree on all rows" });
    const drawn = new TreeDiagram({ label: "The top of the tree on the rows left" });
    const tally = new Tally(DRAWS, (draw) => figure.set({ draw: draw + 1 }));
    const legend = new Legend();
    stage.classList.add("stability-stage");
    stage.append(
      pane("The top of the tree, from all the rows", whole.element),
      pane("The same, with some rows dropped", drawn.element, legend.element),
      pane(`The first question in ${DRAWS} draws. Pick one to see its tree.`, tally.element),
    );
    return (view, values) => {
      tallied = view.roots.length === DRAWS ? settingOf(values) : undefined;
      whole.draw(view.whole);
      drawn.draw(view.drawn);
      legend.draw(classEntries(view.whole.classes));
      tally.draw(view, values.draw - 1);
    };
  },
  readouts: {
    "root-changes": {
      label: "Draws with a new root",
      value: (view) => view.changes,
      format: percent,
    },
  },
  describe({ features, wholeRoot, drawnRoot, droppedRows }, { draw }) {
    const outcome =
      drawnRoot === wholeRoot
        ? `still opens with ${features[wholeRoot]}`
        : `now opens with ${features[drawnRoot]} instead of ${features[wholeRoot]}`;
    return `Draw ${draw} drops ${counted(droppedRows, "row")}, and the tree ${outcome}.`;
  },
  challenges: {
    "shake-the-penguins": {
      goal: "Drop enough penguins to change their root in one draw out of ten.",
      met: ({ changes }, { dataset }) => dataset === "penguins" && changes >= 0.1,
    },
  },
});
