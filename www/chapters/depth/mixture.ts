import type { ScenarioView } from "../../engine/generated/ScenarioView.ts";
import { choice, percent, slider } from "../../figure/index.ts";
import { EXCESS } from "./errors.ts";
import { numbered } from "./readable.ts";
import { defineScenario, errorAt } from "./scenario.ts";
import { PENDING, standing } from "./verdicts.ts";

const rareShare = ({ repair }: ScenarioView) => repair?.parts[1]?.share;

defineScenario("mixture", {
  title: "Lions and tigers",
  source: "The authors’ set-up, our sizes",
  controls: {
    share: slider("Tigers", { min: 0.05, max: 0.5, step: 0.05, initial: 0.25, format: percent }),
    method: choice("Fitted by", { em: "EM", ascent: "Ascent" }, "em"),
  },
  rows: 20_000,
  misfit: ({ share, method }) => ({ mixture: { share, method } }),
  process: () => "mean = 2^{x₁+x₂ ± (x₃+x₄−x₅−x₆) −x₇−x₈} (lions +, tigers −)",
  measure: { ...EXCESS, short: "Excess" },
  slow: ({ method }) => method === "ascent",
  reading: ({ repair }) => ({
    heading: "The repair’s two populations (multiply where x is 1)",
    columns: numbered(8),
    rows: (repair?.parts ?? []).map((part) => ({ name: percent(part.share), part })),
    full: { product: 2.5 },
  }),
  remark(view, repair, { method }) {
    const share = percent(rareShare(view) ?? 0);
    const result = standing(repair, view.trees);
    return method === "em"
      ? `Told of no species, the repair puts ${share} of the cats in a group apart, and ${result}.`
      : `Ascent is handed the true share of ${share}, and its repair ${result}.`;
  },
  readouts: {
    "found-share": {
      label: "Share found",
      value: (view, { method }) => (method === "em" ? (rareShare(view) ?? PENDING) : "given"),
      format: percent,
    },
  },
  challenges: {
    stalled: {
      goal: "Stall the repair, so that it loses to depth 2 and is within 5% of the stumps’ error.",
      met(view) {
        const repair = view.repair?.error ?? 0;
        return repair > errorAt(view, 2) && Math.abs(repair / errorAt(view, 1) - 1) < 0.05;
      },
    },
  },
});
