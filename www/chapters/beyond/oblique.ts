import { line } from "../../draw/chart.ts";
import { Handle } from "../../draw/handle.ts";
import { points } from "../../draw/points.ts";
import { counted, defineFigure, percent, seed, slider } from "../../figure/index.ts";
import { duellist } from "./duel.ts";

/** How far from the centre the handle sits on the boundary. */
const ARM = 0.85;
const degrees = (angle: number) => `${angle}°`;

defineFigure("oblique", {
  title: "A staircase, or one tilted line",
  controls: {
    angle: slider("Angle of the true boundary", { min: 0, max: 90, initial: 45, format: degrees }),
    depth: slider("Depth", { min: 1, max: 8, initial: 3 }),
    seed: seed(),
  },
  query: (values) => ({ oblique: values }),
  mount(stage, figure) {
    const axis = duellist(stage, "Axis: one feature");
    const oblique = duellist(stage, "Oblique: a weighted sum");
    const handle = new Handle(axis.map, {
      label: "The end of the true boundary",
      along: "both",
      step: 0.05,
      onMove: ([x, y]) => figure.set({ angle: (Math.atan2(y, x) * 180) / Math.PI }),
      describe: () => degrees(figure.values.angle),
    });
    return (view) => {
      const [x, y] = view.direction;
      const truth = line([-2 * x, 2 * x], [-2 * y, 2 * y], { dashed: true, width: 1.25 });
      axis.draw(view.axis, points(view.points), truth);
      oblique.draw(view.oblique, points(view.points), truth);
      handle.moveTo([ARM * x, ARM * y]);
    };
  },
  readouts: {
    "axis-leaves": { label: "Leaves for 98%, axis", value: (view) => view.axisLeaves },
    "axis-accuracy": {
      label: "Test accuracy, axis",
      value: (view) => view.axis.measures.score,
      format: percent,
    },
    "oblique-leaves": { label: "Leaves for 98%, oblique", value: (view) => view.obliqueLeaves },
    "oblique-accuracy": {
      label: "Test accuracy, oblique",
      value: (view) => view.oblique.measures.score,
      format: percent,
    },
  },
  describe({ axisLeaves, obliqueLeaves }, { angle }) {
    const leaves = counted(axisLeaves, "leaf", "leaves");
    return axisLeaves === obliqueLeaves
      ? `At ${angle}° tilting saves no leaves: either tree gets 98% of its training points right with ${leaves}.`
      : `To get 98% of the training points right along the dashed boundary at ${angle}°, the staircase needs ${leaves} and the oblique tree ${obliqueLeaves}.`;
  },
  challenges: {
    "no-stairs": {
      goal: "Turn the boundary until the staircase needs no more leaves than the tilted line.",
      met: ({ axisLeaves, obliqueLeaves }) => axisLeaves <= obliqueLeaves,
    },
  },
});
