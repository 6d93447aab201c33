import assert from "node:assert/strict";
import { test } from "node:test";
import { movesEveryControl, solved } from "../support/checks.js";
import { open, PHONE } from "../support/harness.js";

const editsOf = (page) => new URL(page.url()).searchParams.get("partitions.edits");

/** The page's pixel for a place on the plane, given the margins that its axes take. */
async function pixel(figure, x, y) {
  await figure.settled();
  const box = await figure.element.locator("canvas").boundingBox();
  const side = box.width - 50;
  return [box.x + 42 + (side * (x + 1)) / 2, box.y + 10 + (side * (1 - y)) / 2];
}

/** The root's blue and orange points, as "200 + 200". */
async function rootRows(figure) {
  await figure.settled();
  return figure.element.locator(".tree-diagram .card").first().locator("text").last().textContent();
}

test("every control changes the picture and the link, and the link restores it", async (t) => {
  await movesEveryControl(t, "space/", "partitions", {
    dataset: "spiral",
    depth: 5,
    noise: 0.2,
    seed: 9,
  });
});

test("depth 0 is one guess, and depth never lowers the training score", async (t) => {
  const figure = (await open(t, "space/?partitions.depth=0&partitions.noise=0.8")).figure(
    "partitions",
  );
  assert.equal(await figure.readout("leaves"), 1);
  let score = await figure.readout("train-accuracy");
  assert.equal(score, 0.5);
  for (const depth of [1, 2, 4, 8, 12]) {
    await figure.set("depth", depth);
    const deeper = await figure.readout("train-accuracy");
    assert.ok(deeper >= score);
    assert.ok((await figure.readout("leaves")) <= 2 ** depth);
    score = deeper;
  }
  assert.ok(score > (await figure.readout("test-accuracy")) + 0.03);
});

test("both challenges start unmet and can be met", async (t) => {
  const figure = (await open(t, "space/")).figure("partitions");
  assert.deepEqual(await solved(figure), []);
  await figure.set("dataset", "circles");
  await figure.set("depth", 4);
  assert.deepEqual(await solved(figure), []);
  await figure.set("noise", 0.1);
  assert.deepEqual(await solved(figure), ["thrifty"]);
  await figure.set("noise", 1);
  await figure.set("depth", 12);
  assert.deepEqual(await solved(figure), ["thrifty", "overfit"]);
});

test("a mouse adds, drags and removes a point, and a link restores the edit", async (t) => {
  const { page, figure } = await open(t, "space/");
  const partitions = figure("partitions");
  await partitions.set("tool", "orange");
  await page.mouse.click(...(await pixel(partitions, -0.9, -0.9)));
  assert.equal(await rootRows(partitions), "200 + 201");

  await partitions.set("tool", "move");
  await page.mouse.move(...(await pixel(partitions, -0.9, -0.9)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(partitions, 0.9, 0.9)), { steps: 4 });
  await page.mouse.up();
  await partitions.settled();
  const [id, x, y, label] = editsOf(page).split("_").map(Number);
  assert.deepEqual([id, label], [400, 1]);
  assert.ok(Math.hypot(x - 0.9, y - 0.9) < 0.02);

  const score = await partitions.readout("train-accuracy");
  await page.reload();
  assert.equal(await partitions.readout("train-accuracy"), score);
  await partitions.set("tool", "remove");
  await page.mouse.click(...(await pixel(partitions, 0.9, 0.9)));
  assert.equal(await rootRows(partitions), "200 + 200");
  await partitions.press("next-seed");
  assert.equal(editsOf(page), null);
});

test("keys move, remove and add points", async (t) => {
  const { page, figure } = await open(t, "space/");
  const partitions = figure("partitions");
  await partitions.settled();
  const cursor = partitions.element.getByRole("slider", { name: "Point cursor" });
  await cursor.press("Enter");
  await cursor.press("ArrowUp");
  await partitions.settled();
  assert.match(editsOf(page), /^\d+_/);
  await cursor.press("Delete");
  assert.match(await rootRows(partitions), /199/);
  await partitions.set("tool", "blue");
  await cursor.press("Enter");
  await partitions.settled();
  assert.match(editsOf(page), /^\d+\*400_.*_0$/);
});

test("a tap adds a point, and a second tap picks it up", async (t) => {
  const { page, figure } = await open(t, "space/", PHONE);
  const partitions = figure("partitions");
  await partitions.set("tool", "blue");
  await page.touchscreen.tap(...(await pixel(partitions, 0.9, 0.9)));
  assert.equal(await rootRows(partitions), "201 + 200");
  await partitions.set("tool", "move");
  await page.touchscreen.tap(...(await pixel(partitions, 0.9, 0.9)));
  await partitions.element.locator(".point-cursor.holding").waitFor();
});

test("pointing at a node lights its box, and pointing at a box lights its path", async (t) => {
  const { page, figure } = await open(t, "space/?partitions.depth=2");
  const partitions = figure("partitions");
  await partitions.settled();
  const canvas = () => partitions.element.locator("canvas").evaluate((one) => one.toDataURL());
  const unlit = await canvas();
  await partitions.element.locator(".tree-diagram .leaf").first().hover({ force: true });
  assert.notEqual(await canvas(), unlit);
  await page.mouse.move(0, 0);
  assert.equal(await canvas(), unlit);
  await page.mouse.move(...(await pixel(partitions, 0.5, 0.5)));
  assert.equal(await partitions.element.locator(".tree-diagram .dimmed").count(), 1);
});

test("a single cut is not said to overfit", async (t) => {
  const link = "space/?partitions.dataset=circles&partitions.noise=1&partitions.seed=4";
  const figure = (await open(t, link)).figure("partitions");
  const gap = (await figure.readout("train-accuracy")) - (await figure.readout("test-accuracy"));
  assert.ok(gap >= 0.08);
  assert.doesNotMatch(await figure.verdict(), /overfitting/);
  await figure.set("depth", 12);
  assert.match(await figure.verdict(), /overfitting/);
});
