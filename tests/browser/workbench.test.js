import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE } from "../support/harness.js";
import { shown } from "../support/page.js";

const leavesOf = (bench) => bench.element.locator('[data-panel="tree"] .all .card.leaf').count();
const picture = (bench) => bench.element.locator('[data-panel="tree"] svg').first().innerHTML();

test("the first view is a small pruned tree that beats the baseline", async (t) => {
  const { figure, requests } = await open(t, "workbench/");
  const bench = figure("workbench");
  assert.equal(await bench.readout("rows"), 344);
  assert.equal(await bench.control("target").inputValue(), "species");
  const accuracy = await bench.readout("test-accuracy");
  assert.ok(accuracy > 0.9);
  // 152 of the 344 penguins are Adélies, and the test rows keep that share.
  assert.equal(await bench.readout("baseline"), 38 / 86);
  const [low, high] = (await bench.readout("interval")).split(" to ").map(Number.parseFloat);
  assert.ok(low < 100 * accuracy && 100 * accuracy <= high);
  assert.match(await bench.element.innerText(), /Gorman, Williams and Fraser/);
  assert.ok(!requests.some((path) => path.includes("worker-files")));

  const pruned = await leavesOf(bench);
  await bench.set("prune", false);
  assert.ok(pruned >= 3 && pruned < (await leavesOf(bench)));
});

test("the task follows the target, and counts get the linear models", async (t) => {
  const bench = (await open(t, "workbench/", PHONE)).figure("workbench");
  await bench.set("target", "body_mass_g");
  assert.equal(await bench.readout("rows"), 342);
  assert.match(await bench.element.innerText(), /Dropped 2 rows with no “body_mass_g”/);
  assert.ok((await bench.readout("test-rmse")) < 0.6 * (await bench.readout("baseline")));
  assert.equal(await bench.element.locator('output[name="test-accuracy"]').count(), 0);
  for (const model of ["forest", "boost", "glm", "multiresp", "mixture"]) {
    await bench.set("model", model);
    assert.ok((await bench.readout("test-rmse")) < 0.6 * (await bench.readout("baseline")), model);
  }
  await bench.set("target", "year");
  assert.equal(await bench.control("model").inputValue(), "tree");
  assert.ok((await bench.readout("test-accuracy")) < 0.7);
  await bench.set("task", "regression");
  assert.ok((await bench.readout("test-rmse")) < 1);
});

test("each setting changes the model, and the link restores them all", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  await bench.settled();
  await page.getByText("Kind of tree").click();
  await page.getByText("Test rows", { exact: true }).click();
  const changes = Object.entries({
    ...{ leaves: 2, sample: "diabetes", split: "oblique", depth: 2, routing: "soft" },
    ...{ rules: "shared", leaf: "linear", seed: 2, "test-share": 0.4, holdout: "time" },
    ...{ by: "bmi", model: "forest", trees: 3 },
  });
  const score = () =>
    bench.element.locator('output[name^="test-"]').first().getAttribute("data-value");
  for (const [name, value] of changes) {
    const before = await score();
    await bench.set(name, value);
    assert.ok(![before, null].includes(await score()), name);
  }
  await page.getByRole("checkbox", { name: "bp", exact: true }).uncheck();
  const [error, drawn] = [await bench.readout("test-rmse"), await picture(bench)];

  const again = await open(t, page.url().slice(page.url().indexOf("workbench/")));
  assert.equal(await again.figure("workbench").readout("test-rmse"), error);
  assert.equal(await picture(again.figure("workbench")), drawn);
});

test("a bad link and an impossible model are explained, with the work kept", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.sample=iris&workbench.target=nope");
  const bench = figure("workbench");
  assert.equal(await bench.readout("rows"), 150);
  await page.getByText("The link’s value for “Predict” is not valid").waitFor();
  await bench.set("view", "scores");
  const before = await shown(page);
  await bench.press("no-features");
  // Once beside the settings, and once in the tab.
  assert.equal(await page.getByRole("alert").getByText("no feature is chosen").count(), 2);
  assert.equal(await bench.element.locator(".bench-stage:visible, output:visible").count(), 0);
  await bench.press("all-features");
  assert.deepEqual(await shown(page), before);
  assert.ok((await bench.readout("test-accuracy")) > 0.85);
});

test("a change by hand that no longer fits the tree can be undone", async (t) => {
  const edits = JSON.stringify([{ path: [0, 0, 0, 0, 0, 0], choice: "best" }]);
  const { page, figure } = await open(
    t,
    `workbench/?workbench.sample=iris&workbench.edits=${edits}`,
  );
  const bench = figure("workbench");
  await page.getByRole("alert").getByText("no such node").waitFor();
  await bench.press("undo");
  assert.ok((await bench.readout("test-accuracy")) > 0.85);
});

test("a table that cannot be looked at is reported in any tab, and can be tried again", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.view=scores");
  const bench = figure("workbench");
  await bench.settled();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      const { profile } = message.argumentList[0].value;
      if (profile) [profile.table, Worker.prototype.postMessage] = [999, postMessage];
      postMessage.call(this, message, ...rest);
    };
  });
  await bench.set("sample", "iris");
  await page.getByText("The table could not be looked at").waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  assert.equal(await bench.readout("rows"), 150);
  assert.equal(await bench.element.locator("[data-outdated]:visible").count(), 0);
});

test("a long fit shows progress and can be cancelled, and the table outlives it", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.sample=randhie");
  const bench = figure("workbench");
  const first = await bench.readout("test-rmse");
  await bench.control("model").selectOption("boost");
  await bench.control("rounds").fill("2000");
  await bench.control("depth").fill("10");
  await page.getByText(/Boosting: round [\d,]+ of 2,000/).waitFor();
  await bench.control("cancel").click();
  assert.equal(await bench.readout("test-rmse"), null);
  await page.getByText("Stopped.").waitFor();
  await bench.set("model", "tree");
  assert.equal(await bench.readout("test-rmse"), first);
});

test("several workers grow the same forest as one", async (t) => {
  const errors = [];
  for (const cores of [1, 3]) {
    const { page, figure } = await open(t, "workbench/?workbench.sample=randhie");
    const bench = figure("workbench");
    await bench.settled();
    await page.evaluate((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
    }, cores);
    await bench.set("model", "forest");
    assert.equal(page.workers().length, cores);
    errors.push(await bench.readout("test-rmse"));
  }
  assert.ok(errors[0] > 0);
  assert.equal(errors[1], errors[0]);
});

test("a drawn point becomes a row, and goes into the link", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  await bench.set("sample", "drawing");
  const rows = await bench.readout("rows");
  await bench.set("tool", "orange");
  await page.locator('[data-panel="drawing"] .plot').click({ position: { x: 150, y: 60 } });
  assert.equal(await bench.readout("rows"), rows + 1);
  const again = await open(t, page.url().slice(page.url().indexOf("workbench/")));
  assert.equal(await again.figure("workbench").readout("rows"), rows + 1);
});
