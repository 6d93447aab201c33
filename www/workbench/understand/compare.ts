import { switchControls } from "../../chapters/beyond/switches.ts";
import { band, chart, line, rule } from "../../draw/chart.ts";
import { Legend } from "../../draw/legend.ts";
import { points } from "../../draw/points.ts";
import type { HeldOutScore } from "../../engine/generated/HeldOutScore.ts";
import type { Setup } from "../../engine/generated/Setup.ts";
import type { VersusView } from "../../engine/generated/VersusView.ts";
import { counted, plain } from "../../figure/index.ts";
import type { Job } from "../job.ts";
import { panel } from "../panel.ts";
import { valuesOf } from "../store.ts";
import { isLinear, isOneTree, type Subject } from "../subject.ts";
import { around, BLANK } from "./axes.ts";
import { type Bar, Bars } from "./bars.ts";
import { measureOf, shortfallText } from "./words.ts";

const DEEPEST = 12;
/** Past this many values, full-sized rivals would keep the reader waiting for minutes. */
const BIG = 2_000_000;

const variant = ({ question }: Setup, options: Setup["options"], prune = false): Setup => ({
  question,
  options,
  prune,
  edits: [],
});

function rivalsOf({ table, setup }: Subject) {
  const big = table.rows * setup.question.features.length > BIG;
  const minSamplesLeaf = Math.ceil(table.rows / 10_000);
  const forest: Setup["options"] = big
    ? { trees: 10, minSamplesLeaf, maxFeatures: "sqrt" }
    : { trees: 100 };
  const pace = big ? { rounds: 30, learningRate: 0.3 } : { rounds: 100, learningRate: 0.1 };
  const limit = big ? `, ${plain(minSamplesLeaf)}+ rows a leaf` : "";
  return [
    {
      name: "the booster",
      label: `Booster, ${pace.rounds} rounds`,
      setup: variant(setup, { model: "boost", ...pace, maxDepth: table.rows < 50_000 ? 3 : 6 }),
    },
    {
      name: "the forest",
      label: `Forest, ${forest.trees} trees${limit}`,
      setup: variant(setup, { model: "forest", ...forest }),
    },
  ];
}

type Match = ReturnType<typeof rivalsOf>[number] & VersusView;

interface Standings {
  baseline: HeldOutScore;
  played: Match[];
}

const isReadable = (subject: Subject) => isOneTree(subject) || isLinear(subject);

function isSameModel(one: Setup, other: Setup): boolean {
  const switchedOff = valuesOf(switchControls, {});
  const filled = ({ options }: Setup): Setup["options"] => ({ ...switchedOff, ...options });
  const [ours, theirs] = [filled(one), filled(other)];
  return Object.keys({ ...ours, ...theirs }).every((name) => ours[name] === theirs[name]);
}

/** Sets the reader's model, or a small tree if that is an ensemble, against each rival in turn. */
async function* matches(job: Job, subject: Subject): AsyncGenerator<Match> {
  const small = variant(subject.setup, { model: "tree", maxLeaves: 12 }, true);
  const setup = isReadable(subject) ? subject.setup : small;
  await job.fit(setup);
  const kind = subject.setup.options.model === "forest" ? "forest" : "booster";
  const own = { name: `your ${kind}`, label: `Your ${kind}`, setup: subject.setup };
  const others = rivalsOf(subject).filter((rival) => !isSameModel(rival.setup, own.setup));
  for (const rival of isReadable(subject) ? others : [own, ...others]) {
    await job.fit(rival.setup);
    yield { ...rival, ...(await job.ask({ versus: { setup, rival: rival.setup } })) };
  }
}

const strongest = (all: Match[]): Match =>
  all.reduce((best, next) => (next.shortfall.value > best.shortfall.value ? next : best));

function readableName(subject: Subject, leaves: number): string {
  if (isLinear(subject)) return "Your linear model";
  return `${isOneTree(subject) ? "Your" : "A pruned"} tree of ${counted(leaves, "leaf", "leaves")}`;
}

