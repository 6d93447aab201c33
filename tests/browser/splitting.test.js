import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open } from "../support/harness.js";

const near = (found, wanted) => assert.ok(Math.abs(found - wanted) < 1e-6, `${found} ≠ ${wanted}`);

for (const [name, settings] of Object.entries({
  impurity: { share: 0.7 },
  "split-finder": { dataset: "mixed", criterion: "entropy", threshold: 7 },
  "grow-steps": { dataset: "circles", step: 12 },
})) {
  test(`${name}: every control changes the picture, and the link restores it`, (t) =>
    movesEveryControl(t, "basics/", name, settings));
}

test("impurity is zero in a pure jar, greatest in an even one, and symmetric", async (t) => {
  const figure = (await open(t, "basics/")).figure("impurity");
  for (const [share, gini, entropy] of [
    [0, 0, 0],
    [0.25, 0.375, 0.811278],
    [0.5, 0.5, 1],
    [1, 0, 0],
  ]) {
    await figure.set("share", share);
    near(await figure.readout("gini"), gini);
    near(await figure.readout("entropy"), entropy);
    assert.equal(await figure.element.locator('.jar [fill*="class-1"]').count(), 100 * share);
  }
  assert.deepEqual(await solved(figure), []);
  for (const _ of [1, 2]) {
    await figure.element.locator(".handle").press("Shift+ArrowLeft");
    await figure.settled();
  }
  assert.deepEqual(await solved(figure), ["mirror"]);
});

test("the best cut of the clean data gains 0.5 in Gini, or one bit", async (t) => {
  const figure = (await open(t, "basics/")).figure("split-finder");
  // Eleven blue points lie left of the first cut, and nine blue and twenty orange right of it.
  near(await figure.readout("gain"), 0.5 - (29 / 40) * 2 * (9 / 29) * (20 / 29));
  await figure.press("best");
  near(await figure.readout("gain"), 0.5);
  await figure.set("criterion", "entropy");
  near(await figure.readout("gain"), 1);
  for (const dataset of ["regression", "mixed"]) {
    await figure.set("dataset", dataset);
    await figure.set("threshold", 10);
    assert.equal(await figure.readout("gain"), 0);
    await figure.press("best");
    near(await figure.readout("gain"), await figure.readout("best-gain"));
  }
  assert.deepEqual(await solved(figure), []);
  await figure.set("criterion", "gini");
  await figure.set("threshold", 0.4);
  assert.deepEqual(await solved(figure), ["useless"]);
});

test("the line, the call stack and the tree keep in step", async (t) => {
  const figure = (await open(t, "basics/")).figure("grow-steps");
  const texts = (selector) => figure.element.locator(selector).allTextContents();
  for (const [line, calls, leaves] of [
    [/pure/, 1, 1],
    [/score/, 1, 1],
    [/split/, 1, 2],
    [/yes/, 1, 2],
    [/pure/, 2, 2],
  ]) {
    assert.equal(await figure.readout("leaves"), leaves);
    assert.match((await texts("[aria-current]")).join(), line);
    assert.equal((await texts(".call-stack li")).length, calls);
    await figure.press("next");
  }
  await figure.set("step", 44);
  assert.equal(await figure.readout("leaves"), 7);
  assert.deepEqual(await texts(".call-stack li, [aria-current]"), []);
});

test("a cut that rounds to the best gain is told from the best", async (t) => {
  const link = "seed=35&split-finder.dataset=mixed&split-finder.threshold=4.35";
  const figure = (await open(t, `basics/?${link}`)).figure("split-finder");
  await figure.settled();
  assert.match(await figure.element.textContent(), /best cut lowers it by a shade more/);
});
