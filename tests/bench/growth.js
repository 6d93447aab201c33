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
  for (const [name, rows, options, workload, peer] of [
    ["Tree of depth 12", 100_000, { maxDepth: 12 }, "tree", "YDF"],
    ["Forest of 100", 20_000, { model: "forest" }, "forest", "YDF"],
    ["100 rounds of boosting", 100_000, { model: "boost" }, "boost", "scikit-learn"],
  ]) {
    const [small, large] = [alone(rows, options, 3), alone(10 * rows, options, 3)];
    const [time, memory] = [large.time / small.time, large.peak / small.peak];
    const probe = tabular(100, 2);
    const [few, many] = [rows, 10 * rows].map(
      (count) => nativePeers(workload, tabular(count, 1), probe, probe.x, peer)[0].fit,
    );
    row(
      name,
      `${rows.toLocaleString("en")} → ${(10 * rows).toLocaleString("en")}`,
      `${ms(small.time)} → ${ms(large.time)}, ${times(time)}`,
      `${ms(small.peak)} → ${ms(large.peak)}, ${times(memory)}`,
      verdict(time <= 13 && memory <= 11 && large.peak <= 4 * TABLE_MB),
      `${peer} ${ms(few)} → ${ms(many)}, ${times(many / few)}`,
    );
  }
  const { early, peak } = alone(1000, { model: "forest", trees: 5 }, 1000);
  console.log(
    `\nOver 1,000 fits, each freed: ${ms(early)} MB after the tenth, ${ms(peak)} MB after the last.`,
  );
}
