import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open } from "../support/harness.js";

const SETTINGS = {
  interactions: { depth: 3, strength: 0.5 },
  saturation: { depth: 3, rounds: 20, seed: 2 },
  scaling: { features: 5, seed: 2 },
  "failed-ideas": { fault: "jagged", rounds: 30, seed: 2 },
  "real-counts": { holdout: "row", seed: 2 },
};

for (const [name, settings] of Object.entries(SETTINGS)) {
  test(`${name}: every control changes the picture, and the link restores it`, (t) =>
    movesEveryControl(t, "depth/", name, settings));
}

const figureOf = async (t, name) => (await open(t, "depth/")).figure(name);

test("curves explain stumps and no more, and half the size costs 16 times the rows", async (t) => {
  const figure = await figureOf(t, "interactions");
  assert.ok((await figure.readout("unexplained")) > 0.03);
  const before = await figure.fingerprint();
  await figure.element.locator(".handle").press("ArrowDown");
  assert.notEqual(await figure.fingerprint(), before);
  await figure.set("depth", 1);
  assert.ok((await figure.readout("unexplained")) < 1e-12);
  assert.deepEqual(await solved(figure), []);
  await figure.set("strength", 0.5);
  assert.deepEqual(await solved(figure), ["sixteen"]);
});

test("dragging the rounds to the end turns the booster into its GLM", async (t) => {
  const figure = await figureOf(t, "saturation");
  await figure.set("depth", 3);
  assert.ok((await figure.readout("gap")) > 0.1);
  assert.deepEqual(await solved(figure), []);
  const plot = figure.element.locator(".plot:has(.handle)");
  const { width } = await plot.boundingBox();
  await plot.locator(".handle").dragTo(plot, { targetPosition: { x: width - 9, y: 50 } });
  assert.ok((await figure.readout("gap")) < 1e-4);
  assert.deepEqual(await solved(figure), ["twins"]);
});

test("multiresp's lead grows with the features", async (t) => {
  const figure = await figureOf(t, "scaling");
  assert.ok((await figure.readout("repair")) < (await figure.readout("best-tree")));
  assert.deepEqual(await solved(figure), []);
  await figure.set("features", 10);
  assert.deepEqual(await solved(figure), ["tenfold"]);
});

test("stumps lose on a jagged effect only until they are trained", async (t) => {
  const figure = await figureOf(t, "failed-ideas");
  assert.ok((await figure.readout("d1")) < (await figure.readout("d3")));
  await figure.set("fault", "jagged");
  assert.ok((await figure.readout("d1")) > 5 * (await figure.readout("d2")));
  assert.deepEqual(await solved(figure), []);
  await figure.set("rounds", 3000);
  assert.deepEqual(await solved(figure), ["patience"]);
});

test("no repair helps on doctor visits, and a split by row leaks", async (t) => {
  const figure = await figureOf(t, "real-counts");
  const leaked = figure.element.locator(".visit-runs .leaked");
  for (const worse of ["glm", "multiresp", "mixture", "d6"]) {
    assert.ok((await figure.readout("d2")) < (await figure.readout(worse)), worse);
  }
  assert.equal(await leaked.count(), 0);
  assert.deepEqual(await solved(figure), []);
  await figure.set("holdout", "row");
  assert.deepEqual(await solved(figure), ["mirage"]);
  assert.ok((await leaked.count()) > 20);
});

test("a small lead of multiresp, which recurs at every seed, is not put down to luck", async (t) => {
  const figure = (await open(t, "depth/?scaling.features=4&scaling.seed=6")).figure("scaling");
  const verdict = await figure.verdict();
  assert.match(verdict, /has 1\.17 times multiresp’s excess\.$/);
});
