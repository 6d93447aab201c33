import assert from "node:assert/strict";
import { test } from "node:test";
import { solved } from "../support/checks.js";
import { open, PHONE } from "../support/harness.js";

const SWITCHES = {
  split: ["axis", "oblique"],
  rules: ["independent", "shared"],
  leaf: ["constant", "linear"],
  routing: ["hard", "soft"],
};

const weightsOf = async (figure) =>
  (await figure.element.locator(".all .leaf .answer").allTextContents()).map(Number.parseFloat);

test("each of the sixteen settings trains a different tree, at the cost that theory gives", async (t) => {
  const builder = (await open(t, "beyond/")).figure("builder");
  const cart = await builder.fingerprint();
  const pictures = new Set();
  const on = { split: false, rules: false, leaf: false, routing: false };
  for (let step = 0; step < 16; step++) {
    // In a Gray code each setting is one flip from the last.
    const name = Object.keys(SWITCHES)[Math.log2(step & -step)];
    if (name) {
      const before = await builder.readout("parameters");
      on[name] = !on[name];
      await builder.set(name, SWITCHES[name][Number(on[name])]);
      const after = await builder.readout("parameters");
      if (after !== before) assert.match(await builder.verdict(), RegExp(`${before} to ${after}`));
    }
    pictures.add(await builder.fingerprint());
    assert.equal(await builder.readout("rule-count"), on.rules ? 2 : 3);
    assert.equal(await builder.readout("evaluations"), on.routing && !on.rules ? 3 : 2);
    assert.equal((await builder.readout("test-accuracy")) > 0.95, on.split || on.leaf);
    assert.equal(await builder.element.locator(".all .tie").count(), on.rules ? 1 : 0);
    const experts = on.split && on.routing && on.leaf && !on.rules;
    assert.equal(/mixture of experts/.test(await builder.verdict()), experts);
  }
  assert.equal(pictures.size, 16);
  assert.deepEqual(await solved(builder), []);
  await builder.press("reset");
  assert.equal(await builder.fingerprint(), cart);
  assert.equal(await builder.readout("parameters"), 7);
});

test("the builder's challenges need the right switches", async (t) => {
  const link = "beyond/?builder.dataset=regimes&builder.depth=1&builder.leaf=linear";
  const builder = (await open(t, link)).figure("builder");
  const upright = await builder.readout("test-rmse");
  assert.deepEqual(await solved(builder), []);
  await builder.set("split", "oblique");
  assert.ok((await builder.readout("test-rmse")) < 0.7 * upright);
  assert.deepEqual(await solved(builder), ["one-rule"]);
  await builder.set("dataset", "spiral");
  await builder.set("depth", 3);
  assert.deepEqual(await solved(builder), ["one-rule"]);
  await builder.set("rules", "shared");
  assert.deepEqual(await solved(builder), ["one-rule", "spiral"]);
  const refined = await builder.readout("test-accuracy");
  await builder.set("refine", false);
  assert.ok((await builder.readout("test-accuracy")) < refined);
});

test("going back to CART keeps the data and the depth", async (t) => {
  const builder = (await open(t, "beyond/?builder.dataset=xor&builder.depth=3")).figure("builder");
  const cart = await builder.fingerprint();
  await builder.set("split", "oblique");
  await builder.set("rules", "shared");
  await builder.press("cart");
  assert.equal(await builder.fingerprint(), cart);
});

test("a soft tree shares the probe among its leaves, more evenly when warm", async (t) => {
  const { page, figure } = await open(t, "beyond/?builder.routing=soft&builder.refine=false");
  const builder = figure("builder");
  await builder.settled();
  const probe = builder.element.getByRole("slider", { name: "A row to send" });
  const first = await weightsOf(builder);
  assert.ok(Math.abs(first.reduce((a, b) => a + b) - 100) <= 2);
  await probe.press("Shift+ArrowLeft");
  const nudged = await weightsOf(builder);
  assert.notDeepEqual(nudged, first);
  await builder.set("temperature", 1);
  const warm = await weightsOf(builder);
  assert.ok(Math.max(...warm) < Math.max(...nudged) - 10);
  const { x, y } = await probe.boundingBox();
  await probe.hover();
  await page.mouse.down();
  await page.mouse.move(x + 80, y + 120);
  await page.mouse.up();
  assert.notDeepEqual(await weightsOf(builder), warm);
  const pixel = 20 * Number(await probe.getAttribute("aria-valuenow")) - 0.5;
  assert.ok(Math.abs(pixel - Math.round(pixel)) < 1e-9, "the ring rests where shares are known");

  const plane = () => builder.element.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const whole = await plane();
  await builder.element.locator(".all .leaf").first().hover({ force: true });
  assert.notEqual(await plane(), whole);
});

test("the trade-offs show sixteen trees apart, and a tap opens one in the builder", async (t) => {
  const { figure } = await open(t, "beyond/?trade-offs.depth=2", PHONE);
  const [space, builder] = [figure("trade-offs"), figure("builder")];
  assert.doesNotMatch(await space.verdict(), /^CART/);
  await space.set("dataset", "steps");
  const tiles = space.element.locator(".tile:visible");
  for (const cost of ["time", "evaluations", "size"]) {
    await space.set("cost", cost);
    const boxes = await Promise.all((await tiles.all()).map((tile) => tile.boundingBox()));
    assert.equal(boxes.length, 16);
    const overlap = (a, b) => Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
    assert.ok(boxes.every((a) => boxes.every((b) => a === b || !overlap(a, b))));
  }
  assert.match(await tiles.first().getAttribute("class"), /unbeaten/);

  const experts = space.element.getByRole("button", { name: /mixture of experts/ });
  const [, rmse] = /RMSE (\d\.\d\d)/.exec(await experts.getAttribute("aria-label"));
  await experts.tap();
  assert.equal((await builder.readout("test-rmse")).toFixed(2), rmse);
  assert.match(await builder.verdict(), /mixture of experts/);
  await tiles.first().press("Enter");
  assert.equal(await builder.readout("parameters"), 7);
});

test("a lead too small to show is called level with CART", async (t) => {
  const link = "beyond/?trade-offs.dataset=steps&trade-offs.seed=6";
  const space = (await open(t, link)).figure("trade-offs");
  assert.match(await space.verdict(), /0\.44, level with CART/);
});
