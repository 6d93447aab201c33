import assert from "node:assert/strict";
import { test } from "node:test";
import { solved } from "../support/checks.js";
import { open, PHONE } from "../support/harness.js";

const texts = async (figure, selector) =>
  (await figure.element.locator(selector).allTextContents()).map((text) => text.trim());

test("the app table, its if/else and its tree are linked, and refit", async (t) => {
  const { page, figure } = await open(t, "basics/");
  const apps = figure("app-table");
  assert.equal(await apps.readout("leaves"), 3);
  assert.deepEqual(await texts(apps, ".if-else > div"), [
    "if occupation is student:",
    "suggest game",
    "else:",
    "if gender is female:",
    "suggest chat",
    "else:",
    "suggest maps",
  ]);
  await apps.control("gender-1").focus();
  assert.deepEqual(await texts(apps, ".if-else .lit"), [
    "if occupation is student:",
    "suggest game",
  ]);
  assert.equal(await apps.element.locator("tr.lit").count(), 3);

  await apps.set("app-3", "chat");
  assert.equal(await apps.readout("leaves"), 2);
  await page.reload();
  assert.equal(await apps.readout("leaves"), 2);
  assert.deepEqual(await solved(apps), []);
  await apps.set("app-3", "maps");
  await apps.set("app-1", "maps");
  assert.deepEqual(await solved(apps), ["four-leaves"]);
  await apps.set("app-5", "chat");
  assert.deepEqual(await solved(apps), ["four-leaves", "impossible"]);
  assert.equal(await apps.element.locator(".wrong").count(), 1);
});

test("an income of exactly 55 answers yes, and the walk takes one question a step", async (t) => {
  const loan = (await open(t, "basics/")).figure("applicant");
  assert.deepEqual(await solved(loan), []);
  const walked = () => texts(loan, ".over .title");
  const path = ["Income ≥ $55k?", "Late payments ≤ 1?", "approve"];
  for (const length of [1, 2, 3]) {
    await loan.press("step");
    assert.deepEqual(await walked(), path.slice(0, length));
    assert.equal(await loan.readout("decision"), length === 3 ? "approve" : "not yet");
  }
  await loan.set("income", 55);
  assert.equal(await loan.readout("decision"), "approve");
  assert.deepEqual(await solved(loan), ["just-enough"]);
  await loan.set("late", 2);
  assert.equal(await loan.readout("decision"), "review");
  await loan.element.locator(".handle").press("ArrowLeft");
  assert.equal(await loan.readout("decision"), "decline");
  assert.equal(await loan.element.locator(".all .card").count(), 5);
});

test("each of eight terms lights its own parts, and is counted once", async (t) => {
  const anatomy = (await open(t, "basics/")).figure("anatomy");
  assert.equal(await anatomy.readout("terms-seen"), 1);
  const parts = {
    "split-node": 2,
    branch: 4,
    leaf: 3,
    threshold: 2,
    depth: 3,
    path: 5,
    subtree: 1,
    root: 1,
  };
  for (const [term, count] of Object.entries(parts)) {
    await anatomy.set("term", term);
    assert.equal(await anatomy.element.locator(".halo, .trail, .level").count(), count, term);
  }
  assert.equal(await anatomy.readout("terms-seen"), 8);
});

test("the first house comes to $310k, with one indicator on", async (t) => {
  const formula = (await open(t, "basics/", PHONE)).figure("formula");
  assert.equal(await formula.readout("prediction"), 310);
  await formula.element.locator('.equation [data-step="4"]').tap();
  await formula.settled();
  assert.deepEqual(await texts(formula, "tr.now td"), ["220", "310", "420", "560"]);
  await formula.set("step", 5);
  assert.deepEqual(await texts(formula, "tr.now td"), ["0", "1", "0", "0"]);
  await formula.element.locator(".handle").press("ArrowDown");
  assert.equal(await formula.readout("prediction"), 220);
  await formula.set("step", 7);
  assert.deepEqual(await solved(formula), []);
  await formula.set("sqft", 3000);
  assert.deepEqual(await texts(formula, "tr.now td"), ["0 + 0 + 0 + 560 = 560"]);
  assert.deepEqual(await solved(formula), ["fourth-term"]);
});
