import { Handle } from "../../draw/handle.ts";
import { classEntries, Legend } from "../../draw/legend.ts";
import { plane, planeAxes } from "../../draw/plane.ts";
import { points } from "../../draw/points.ts";
import { cuts, regions, spotlight } from "../../draw/regions.ts";
import { TreeDiagram } from "../../draw/tree/diagram.ts";
import { counted, defineFigure, pane, slider, unseen } from "../../figure/index.ts";
import "./applicant.css";

const MOST_QUESTIONS = 2;
const AXES = ["Income, $1,000s", "Late payments"] as const;

defineFigure("applicant", {
  title: "One applicant, one path",
  controls: {
    income: slider("Income", { min: 20, max: 120, initial: 76, format: (k) => `$${k}k` }),
    late: slider("Late payments", { min: 0, max: 5, initial: 0 }),
    answered: unseen(
      slider("Questions answered", { min: 0, max: MOST_QUESTIONS, initial: MOST_QUESTIONS }),
    ),
  },
  query: ({ income, late }) => ({ applicant: { income, late } }),
  buttons: {
    step: {
      label: "Step through",
      press: ({ answered }, { path }) => ({
        answered: answered >= path.length - 1 ? 0 : answered + 1,
      }),
    },
  },
  // A new applicant is shown all the way to their decision.
  adjust: () => ({ answered: MOST_QUESTIONS }),
  mount(stage, figure) {
    const diagram = new TreeDiagram({ label: "The lender’s tree, with the applicant’s path lit" });
    const map = plane({ label: "Earlier applicants, by income and late payments" });
    const legend = new Legend();
    const ring = new Handle(map, {
      label: "The applicant",
      along: "both",
      step: 1,
      describe: ([income, late]) => `$${income}k, ${counted(late, "late payment")}`,
      onMove: ([income, late]) => figure.set({ income, late }),
    });
    stage.classList.add("applicant-stage");
    stage.append(
      pane("The path through the questions", diagram.element),
      pane("Earlier applicants. Drag the ring to move this one.", map.element, legend.element),
    );
    return ({ tree, bounds, history, path }, { income, late, answered }) => {
      const walked = path.slice(0, answered + 1);
      const within = tree.nodes[walked.at(-1) ?? 0]?.region ?? [];
      diagram.draw(tree);
      diagram.light(walked);
      legend.draw(classEntries(tree.classes));
      map.draw(
        [regions(tree), cuts(tree), spotlight(within), points(history, { size: 1.4 })],
        planeAxes(bounds, AXES),
      );
      ring.moveTo([income, late]);
    };
  },
  readouts: {
    decision: {
      label: "Decision",
      value: ({ path, decision }, { answered }) =>
        answered < path.length - 1 ? "not yet" : decision,
    },
  },
  describe({ tree, path, decision }, { income, late, answered }) {
    const facts = [`$${income}k`, `${late}`];
    const nodes = path.map((index) => tree.nodes[index]);
    const told = nodes
      .slice(1, answered + 1)
      .map((node, at) => `${nodes[at]?.question} With ${facts[at]}, ${node?.answer}.`);
    const waiting = nodes[answered]?.question;
    const end = waiting
      ? `${answered === 0 ? "First" : "Next"} question: ${waiting}`
      : `So the decision is “${decision}”.`;
    return [...told, end].join(" ");
  },
  challenges: {
    "just-enough": {
      goal: "Win approval on the lowest income that can get it.",
      met: ({ decision }, { income }) => decision === "approve" && income === 55,
    },
  },
});
