import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open, PHONE } from "../support/harness.js";

const visit = async (t, name) => (await open(t, "depth/")).figure(name);

async function assertRising(figure, ...names) {
  const errors = [];
  for (const name of names) errors.push(await figure.readout(name));
  const rising = errors.slice(1).every((error, at) => errors[at] < error);
  assert.ok(rising, `${names.join(" < ")}, but they are ${errors}`);
}

const CONTROLS = {
  undertrained: { rate: 0.2, rounds: 20, start: 5 },
  "wrong-link": { truth: "sum", link: "log" },
  composite: { parts: 2 },
  mixture: { share: 0.4, method: "ascent" },
  "missing-features": { columns: 5 },
};
for (const [name, own] of Object.entries(CONTROLS)) {
  test(`${name} follows every control`, (t) =>
    movesEveryControl(t, "depth/", name, { rows: 200, seed: 7, ...own }));
}

test("errors that are level neither make a verdict nor meet the challenge", async (t) => {
  const settings = ["rate=0.7", "rounds=400", "start=10", "rows=50000"];
  const link = settings.map((setting) => `undertrained.${setting}`).join("&");
  const coins = (await open(t, `depth/?${link}`)).figure("undertrained");
  await assertRising(coins, "d1", "d2", "d3");
  assert.match(await coins.verdict(), /no steady gain/);
  assert.deepEqual(await solved(coins), []);
});

test("depth helps a slow learner, and hurts once the rate is dragged up", async (t) => {
  const { page, figure } = await open(t, "depth/");
  const coins = figure("undertrained");
  await assertRising(coins, "repair", "d3", "d2", "d1");
  assert.deepEqual(await solved(coins), []);

  const handle = coins.element.locator(".handle");
  await handle.press("ArrowRight");
  assert.equal(await coins.control("rate").inputValue(), "0.02");
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(1000, 400);
  await page.mouse.up();
  assert.equal(await coins.control("rate").inputValue(), "0.7");

  await coins.set("rate", 0.3);
  await assertRising(coins, "d1", "d3");
  assert.deepEqual(await solved(coins), ["reversed"]);
});

test("depth covers for either wrong link", async (t) => {
  const gems = await visit(t, "wrong-link");
  await assertRising(gems, "d2", "d1");
  await gems.set("link", "log");
  assert.equal(await gems.readout("d1"), await gems.readout("repair"));
  assert.match(await gems.verdict(), /already the repair/);
  assert.deepEqual(await solved(gems), []);
  await gems.set("truth", "sum");
  await assertRising(gems, "d2", "d1");
  assert.deepEqual(await solved(gems), ["log-fails"]);
});

test("three parts beat every depth, and two do not", async (t) => {
  const zoo = await visit(t, "composite");
  await assertRising(zoo, "repair", "d3", "d2", "d1");
  assert.match(await zoo.verdict(), /beats every depth/);
  assert.equal(await zoo.element.locator("tbody tr").count(), 3);
  assert.deepEqual(await solved(zoo), []);
  await zoo.set("parts", 2);
  assert.match(await zoo.verdict(), /loses to depth 3/);
  assert.deepEqual(await solved(zoo), ["too-few"]);
});

test("EM counts the tigers, and ascent stalls on equal shares", async (t) => {
  const cats = await visit(t, "mixture");
  await assertRising(cats, "d3", "d1");
  assert.ok(Math.abs((await cats.readout("found-share")) - 0.25) < 0.04);
  await cats.set("share", 0.5);
  assert.deepEqual(await solved(cats), []);
  await cats.set("method", "ascent");
  assert.deepEqual(await solved(cats), ["stalled"]);
});

test("stumps lead once the columns are back", async (t) => {
  const switches = await visit(t, "missing-features");
  await assertRising(switches, "d3", "d2", "d1");
  await switches.set("columns", 5);
  assert.deepEqual(await solved(switches), []);
  await switches.set("columns", 6);
  await assertRising(switches, "d1", "d3");
  assert.deepEqual(await solved(switches), ["stumps-win"]);
});

test("a tap runs ten seeds, and any change puts them away", async (t) => {
  const zoo = (await open(t, "depth/", PHONE)).figure("composite");
  const single = await zoo.fingerprint();
  await zoo.control("ten-seeds").tap();
  assert.notEqual(await zoo.fingerprint(), single);
  assert.match(await zoo.verdict(), /Depth 3 beats stumps in 10 of 10 seeds/);
  await zoo.set("parts", 4);
  assert.doesNotMatch(await zoo.verdict(), /seeds/);
});

test("a repair that beats every depth has not stalled", async (t) => {
  const cats = (await open(t, "depth/?mixture.share=0.05&mixture.rows=200")).figure("mixture");
  await assertRising(cats, "repair", "d1", "d2");
  assert.ok((await cats.readout("repair")) > 0.95 * (await cats.readout("d1")));
  assert.deepEqual(await solved(cats), []);
});

test("ascent stalls when a quarter are tigers, and not when a fifth are", async (t) => {
  const cats = (await open(t, "depth/?mixture.method=ascent&mixture.share=0.2")).figure("mixture");
  await assertRising(cats, "repair", "d2");
  assert.equal(await cats.readout("found-share"), "given");
  await cats.set("share", 0.25);
  assert.deepEqual(await solved(cats), ["stalled"]);
});
