import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open } from "../support/harness.js";

test("every control changes the picture and the link, and the link restores it", (t) =>
  movesEveryControl(t, "space/", "forest", {
    dataset: "circles",
    trees: 40,
    depth: 4,
    features: "random",
    seed: 4,
  }));

test("more trees score better, and leave the first as it was", async (t) => {
  const forest = (await open(t, "space/")).figure("forest");
  const thumbnail = forest.element.locator(".thumbnails canvas").first();
  const firstTree = () => thumbnail.evaluate((canvas) => canvas.toDataURL());
  const alone = await forest.readout("test-accuracy");
  const before = await firstTree();
  await forest.set("trees", 150);
  const together = await forest.readout("test-accuracy");
  assert.ok(together > alone + 0.03);
  assert.ok(Math.abs((await forest.readout("oob-accuracy")) - together) < 0.05);
  assert.equal(await firstTree(), before);
});

test("weak, varied trees gain the most from company", async (t) => {
  const forest = (await open(t, "space/")).figure("forest");
  await forest.set("trees", 150);
  assert.deepEqual(await solved(forest), []);
  await forest.set("features", "random");
  await forest.set("dataset", "xor");
  await forest.set("depth", 4);
  assert.deepEqual(await solved(forest), ["teamwork"]);
});

test("a gain of exactly 15 points meets the challenge, and one of 2 is not luck", async (t) => {
  const link = "space/?forest.seed=5&forest.depth=4&forest.features=random&forest.trees=20";
  const forest = (await open(t, link)).figure("forest");
  assert.match(await forest.verdict(), /get 82% .* 67%/);
  assert.deepEqual(await solved(forest), ["teamwork"]);
  const settings = { seed: 1, depth: 12, features: "all", trees: 150 };
  for (const [name, value] of Object.entries(settings)) await forest.set(name, value);
  assert.match(await forest.verdict(), /get 95\.3% .* up from the first tree’s 93\.3%/);
});
