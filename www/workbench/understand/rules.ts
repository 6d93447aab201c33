import { classColour } from "../../draw/colour.ts";
import { html } from "../../draw/dom.ts";
import { shortNumber } from "../../draw/text.ts";
import type { LeafRule } from "../../engine/generated/LeafRule.ts";
import { counted, decimals, plain } from "../../figure/index.ts";
import { button } from "../../figure/parts.ts";
import { panel } from "../panel.ts";
import { isOneTree } from "../subject.ts";
import { chooseNode, isWithin, onLight, point, relight } from "./link.ts";
import { answerText } from "./words.ts";

const hundredths = (share: number) => decimals(0)(100 * share);

function record({ trainRows, testRows, found, interval }: LeafRule): string {
  const [learned, tested] = [counted(trainRows, "training row"), counted(testRows, "test row")];
  if (found === null) return `${learned}; no test rows`;
  if (!interval) return `${learned}; mean ${shortNumber(found)} in ${tested}`;
  return `${learned}; right for ${hundredths(found)}% (${interval.map(hundredths).join("–")}) of ${tested}`;
}

function item(rule: LeafRule, classes: string[]): HTMLElement {
  const answer = html("b", {}, answerText(classes, rule.prediction));
  const hue = classes.length > 0 ? classColour(rule.prediction) : "accent-data";
  const clauses = rule.conditions.flatMap((words, at) => [
    html("i", {}, at ? " and " : "If "),
    words,
  ]);
  const press = button("", () => chooseNode(rule.key));
  const then = html("i", {}, clauses.length > 0 ? " then " : "Always ");
  press.append(...clauses, then, answer, html("small", {}, record(rule)));
  press.style.setProperty("--hue", `var(--${hue})`);
  for (const event of ["mouseenter", "focus"]) press.addEventListener(event, () => point(rule.key));
  for (const event of ["mouseleave", "blur"]) press.addEventListener(event, () => point(undefined));
  return html("li", { "data-key": rule.key }, press);
}

export const rules = panel("rules", {
  place: "explore",
  title: "The tree as rules",
  controls: {},
  applies: isOneTree,
  run: (job, { setup }) => job.ask({ leafRules: { setup } }),
  mount(stage) {
    const list = html("ol", { class: "bench-rules" });
    stage.append(list);
    onLight((key) => {
      for (const rule of list.querySelectorAll("li")) {
        const lit = key.includes(".") && isWithin(rule.dataset.key ?? "", key);
        rule.classList.toggle("lit", lit);
      }
    });
    return (view) => {
      list.replaceChildren(...view.rules.map((rule) => item(rule, view.classes)));
      relight();
    };
  },
  describe({ rules, leaves, classes }, { setup: { options } }) {
    return [
      rules.length < leaves && `These are the first ${rules.length} of ${plain(leaves)} rules.`,
      options.routing === "soft" && "A soft tree blends neighbouring rules.",
      options.split === "oblique" && "Weights are rounded, and scaled so that the largest is 1.",
      options.leaf === "linear" && "Each answer is the average of a linear leaf.",
      classes.length > 0 && "Brackets hold 95% intervals.",
      "Choose a rule to see its rows.",
    ]
      .filter(Boolean)
      .join(" ");
  },
});
