import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE } from "../support/harness.js";

async function bench(t, settings, device) {
  const query = Object.entries(settings).map(([name, value]) => `workbench.${name}=${value}`);
  const { page, figure } = await open(t, `workbench/?${query.join("&")}`, device);
  const workbench = figure("workbench");
  await workbench.settled();
  const part = (name, selector) => page.locator(`[data-panel="${name}"] ${selector}`);
  const texts = async (name, selector) => {
    await workbench.settled();
    return part(name, selector).allTextContents();
  };
  const verdict = async (name) => (await texts(name, ".verdict-text")).join();
  return { page, workbench, part, texts, verdict };
}

const numberIn = (text, pattern = /([−+]?[\d,.]+)%?$/) =>
  Number(text.match(pattern)[1].replace("−", "-").replaceAll(",", ""));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

test("a rule lights its rows, and a row leads to its reason", async (t) => {
  const { workbench, part, texts, verdict } = await bench(t, { view: "explore" });
  const rules = await texts("rules", "li");
  const tested = rules.map((rule) => (/no test/.test(rule) ? 0 : numberIn(rule, /(\d+) test row/)));
  const trained = rules.map((rule) => numberIn(rule, /(\d+) training row/));
  assert.equal(sum([...tested, ...trained]), 344);

  const whole = await workbench.fingerprint();
  await part("rules", "button").first().click();
  assert.notEqual(await workbench.fingerprint(), whole);
  const [, conditions, answer] = rules[0].match(/^If (.*) then (\D+)/);
  assert.ok((await verdict("node-rows")).startsWith(`${tested[0]} test rows where ${conditions}`));
  for (const cell of await texts("node-rows", "tbody td:nth-child(3)")) {
    assert.ok(cell.startsWith(answer));
  }

  await part("node-rows", "tbody button").first().click();
  assert.equal((await texts("reason", ".bench-path li")).join(" and "), conditions);
});

test("changes by hand move the score, and can be undone", async (t) => {
  const { page, workbench, texts, verdict } = await bench(t, { view: "explore" });
  const [score, rules] = [await workbench.readout("test-accuracy"), await texts("rules", "li")];
  await workbench.press("prune-node");
  assert.match((await texts("rules", "li")).join(), /^Always Adelie/);
  const lost = 100 * (score - (await workbench.readout("test-accuracy")));
  assert.ok((await verdict("by-hand")).includes(`1 leaf gives up ${lost.toFixed(1)} points`));

  await workbench.control("split-on").selectOption({ index: 5 });
  await workbench.set("split-at", 99_000);
  await workbench.press("split-node");
  await page.getByText("would send every row the same way").waitFor();
  await workbench.set("split-at", 4321);
  await workbench.press("split-node");
  const [light, heavy] = await texts("rules", "li");
  assert.match(light, /^If body.mass.* ≤ 4321.* then Adelie/);
  assert.match(heavy, /^If body.mass.* > 4321.* then Gentoo/);

  await workbench.press("undo");
  await workbench.press("undo");
  assert.deepEqual(await texts("rules", "li"), rules);
});

test("changing one split leaves the other branch as it was", async (t) => {
  const { workbench, texts, part } = await bench(t, { sample: "breast-cancer", view: "explore" });
  const left = () => texts("rules", 'li[data-key^="0.0"]');
  const before = await left();
  await workbench.set("node", "0.1");
  await workbench.control("split-on").selectOption({ index: 2 });
  await workbench.press("split-node");
  assert.deepEqual(await left(), before);
  assert.match(await part("rules", "li").last().textContent(), /mean.texture/);
});

test("the matrix agrees with the score, and the cut-off trades errors", async (t) => {
  const settings = { sample: "breast-cancer", model: "forest", view: "scores" };
  const { workbench, texts } = await bench(t, settings);
  const counts = (await texts("mistakes", "b")).map(Number);
  assert.equal((counts[0] + counts[3]) / sum(counts), await workbench.readout("test-accuracy"));
  const precision = await workbench.readout("precision");
  await workbench.set("cutoff", 0);
  assert.equal(await workbench.readout("recall"), 1);
  assert.equal(await workbench.readout("precision"), (counts[2] + counts[3]) / sum(counts));
  assert.ok((await workbench.readout("precision")) < precision);
});

