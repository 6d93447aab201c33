import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open } from "../support/harness.js";

const SETTINGS = {
  imbalance: { share: 0.1, model: "forest", depth: 6 },
  remedies: { remedy: "balanced-bagging", share: 0.05, depth: 2 },
  threshold: { threshold: 0.1, "miss-cost": 10, share: 0.05, depth: 2 },
};

for (const [name, settings] of Object.entries(SETTINGS)) {
  test(`every control of ${name} changes the picture and the link`, (t) =>
    movesEveryControl(t, "rare/", name, settings));
}

test("as a class thins out, accuracy rises and recall falls", async (t) => {
  const figure = (await open(t, "rare/")).figure("imbalance");
  assert.ok((await figure.readout("accuracy")) < 0.92);
  assert.ok((await figure.readout("recall")) > 0.8);
  assert.deepEqual(await solved(figure), []);
  await figure.set("share", 0.01);
  for (const model of ["tree", "forest"]) {
    await figure.set("model", model);
    assert.ok((await figure.readout("accuracy")) > 0.98);
    assert.ok((await figure.readout("recall")) < 0.1);
  }
  assert.deepEqual(await solved(figure), ["right-and-useless"]);
  await figure.set("model", "tree");
  await figure.set("depth", 1);
  assert.ok(Math.abs((await figure.readout("accuracy")) - 0.99) < 1e-9);
  assert.equal(await figure.readout("g-mean"), 0);
  assert.equal(await figure.readout("precision"), "undefined");
});

test("each remedy buys recall with false alarms, but weights fail in deep trees", async (t) => {
  const figure = (await open(t, "rare/")).figure("remedies");
  const recall = await figure.readout("recall");
  assert.deepEqual(await solved(figure), []);
  for (const remedy of ["undersample", "balanced-bagging", "weights"]) {
    await figure.set("remedy", remedy);
    assert.ok((await figure.readout("recall")) > recall + 0.4, remedy);
    assert.ok((await figure.readout("g-mean")) > 0.7, remedy);
    assert.ok((await figure.readout("precision")) < 0.15, remedy);
    assert.ok((await figure.readout("accuracy")) < 0.96, remedy);
  }
  await figure.set("depth", 20);
  assert.ok((await figure.readout("recall")) < recall + 0.05);
  assert.deepEqual(await solved(figure), ["find-most", "undo-weights"]);

  await figure.set("depth", 4);
  await figure.set("share", 0.1);
  const weighted = await figure.readout("precision");
  await figure.set("remedy", "none");
  assert.ok((await figure.readout("precision")) > weighted + 0.1);
});

test("a low cut-off is cheapest when misses are dear, and dear when they are not", async (t) => {
  const { page, figure } = await open(t, "rare/");
  const threshold = figure("threshold");
  const cost = async (name, value) => {
    await threshold.set(name, value);
    return threshold.readout("cost");
  };
  const usual = await threshold.readout("cost");
  assert.deepEqual(await solved(threshold), []);
  assert.equal(Math.round(await cost("threshold", 0)), 9900);
  assert.equal(await threshold.readout("recall"), 1);
  await threshold.element.getByRole("slider", { name: "on the cost curve" }).press("ArrowRight");
  await page.waitForURL(/threshold=0\.01/);
  await threshold.settled();
  assert.ok((await cost("threshold", 0.02)) < 0.7 * usual);
  assert.deepEqual(await solved(threshold), ["cheapest"]);
  assert.ok((await cost("miss-cost", 1)) > 3 * (await cost("threshold", 0.5)));
});

test("a cut-off is not called cheaper when its cost reads the same", async (t) => {
  const figure = (await open(t, "rare/?threshold.miss-cost=1")).figure("threshold");
  assert.equal(Math.round(await figure.readout("cost")), 100);
  assert.match(await figure.verdict(), /No cut-off is cheaper/);
});

test("undersampling says that it throws points away only when it does", async (t) => {
  const figure = (await open(t, "rare/?remedies.remedy=undersample")).figure("remedies");
  const note = figure.element.locator("p.legend");
  await figure.set("share", 0.49);
  assert.match(await note.textContent(), /thrown away/);
  await figure.set("share", 0.5);
  assert.match(await note.textContent(), /all are kept/);
});
