import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl } from "../support/checks.js";
import { open } from "../support/harness.js";

test("every control changes the picture and the link, and the link restores it", (t) =>
  movesEveryControl(t, "space/", "variance", { dataset: "moons", depth: 4, seed: 4 }));

test("variance falls as 1/B on fixed data, and far less on fresh", async (t) => {
  const variance = (await open(t, "space/")).figure("variance");
  const single = await variance.readout("variance-1");
  for (const trees of [10, 100]) {
    const ratio = (trees * (await variance.readout(`variance-${trees}`))) / single;
    assert.ok(ratio > 0.7 && ratio < 1.4, `${ratio} at ${trees} trees`);
  }
  const verdict = await variance.verdict();
  assert.ok(Number(/they divide it by ([\d.]+)/.exec(verdict)[1]) < 10);
});
