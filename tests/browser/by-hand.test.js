import assert from "node:assert/strict";
import { test } from "node:test";
import { solved } from "../support/checks.js";
import { open, PHONE } from "../support/harness.js";

const linked = (page) => new URL(page.url()).searchParams.get("by-hand.cuts");

/** Where a place lies on the reader's canvas, inside the margins of its axes. */
async function pixel(canvas, x, y) {
  const { width, height } = await canvas.boundingBox();
  return { x: 42 + ((x + 1) / 2) * (width - 50), y: 10 + ((1 - y) / 2) * (height - 50) };
}

test("three clicks beat CART on XOR, and the link restores them", async (t) => {
  const { page, figure } = await open(t, "basics/");
  const race = figure("by-hand");
  assert.deepEqual(await solved(race), []);
  const plot = race.element.locator(".plot").first();
  for (const [direction, x, y] of [
    ["x", 0, 0.5],
    ["y", -0.5, 0],
    ["y", 0.5, 0],
  ]) {
    await race.set("direction", direction);
    await plot.click({ position: await pixel(plot, x, y) });
  }
  const yours = await race.readout("your-accuracy");
  assert.ok(yours > 0.95 && (await race.readout("cart-accuracy")) < yours - 0.1);
  assert.deepEqual(await solved(race), ["beat-cart"]);
  await page.reload();
  assert.equal(await race.readout("your-accuracy"), yours);
  await race.press("undo");
  assert.ok((await race.readout("your-accuracy")) < 0.8);
});

test("keys cut, turn and undo, and a cut with an empty side is dropped", async (t) => {
  const { page, figure } = await open(t, "basics/");
  const race = figure("by-hand");
  const press = async (...keys) => {
    for (const key of keys) {
      await race.settled();
      await race.element.locator(".handle").press(key);
    }
    await race.settled();
  };
  await press("Enter", "Enter");
  assert.match(await race.verdict(), /not made/);
  await press("t", "Shift+ArrowRight", "Enter");
  assert.equal(linked(page), "x_-0.5_0.5*y_-0.3_0.5");
  await press("Backspace");
  assert.equal(linked(page), "x_-0.5_0.5");
  await race.set("dataset", "moons");
  assert.equal(linked(page), null);
});

test("a tap aims, and the button cuts", async (t) => {
  const { page, figure } = await open(t, "basics/", PHONE);
  const race = figure("by-hand");
  await race.settled();
  const plot = race.element.locator(".plot").first();
  await plot.tap({ position: await pixel(plot, 0.45, -0.45) });
  assert.equal(linked(page), null);
  await race.press("cut");
  assert.match(linked(page), /^x_0\.4\d_-0\.4\d$/);
});

test("four cuts box in the inner circle", async (t) => {
  const cuts = "x_-0.5_0*x_0.5_0*y_0_-0.5*y_0_0.5";
  const { figure } = await open(t, `basics/?by-hand.dataset=circles&by-hand.cuts=${cuts}`);
  assert.deepEqual(await solved(figure("by-hand")), ["box-in"]);
});