export const comparison = panel("comparison", {
  place: "compare",
  title: "What does a readable model give up?",
  controls: {},
  async run(job, input, show: (view: Standings) => void) {
    const { baseline } = await job.ask({ headline: { setup: input.setup } });
    const view: Standings = { baseline, played: [] };
    for await (const match of matches(job, input)) {
      view.played.push(match);
      show(view);
    }
    return view;
  },
  mount(stage) {
    const bars = new Bars("Each model’s test score, with its 95% interval");
    stage.append(bars.element);
    return ({ baseline, played }, input) => {
      const [{ name, score: format }, { score, leaves }] = [measureOf(input), strongest(played)];
      const bar = (label: string, { value, interval }: HeldOutScore, strong = false): Bar => {
        const text = `${format(value)} (${interval.map((end) => format(end)).join(" to ")})`;
        return { label, text, whisker: interval, dot: value, strong };
      };
      const all = [
        bar(name === "RMSE" ? "Always the mean" : "Always the commonest", baseline),
        bar(readableName(input, leaves), score, true),
        ...played.map(({ label, rival }) => bar(label, rival)),
      ];
      const axis =
        name === "RMSE"
          ? { name: "Test RMSE (lower is better)" }
          : { name: "Test accuracy", format };
      bars.draw(all, axis);
    };
  },
  describe({ played }, input) {
    const { leaves, shortfall, name } = strongest(played);
    return `${readableName(input, leaves)} ${shortfallText(input, shortfall, name)}. All are scored on the same test rows, and the rivals are not tuned.`;
  },
});

export const sweep = panel("sweep", {
  place: "compare",
  title: "How deep must a tree be?",
  controls: {},
  async run(job, input) {
    const played: Match[] = [];
    for await (const match of matches(job, input)) played.push(match);
    const { setup: rival, name, label, rival: level } = strongest(played);
    const setup = variant(input.setup, { model: "tree", maxDepth: DEEPEST });
    await job.fit(setup);
    return { name, label, level, ...(await job.ask({ depthSweep: { setup, rival } })) };
  },
  mount(stage) {
    const plot = chart({
      label: "The test score of an unpruned tree at each depth",
      aspect: 1.7,
      x: BLANK,
      y: BLANK,
    });
    const legend = new Legend();
    stage.append(plot.element, legend.element);
    return ({ depths, label, level }, input) => {
      const { name, score } = measureOf(input);
      const x = Float64Array.from(depths.keys(), (at) => at + 1);
      const y = Float64Array.from(depths, (one) => one.score.value);
      const end = (side: 0 | 1) => depths.map((one) => one.score.interval[side]);
      plot.draw(
        [
          band(x, end(0), end(1), "accent-data"),
          rule("y", level.value, { colour: "ink", width: 1.5, dashed: true }),
          line(x, y, { colour: "accent-data" }),
          points({ x, y }, { colour: "accent-data", size: 1.2 }),
        ],
        {
          x: { name: "Depth", domain: [0.7, x.length + 0.3], ticks: [...x] },
          y: {
            name: `Test ${name}`,
            domain: around([...end(0), ...end(1), level.value]),
            format: score,
          },
        },
      );
      legend.draw([
        { name: "An unpruned tree, with its 95% interval", colour: "accent-data", mark: "line" },
        { name: label, colour: "ink", mark: "dashed" },
      ]);
    };
  },
  describe({ depths, name }, input) {
    const least = Math.min(...depths.map(({ shortfall }) => shortfall.value));
    const best = depths.findIndex(({ shortfall }) => shortfall.value === least);
    const { leaves = 0, shortfall } = depths[best] ?? {};
    const effect = shortfall ? shortfallText(input, shortfall, name) : "";
    return `The best depth here is ${best + 1}, with ${counted(leaves, "leaf", "leaves")}. It ${effect}. Picking a depth by its test score flatters it a little.`;
  },
});
