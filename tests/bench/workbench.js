// The workbench: what a second worker buys, and whether the page stays responsive.

import { writeFileSync } from "node:fs";
import { launch } from "../support/browser.js";
import { csv, scratchFile } from "./data.js";
import { ms, table, times, verdict } from "./measure.js";

/** Runs in the page: records how long the workbench is busy each time, and every long task. */
function observe(cores) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  const [figure, seen] = [document.querySelector("coppice-figure"), { busy: [], tasks: [] }];
  let since;
  new MutationObserver(() => {
    if (figure.ariaBusy === "true") since ??= performance.now();
    else if (since) {
      seen.busy.push(performance.now() - since);
      since = undefined;
    }
  }).observe(figure, { attributeFilter: ["aria-busy"] });
  new PerformanceObserver((list) =>
    seen.tasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ entryTypes: ["longtask"] });
  window.seen = seen;
}

async function work(site, file, cores, settings) {
  const { page, figure, close } = await site.visit("workbench/");
  page.setDefaultTimeout(300_000);
  const bench = figure("workbench");
  await bench.settled();
  await page.evaluate(observe, cores);
  await bench.control("file").setInputFiles(file);
  await page.waitForFunction(() => window.seen.busy.length > 0);
  for (const [name, value] of settings) await bench.set(name, value);
  const accuracy = await bench.readout("test-accuracy");
  const { busy, tasks } = await page.evaluate(() => window.seen);
  await close();
  return { time: Math.max(...busy), longest: Math.max(0, ...tasks), accuracy };
}

export async function workbench() {
  const row = table(
    "The workbench",
    "Job",
    "One worker, ms",
    "Two, ms",
    "Target: 1.7×, same result",
    "Main-thread tasks over 50 ms",
  );
  const site = await launch();
  for (const [name, rows, settings, target] of [
    [
      "A forest of 300 on 100,000 × 21",
      100_000,
      [
        ["model", "forest"],
        ["trees", 300],
      ],
      true,
    ],
    ["A forest of 100 on 100,000 × 21", 100_000, [["model", "forest"]], true],
    ["Comparing models on 100,000 × 21", 100_000, [["view", "compare"]], false],
    ["From a file of 1,000,000 × 21 to the first tree", 1_000_000, [], false],
  ]) {
    const file = scratchFile("table.csv");
    writeFileSync(file, csv(rows));
    const runs = [];
    for (const cores of [1, 2, 1, 2])
      runs.push({ cores, ...(await work(site, file, cores, settings)) });
    const quickest = runs.toSorted((a, b) => a.time - b.time);
    const [one, two] = [1, 2].map((cores) => quickest.find((run) => run.cores === cores));
    const [gain, longest] = [one.time / two.time, Math.max(...runs.map((run) => run.longest))];
    const goal = target ? `: ${verdict(gain >= 1.7 && one.accuracy === two.accuracy)}` : "";
    row(
      name,
      ms(one.time),
      ms(two.time),
      times(gain) + goal,
      longest ? `**${ms(longest)} ms**` : "none",
    );
  }
  await site.close();
}
