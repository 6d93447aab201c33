import { chart, labels, line } from "../../draw/chart.ts";
import { classColour } from "../../draw/colour.ts";
import { setAttributes, svg } from "../../draw/dom.ts";
import { Handle } from "../../draw/handle.ts";
import { classEntries, Legend } from "../../draw/legend.ts";
import { markOf } from "../../draw/marks.ts";
import { dot } from "../../draw/points.ts";
import { defineFigure, pane, percent, slider } from "../../figure/index.ts";
import { score } from "./score.ts";
import "./impurity.css";

const ABREAST = 10;
const GLASS =
  "M32 12V19C32 27 4 24 4 44V138Q4 152 18 152H118Q132 152 132 138V44C132 24 104 27 104 19V12";

/** Packs points into a jar from the bottom up, each row resting in the dips of the one below. */
function packed(label: number, index: number): SVGElement {
  const row = Math.floor(index / ABREAST);
  const across = 13.8 + 11.4 * ((index % ABREAST) + (row % 2) / 2);
  return svg("path", {
    d: markOf(label),
    fill: `var(--${classColour(label)})`,
    transform: `translate(${across} ${142 - 10.8 * row}) scale(4.1)`,
  });
}

defineFigure("impurity", {
  title: "How mixed is the jar?",
  controls: {
    share: slider("Share of orange", { min: 0, max: 1, step: 0.01, initial: 0.2, format: percent }),
  },
  query: ({ share }) => ({ impurity: { share } }),
  mount(stage, figure) {
    const contents = svg("g");
    const jar = svg(
      "svg",
      { class: "jar", viewBox: "0 0 136 156", role: "img" },
      svg("path", { class: "glass", d: GLASS }),
      svg("rect", { class: "lid", x: 27, y: 3, width: 82, height: 10, rx: 3 }),
      contents,
    );
    const plot = chart({
      label: "Gini impurity and entropy at every share of orange",
      x: { name: "Share of orange", domain: [0, 1], format: percent },
      y: { name: "Impurity", domain: [0, 1.15], ticks: [0, 0.25, 0.5, 0.75, 1] },
    });
    const handle = new Handle(plot, {
      label: "Share of orange, on the chart",
      along: "x",
      describe: ([share]) => percent(share),
      onMove: ([share]) => figure.set({ share }),
    });
    stage.classList.add("impurity-stage");
    stage.append(
      pane("A jar of 100 points", jar, new Legend(classEntries(["Blue", "Orange"])).element),
      pane("Two measures of its mixture. Drag the line.", plot.element),
    );
    return ({ jar: classes, gini, entropy, curves }, { share }) => {
      contents.replaceChildren(...Array.from(classes, packed));
      setAttributes(jar, { "aria-label": `A jar whose points are ${percent(share)} orange` });

      plot.draw([
        line(curves.shares, curves.entropy, { colour: "ink-soft", dashed: true }),
        line(curves.shares, curves.gini, { colour: "accent-data", width: 2.5 }),
        // Off centre, so that the line does not cross them at the even jar.
        labels([
          { text: "Entropy, in bits", at: [0.66, 0.98] },
          { text: "Gini", at: [0.66, 0.47], colour: "accent-data" },
        ]),
        dot(share, entropy, { colour: "ink-soft", size: 1.8 }),
        dot(share, gini, { size: 1.8 }),
      ]);
      handle.moveTo([share, 0]);
    };
  },
  readouts: {
    gini: { label: "Gini impurity", value: (view) => view.gini, format: score },
    entropy: { label: "Entropy, in bits", value: (view) => view.entropy, format: score },
  },
  describe({ gini }, { share }) {
    if (gini === 0) return "The jar is pure: every draw gives one colour, and both measures are 0.";
    const peak = share === 0.5 ? " No jar of two colours is more mixed." : "";
    return `Draw a point, put it back and draw again: the colours differ ${percent(gini)} of the time, and that chance is the Gini impurity.${peak}`;
  },
  challenges: {
    mirror: {
      goal: "At 20% orange the Gini impurity is 0.320. Find the other such jar.",
      met: ({ gini }, { share }) => share > 0.5 && score(gini) === "0.320",
    },
  },
});
