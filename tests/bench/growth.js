// How time and memory grow with the rows, and whether memory stops growing with use.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { tabular } from "./data.js";
import { ms, table, times, verdict } from "./measure.js";
import { nativePeers } from "./peers.js";

const CHILD = fileURLToPath(new URL("one-fit.js", import.meta.url));
const TABLE_MB = 160;

/** A WebAssembly memory never shrinks, so each measurement gets a process of its own. */
const alone = (...job) => JSON.parse(execFileSync(process.execPath, [CHILD, JSON.stringify(job)]));

function growthOfPeer(workload, peer, rows) {
  const probe = tabular(100, 2);
  const [few, many] = [rows, 10 * rows].map(
    (count) => nativePeers(workload, tabular(count, 1), probe, probe.x, peer)[0].fit,
  );
  return `${peer} ${ms(few)} → ${ms(many)}, ${times(many / few)}`;
}

export function growth() {
  const row = table(
    "Ten times the rows, of 20 columns",
    "Model",
    "Rows",
    "Time, ms",
    "Wasm memory, MB",
    "Budget: 13× and 11×",
    "Fastest peer, ms",
  );
  for (const [name, rows, options, { workload, peer, classes }] of [
    ["Tree of depth 12", 100_000, { maxDepth: 12 }, { workload: "tree", peer: "YDF" }],
    ["The same, of five classes", 100_000, { maxDepth: 12 }, { classes: 5 }],
    ["The same, of a number", 100_000, { maxDepth: 12 }, { classes: 0 }],
    ["Forest of 100", 20_000, { model: "forest" }, { workload: "forest", peer: "YDF" }],
    [
      "100 rounds of boosting",
      100_000,
      { model: "boost" },
      { workload: "boost", peer: "scikit-learn" },
    ],
  ]) {
    const [small, large] = [rows, 10 * rows].map((count) => alone(count, options, 3, { classes }));
    const [time, memory] = [large.time / small.time, large.peak / small.peak];
    row(
      name,
      `${rows.toLocaleString("en")} → ${(10 * rows).toLocaleString("en")}`,
      `${ms(small.time)} → ${ms(large.time)}, ${times(time)}`,
      `${ms(small.peak)} → ${ms(large.peak)}, ${times(memory)}`,
      verdict(time <= 13 && memory <= 11 && large.peak <= 4 * TABLE_MB),
      peer ? growthOfPeer(workload, peer, rows) : "",
    );
  }
  const { early, peak } = alone(1000, { model: "forest", trees: 5 }, 1000);
  console.log(
    `\nOver 1,000 fits, each freed: ${ms(early)} MB after the tenth, ${ms(peak)} MB after the last.`,
  );
}
