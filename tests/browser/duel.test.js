import assert from "node:assert/strict";
import { test } from "node:test";
import { solved } from "../support/checks.js";
import { open } from "../support/harness.js";

test("one tilted line does the work of a staircase, unless the boundary is level", async (t) => {
  const oblique = (await open(t, "beyond/")).figure("oblique");
  assert.ok((await oblique.readout("axis-leaves")) >= 8);
  assert.equal(await oblique.readout("oblique-leaves"), 2);
  const shallow = await oblique.readout("axis-accuracy");
  await oblique.set("depth", 8);
  const deep = await oblique.readout("axis-accuracy");
  assert.ok(shallow < deep && deep < (await oblique.readout("oblique-accuracy")));
  await oblique.element.getByRole("slider", { name: "The end of the true" }).press("ArrowUp");
  assert.equal(await oblique.control("angle").inputValue(), "47");
  assert.deepEqual(await solved(oblique), []);
  await oblique.set("angle", 90);
  assert.equal(await oblique.readout("axis-leaves"), 2);
  assert.deepEqual(await solved(oblique), ["no-stairs"]);
});

test("shared rules number one a level, and can win where the data are symmetric", async (t) => {
  const oblivious = (await open(t, "beyond/")).figure("oblivious");
  const lead = async () =>
    (await oblivious.readout("shared-accuracy")) -
    (await oblivious.readout("independent-accuracy"));
  assert.equal(await oblivious.readout("shared-rules"), 3);
  await oblivious.set("dataset", "diagonal");
  assert.equal(await oblivious.readout("independent-rules"), 7);
  assert.ok((await lead()) < -0.03);
  await oblivious.set("depth", 6);
  assert.equal(await oblivious.readout("shared-rules"), 6);
  assert.deepEqual(await solved(oblivious), []);
  await oblivious.set("dataset", "xor");
  assert.ok((await lead()) > 0.02);
  assert.deepEqual(await solved(oblivious), ["less-is-more"]);
});

test("a lead of exactly 2 points meets the challenge", async (t) => {
  const link = "beyond/?oblivious.dataset=circles&oblivious.depth=6&oblivious.seed=47";
  const oblivious = (await open(t, link)).figure("oblivious");
  assert.equal(await oblivious.readout("independent-accuracy"), 0.931);
  assert.equal(await oblivious.readout("shared-accuracy"), 0.951);
  assert.deepEqual(await solved(oblivious), ["less-is-more"]);
});

test("a slight tilt saves no leaves, though it gains accuracy", async (t) => {
  const oblique = (await open(t, "beyond/?oblique.angle=8&oblique.depth=1")).figure("oblique");
  const gain =
    (await oblique.readout("oblique-accuracy")) - (await oblique.readout("axis-accuracy"));
  assert.ok(gain > 0.03);
  assert.match(await oblique.verdict(), /saves no leaves/);
});
