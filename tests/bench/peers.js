// The headline workloads: the library and its peers on the same rows, one thread each.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fit, readTable } from "coppice";
import { DecisionTreeClassifier } from "ml-cart";
import { RandomForestClassifier } from "ml-random-forest";
import { inferSchema, initParser } from "udsv";
import { launch } from "../support/browser.js";
import { csv, FOLDER, grid, rowsOf, scratchFile, spirals, tabular } from "./data.js";
import { timeControl } from "./figures.js";
import { free, least, ms, table, times, verdict } from "./measure.js";

/** `targets` are the ratios to reach in fitting and in predicting. */
const WORKLOADS = {
  tree: { rows: 100_000, options: { maxDepth: 12 }, targets: [2, 2] },
  forest: { rows: 20_000, options: { model: "forest" }, targets: [3, 2] },
  boost: { rows: 100_000, options: { model: "boost" }, targets: [2, 1] },
};
const DRAG = { model: "forest", trees: 150, maxDepth: 7, maxFeatures: "all" };

/** Every peer of a workload; or just the one named, which is then run once. */
export function nativePeers(workload, train, test, probe, only) {
  const files = {
    x: train.x.values,
    y: train.y,
    "test-x": test.x.values,
    "test-y": test.y,
    probe: probe.values,
  };
  for (const [name, values] of Object.entries(files)) writeFileSync(scratchFile(name), values);
  const script = [
    "tests/bench/native_peers.py",
    FOLDER,
    workload,
    probe.columns,
    ...(only ? [1, only] : [workload === "drag" ? 9 : 2]),
  ];
  return JSON.parse(execFileSync(process.env.COPPICE_PYTHON, script.map(String)));
}

/** The crate's times on the files that `nativePeers` wrote. */
function nativeCoppice(options, columns) {
  const cargo = "run --quiet --release --package coppice-trees --example workload".split(" ");
  const job = [FOLDER, String(columns), JSON.stringify(Object.entries(options))];
  return JSON.parse(execFileSync("cargo", [...cargo, ...job]));
}

async function ours(options, train, test, probe) {
  const { time, result: model } = await least(() => fit(train, options), { discard: free });
  const predict = (await least(() => model.predict(probe))).time;
  return { name: "Coppice", fit: time, predict, accuracy: model.evaluate(test).accuracy };
}

async function forestFigure() {
  const site = await launch();
  const figure = (await site.visit("space/?forest.trees=150&forest.dataset=spiral")).figure(
    "forest",
  );
  const timed = await timeControl(figure, "seed", { inputs: 41 });
  await site.close();
  return timed;
}

const best = (peers, key, sign = 1) => peers.toSorted((a, b) => sign * (a[key] - b[key]))[0];

export async function peers() {
  const row = table(
    "Beside the peers",
    "Workload",
    "Coppice, ms",
    "Fastest peer, ms",
    "Ratio",
    "Target",
    "The Rust crate, ms",
  );
  const compare = (what, time, name, theirs, target, native) => {
    const goal = target ? `${target}×: ${verdict(theirs / time >= target)}` : "";
    row(
      what,
      ms(time),
      `${name} ${ms(theirs)}`,
      times(theirs / time),
      goal,
      native ? ms(native) : "",
    );
  };
  const runs = [];

  const [points, freshPoints, surface] = [spirals(400, 1), spirals(400, 2), grid(256)];
  const dragPeers = nativePeers("drag", points, freshPoints, surface);
  runs.push(["drag", await ours(DRAG, points, freshPoints, surface), dragPeers, 0.03]);
  const ydf = dragPeers.find(({ name }) => name === "YDF");
  const figure = await forestFigure();
  compare("`drag`: our median against YDF's best", figure.first, "YDF", ydf.fit + ydf.predict, 3);
  compare("`drag`: our best", figure.best, "YDF", ydf.fit + ydf.predict);

  for (const [workload, { rows, options, targets }] of Object.entries(WORKLOADS)) {
    const [train, test] = [tabular(rows, 3), tabular(rows, 4)];
    const [theirs, own] = [
      nativePeers(workload, train, test, test.x),
      await ours(options, train, test, test.x),
    ];
    const native = nativeCoppice(options, test.x.columns);
    for (const [index, step] of ["fit", "predict"].entries()) {
      const peer = best(theirs, step);
      compare(
        `\`${workload}\`: ${step}`,
        own[step],
        peer.name,
        peer[step],
        targets[index],
        native[index],
      );
    }
    runs.push([workload, own, theirs, 0.005]);
  }

  const bytes = csv(300_000);
  const byUdsv = () => {
    const text = new TextDecoder().decode(bytes);
    return initParser(inferSchema(text)).typedCols(text);
  };
  const read = await least(() => readTable(bytes, "bench.csv"));
  compare(
    `\`csv\`: ${Math.round(bytes.length / 1e6)} MB`,
    read.time,
    "uDSV",
    (await least(byUdsv)).time,
    2,
  );

  const small = tabular(2000, 5);
  for (const [what, name, data, options, peer] of [
    [
      "A tree on 2,000 × 20",
      "ml-cart",
      small,
      { maxDepth: 12 },
      new DecisionTreeClassifier({ maxDepth: 12, minNumSamples: 1 }),
    ],
    [
      "`drag`'s forest",
      "ml-random-forest",
      points,
      DRAG,
      new RandomForestClassifier({
        nEstimators: 150,
        maxFeatures: 2,
        treeOptions: { maxDepth: 7 },
      }),
    ],
  ]) {
    const [x, y] = [rowsOf(data.x), [...data.y]];
    const own = await least(() => fit({ ...data, x, y }, options), { discard: free });
    compare(`${what}: fit`, own.time, name, (await least(() => peer.train(x, y))).time);
  }

  const score = table(
    "Held-out accuracy in those runs",
    "Workload",
    "Coppice",
    "Peers",
    "Allowed gap",
  );
  for (const [workload, own, theirs, gap] of runs) {
    const listed = theirs.map(({ name, accuracy }) => `${name} ${accuracy.toFixed(4)}`).join(", ");
    const holds = own.accuracy >= best(theirs, "accuracy", -1).accuracy - gap;
    score(`\`${workload}\``, own.accuracy.toFixed(4), listed, `${gap}: ${verdict(holds)}`);
  }
}
