import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open } from "../support/harness.js";

const SETTINGS = {
  "boost-steps": { rounds: 40, rate: 0.1, depth: 3 },
  "boost-surface": { dataset: "moons", rounds: 40, rate: 0.1, depth: 3 },
  "boost-extrapolation": { series: "co2", rounds: 100, fix: "difference" },
};

for (const [name, settings] of Object.entries(SETTINGS)) {
  test(`every control of ${name} changes the picture and the link`, (t) =>
    movesEveryControl(t, "boosting/", name, settings));
}

test("the errors part, and small steps need more rounds and overfit later", async (t) => {
  const steps = (await open(t, "boosting/")).figure("boost-steps");
  const after = async (rounds) => {
    await steps.set("rounds", rounds);
    return { train: await steps.readout("train-rmse"), test: await steps.readout("test-rmse") };
  };
  assert.deepEqual(await solved(steps), []);
  const [none, some, many] = [await after(0), await after(12), await after(300)];
  assert.ok(none.train > some.train && some.train > 5 * many.train);
  assert.ok(some.test < 0.7 * none.test && many.test > 1.1 * some.test);
  await steps.set("rate", 0.02);
  assert.ok((await after(12)).test > 1.3 * some.test);
  assert.ok((await after(200)).test < 0.9 * many.test);
  assert.deepEqual(await solved(steps), ["stop-in-time"]);
  await steps.set("rate", 1);
  await steps.set("depth", 6);
  await after(30);
  assert.deepEqual(await solved(steps), ["stop-in-time", "memorise"]);
});

test("rounds advance by the handle's keys and by playing", async (t) => {
  const { page, figure } = await open(t, "boosting/");
  const steps = figure("boost-steps");
  await steps.settled();
  await steps.element.getByRole("slider", { name: "Round shown" }).press("Shift+ArrowRight");
  await page.waitForURL(/rounds=11/);
  const before = await steps.readout("train-rmse");
  await steps.control("play").click();
  await page.waitForURL(/rounds=(1[4-9]|[2-9]\d)/);
  await steps.control("play").click();
  assert.ok((await steps.readout("train-rmse")) < before);
});

test("averaging and adding both beat one tree, but stumps never learn XOR", async (t) => {
  const surface = (await open(t, "boosting/")).figure("boost-surface");
  const boosted = async (name, value) => {
    await surface.set(name, value);
    return surface.readout("boost-accuracy");
  };
  assert.deepEqual(await solved(surface), []);
  const tree = await surface.readout("tree-accuracy");
  assert.ok((await surface.readout("forest-accuracy")) > tree + 0.02);
  assert.ok((await boosted("rounds", 1)) < 0.7);
  assert.ok((await boosted("rounds", 60)) > tree + 0.02);
  await surface.set("dataset", "xor");
  assert.ok((await boosted("rounds", 300)) < 0.6);
  assert.ok((await boosted("depth", 2)) > 0.75);
  await surface.set("rounds", 30);
  assert.deepEqual(await solved(surface), ["stumps", "xor"]);
});

test("rounds do not help beyond the data, and detrending does", async (t) => {
  const figure = (await open(t, "boosting/")).figure("boost-extrapolation");
  const flat = await figure.readout("outside-rmse");
  await figure.set("rounds", 300);
  assert.ok((await figure.readout("outside-rmse")) > 0.8 * flat);
  assert.ok((await figure.readout("inside-rmse")) < 0.2 * flat);
  assert.deepEqual(await solved(figure), []);
  await figure.set("fix", "detrend");
  assert.ok((await figure.readout("outside-rmse")) < 0.3 * flat);
  await figure.set("rounds", 3);
  assert.deepEqual(await solved(figure), ["follow-trend"]);
});

test("a run that ends while its error falls is not said to have done its best", async (t) => {
  const link = "boost-steps.rounds=300&boost-steps.rate=0.01&boost-steps.depth=1";
  const steps = (await open(t, `boosting/?${link}`)).figure("boost-steps");
  await steps.settled();
  assert.match(await steps.element.textContent(), /0\.86, its lowest yet/);
});

test("the checkerboard defeats stumps, but not deeper trees", async (t) => {
  const link = "boost-surface.dataset=checkerboard&boost-surface.rounds=100";
  const surface = (await open(t, `boosting/?${link}`)).figure("boost-surface");
  assert.ok((await surface.readout("boost-accuracy")) < 0.55);
  assert.ok((await surface.readout("forest-accuracy")) > 0.7);
  await surface.set("depth", 4);
  assert.ok((await surface.readout("boost-accuracy")) > 0.7);
});

test("a booster with no trees is not said to have learned anything", async (t) => {
  const { figure } = await open(t, "boosting/?boost-extrapolation.rounds=0");
  const forecast = figure("boost-extrapolation");
  for (const fix of ["detrend", "difference", "none"]) {
    await forecast.set("fix", fix);
    assert.match(await forecast.verdict(), /^With no trees/);
  }
});
