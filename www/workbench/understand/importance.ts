import type { ShuffleView } from "../../engine/generated/ShuffleView.ts";
import { counted } from "../../figure/index.ts";
import { panel } from "../panel.ts";
import { featureOf, hasClasses, rankFeatures } from "../subject.ts";
import { type Bar, Bars } from "./bars.ts";
import { measureOf, someOf } from "./words.ts";

const MOST_SHUFFLED = 100;
const MOST_SHOWN = 10;

interface Shuffled {
  used: number;
  found: (ShuffleView & { feature: number })[];
}

export const importance = panel("importance", {
  place: "explain",
  title: "Which features matter?",
  controls: {},
  async run(job, { setup }, show: (view: Shuffled) => void) {
    const { ranked, used } = await rankFeatures(job, setup);
    const view: Shuffled = { used, found: [] };
    const features = ranked.slice(0, Math.min(used, MOST_SHUFFLED));
    for (const [done, feature] of features.entries()) {
      job.report(`Shuffling feature ${done + 1} of ${features.length}`, done / features.length);
      view.found.push({ feature, ...(await job.ask({ shuffle: { setup, feature } })) });
      view.found.sort((a, b) => b.mean - a.mean);
      if (done >= MOST_SHOWN) show(view);
    }
    return view;
  },
  mount(stage) {
    const bars = new Bars("The permutation importance of each feature");
    stage.append(bars.element);
    return ({ found }, input) => {
      const { gap } = measureOf(input);
      const all = found.slice(0, MOST_SHOWN).map(
        ({ feature, mean, spread }): Bar => ({
          label: featureOf(input, feature).name,
          text: gap(mean),
          spans: [{ over: [0, mean], colour: "accent-data" }],
          whisker: spread,
        }),
      );
      const axis = hasClasses(input)
        ? { name: "Points of accuracy lost when shuffled", format: gap }
        : { name: "RMSE added when shuffled" };
      bars.element.hidden = all.length === 0;
      bars.draw(all, axis, 0);
    };
  },
  describe({ found, used }, input) {
    const [first, all] = [found[0], input.setup.question.features.length];
    if (!first) return "The model uses no feature.";
    const lead =
      first.mean > 0
        ? `Shuffling ${featureOf(input, first.feature).name} hurts most.`
        : "No shuffle hurts.";
    const tried = found.length < used ? `; ${found.length} were tried` : "";
    const top = found.length > MOST_SHOWN ? `; the top ${MOST_SHOWN} are shown` : "";
    const rows = someOf(first.rows, first.testRows, "test rows");
    return `${lead} The model uses ${used} of ${counted(all, "feature")}${tried}${top}. Lines span a standard deviation either way over ${first.shuffles} shuffles of ${rows}. A feature can look idle because another stands in for it.`;
  },
});
