import { html } from "../../draw/dom.ts";
import { choice, counted, plain } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { panel } from "../panel.ts";
import { rowHeading, scrollingTable } from "../parts.ts";
import { featureOf, isLinear, isOneTree, rankFeatures, targetOf } from "../subject.ts";
import { type Column, cellText } from "../table.ts";
import { explain, node, pathOf, ROOT } from "./link.ts";
import { answerText } from "./words.ts";

const MOST_ROWS = 100;
const MOST_COLUMNS = 12;

export const nodeRows = panel("node-rows", {
  place: "explore",
  title: "The rows and their predictions",
  wide: true,
  controls: { node, side: choice("Rows", { test: "Test", training: "Training" }, "test") },
  async run(job, { setup, values }) {
    const [path, training] = [pathOf(values.node), values.side === "training"];
    const branch = await job.ask({ branch: { setup, path, training, listed: MOST_ROWS } });
    return { ...branch, features: (await rankFeatures(job, setup)).ranked.slice(0, MOST_COLUMNS) };
  },
  mount(stage, handle) {
    const all = button("Show the whole tree’s rows", () => handle.set({ node: ROOT }), "all-rows");
    stage.parentElement?.querySelector("form")?.append(all);
    const table = scrollingTable("Rows");
    stage.append(table.element);
    return ({ key, rows, classes, features }, input) => {
      all.hidden = key === ROOT;
      const [target, columns] = [targetOf(input), features.map((at) => featureOf(input, at))];
      const headings = ["Row", target.name, "Predicted", ...columns.map(({ name }) => name)];
      const lines = rows.map(({ place, truth, predicted }) => {
        const text = (column: Column) =>
          cellText(column, column.values[place] ?? Number.NaN) || "–";
        const wrong = classes.length > 0 && truth !== predicted;
        const words = `${answerText(classes, predicted)}${wrong ? " (wrong)" : ""}`;
        const answer = html("td", { class: wrong && "wrong" }, words);
        const why = button(plain(place + 1), () => explain(place));
        why.ariaLabel = `Explain row ${place + 1}`;
        return [rowHeading(why), text(target), answer, ...columns.map(text)];
      });
      table.show(headings, lines);
    };
  },
  describe({ count, rows, conditions }, input) {
    const whose = isOneTree(input) ? "" : ", in the first tree";
    const where = conditions.length > 0 ? `where ${conditions.join(" and ")}${whose}` : "in all";
    const cut = rows.length < count ? `; ${rows.length} are listed` : "";
    const whole = conditions.length === 0 && !isLinear(input);
    const narrow = whole ? ", or a node to list only its rows" : "";
    return `${counted(count, `${input.values.side} row`)} ${where}${cut}. Choose a row’s number to see the reason for its result${narrow}.`;
  },
});