test("the comparison words the gap that its chart shows", async (t) => {
  const { workbench, texts, verdict } = await bench(t, { sample: "diabetes", view: "compare" });
  const scores = (await texts("comparison", "li")).map((row) => numberIn(row, /: ([\d.]+)/));
  const [baseline, tree, ...rivals] = scores;
  assert.ok(tree < baseline && Math.abs(tree - (await workbench.readout("test-rmse"))) < 0.05);
  const gap = numberIn(await verdict("comparison"), /gives up ([\d.]+) of RMSE/);
  assert.ok(Math.abs(gap - (tree - Math.min(...rivals))) < 0.11);
  assert.match(await verdict("sweep"), /best depth here is [1-5],/);
});

test("an ensemble is not set against itself, and starts on an export that it has", async (t) => {
  const { workbench, texts } = await bench(t, { model: "boost", view: "compare" });
  const names = async () =>
    (await texts("comparison", "li")).slice(2).map((row) => row.split(":")[0]);
  assert.deepEqual(await names(), ["Your booster", "Forest, 100 trees"]);
  await workbench.set("rounds", 5);
  assert.deepEqual(await names(), ["Your booster", "Booster, 100 rounds", "Forest, 100 trees"]);
  await workbench.set("view", "export");
  assert.equal(await workbench.control("download-export").isEnabled(), true);
});

for (const [sample, model] of [
  ["penguins", "forest"],
  ["diabetes", "boost"],
]) {
  test(`SHAP steps end at the prediction of a ${model}, also for typed values`, async (t) => {
    const { part, texts } = await bench(t, { sample, model, view: "explain" }, PHONE);
    const arrival = async () => {
      const end = numberIn((await texts("reason", ".bench-bars li")).at(-1));
      const [answer] = await texts("reason", ".bench-answer");
      assert.equal(end, numberIn(answer, /predicts \D*([\d.]*\d)/));
      return end;
    };
    const before = await arrival();
    const input = part("reason", ".bench-form input").first();
    await input.fill("9999");
    await input.blur();
    assert.notEqual(await arrival(), before);
    assert.match((await texts("importance", "li"))[0], /^(bill.length|bmi|s5)/i);
  });
}

test("a linear model shows its coefficients, and says why it has no SHAP values", async (t) => {
  const { texts } = await bench(t, { sample: "randhie", model: "glm", view: "explain" });
  assert.equal((await texts("coefficients", "tbody tr")).length, 10);
  assert.match((await texts("reason", ".bench-note")).join(), /needs a model made of trees/);
  assert.match((await texts("dependence", ".verdict-text")).join(), /with disea set/);
});

test("dates are cut as dates, and markup in a file stays text", async (t) => {
  const { page, workbench, texts } = await bench(t, { view: "explore" });
  const day = (at) => new Date(Date.UTC(2024, 0, 1 + (at % 60))).toISOString().slice(0, 10);
  const lines = Array.from({ length: 240 }, (_, at) => `${day(at)},<u>${at % 60 > 30}</u>`);
  const buffer = Buffer.from(["<u>seen</u>,ill", ...lines].join("\n"));
  await workbench.control("file").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await page.locator('output[name="rows"][data-value="240"]').waitFor();
  await workbench.set("view", "explore");
  assert.match((await texts("rules", "li"))[0], /^If <u>seen<\/u> ≤ 2024-01-31 then <u>false/);
  assert.match(await workbench.control("split-at").inputValue(), /^2024-01-31/);
  await workbench.control("split-on").selectOption({ index: 1 });
  await workbench.set("split-at", "2024-01-10");
  await workbench.press("split-node");
  assert.match((await texts("rules", "li"))[0], /≤ 2024-01-10 then/);
  assert.equal(await workbench.control("split-at").inputValue(), "2024-01-10");
  assert.equal(await page.locator("u").count(), 0);
});
