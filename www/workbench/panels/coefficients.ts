/** What a linear model of counts shows in place of a tree. */

import { shortNumber } from "../../draw/text.ts";
import type { CoefficientsView } from "../../engine/generated/CoefficientsView.ts";
import { counted, decimals, percent } from "../../figure/index.ts";
import { panel } from "../panel.ts";
import { rowHeading, scrollingTable } from "../parts.ts";
import { isLinear } from "../subject.ts";
import { signed } from "../understand/words.ts";

const MOST_TERMS = 500;

/** A factor near 1 needs its decimals. */
const factorText = (factor: number) =>
  (factor > 0.1 && factor < 10 ? decimals(3) : shortNumber)(factor);

const headingsOf = ({ parts }: CoefficientsView) =>
  parts.flatMap(({ share }, at) => {
    const part = `Part ${at + 1}${share < 1 ? ` (${percent(share)} of rows)` : ""}`;
    return [parts.length > 1 ? part : "Coefficient", "Factor"];
  });

export const coefficients = panel("coefficients", {
  place: "main",
  controls: {},
  applies: isLinear,
  run: (job, { setup }) => job.ask({ coefficients: { setup } }),
  mount(stage) {
    const table = scrollingTable("The model’s coefficients");
    stage.append(table.element);
    return (view) => {
      const rows = view.terms
        .slice(0, MOST_TERMS)
        .map((term, at) => [
          rowHeading(term),
          ...view.parts.flatMap(({ coefficients, factors }) => [
            signed(coefficients[at] ?? 0),
            `× ${factorText(factors[at] ?? 1)}`,
          ]),
        ]);
      table.show(["Term", ...headingsOf(view)], rows);
    };
  },
  describe({ terms, parts }) {
    const cut = terms.length > MOST_TERMS ? `, of which these are the first ${MOST_TERMS}` : "";
    const whose = parts.length > 1 ? "its part’s" : "the predicted";
    return `The model has ${counted(terms.length, "term")}${cut}. One unit more of a term multiplies ${whose} count by the factor. The units are the features’ own, so a larger coefficient need not matter more.`;
  },
});
