import assert from "node:assert/strict";
import { test } from "node:test";
import { solved } from "../support/checks.js";
import { open } from "../support/harness.js";

const weights = async (figure) => {
  await figure.settled();
  return (await figure.element.locator(".sketch .note").allTextContents()).map(Number);
};

test("the probe's weights add up to 1, and gather in one leaf at τ = 0", async (t) => {
  const figure = (await open(t, "beyond/")).figure("soft-tree");
  const first = await weights(figure);
  assert.ok(Math.abs(first.reduce((sum, weight) => sum + weight) - 1) <= 0.005 * first.length);
  assert.deepEqual(await solved(figure), []);
  await figure.element.locator(".handle").press("Shift+ArrowRight");
  assert.notDeepEqual(await weights(figure), first);
  await figure.set("temperature", 0);
  assert.deepEqual((await weights(figure)).filter(Boolean), [1]);
  await figure.set("temperature", 1);
  await figure.set("dataset", "diagonal");
  assert.deepEqual(await solved(figure), ["undecided"]);
});

test("training lowers the loss", async (t) => {
  const figure = (await open(t, "beyond/", { reducedMotion: "reduce" })).figure("soft-tree");
  const first = await figure.readout("train-loss");
  await figure.press("train");
  const early = await figure.readout("train-loss");
  assert.ok(early < first);
  await figure.set("steps", 60);
  assert.ok((await figure.readout("train-loss")) < 0.9 * early);
  await figure.set("dataset", "xor");
  assert.equal(await figure.control("steps").inputValue(), "0");
});

test("a descent that gains nothing says so", async (t) => {
  const link = "beyond/?soft-tree.seed=12&soft-tree.temperature=0.05&soft-tree.steps=60";
  const figure = (await open(t, link)).figure("soft-tree");
  const verdict = await figure.verdict();
  assert.match(verdict, /After 60 steps the log loss is still/);
});
