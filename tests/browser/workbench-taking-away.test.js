import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { csvFormatRows, csvParse, csvParseRows } from "d3-dsv";
import { downloaded, upload } from "../support/files.js";
import { open } from "../support/harness.js";

const TAB = "workbench/?workbench.view=export";
const FORMAT_1 = readFileSync(new URL("format-1.coppice", import.meta.url));

/** Patients over 60 are readmitted, and so are all on the ward "7". */
const PATIENTS = csvFormatRows([
  ["age", "ward", "pulse", "readmitted"],
  ...Array.from({ length: 240 }, (_, row) => {
    const [age, ward] = [20 + 10 * (row % 7) + (row % 2), ["7", "8", "ICU"][row % 3]];
    return [age, ward, 60 + ((row * 37) % 41), age > 65 || ward === "7" ? "yes" : "no"];
  }),
]);
const NEW_PATIENTS = "name,ward,age\nAda,8,30\nBo,7,30\nCy,8,80\n";

async function bench(t, table = PATIENTS, name = "patients.csv") {
  const visit = await open(t, TAB, { permissions: ["clipboard-read", "clipboard-write"] });
  const work = visit.figure("workbench");
  await upload(work, "file", name, table);
  const part = (panel) => work.element.locator(`[data-panel="${panel}"]`);
  return { ...visit, work, part, get: (button) => downloaded(work.control(button)) };
}

const answersOf = ({ text }) => csvParse(text.slice(1)).map((row) => row["predicted readmitted"]);

test("an analyst goes from a file to a card, predictions and exports, and nothing leaves", async (t) => {
  const { page, work, part, get, requests } = await bench(t);
  const methods = new Set();
  page.context().on("request", (request) => methods.add(request.method()));
  assert.equal(await work.readout("rows"), 240);
  assert.equal(await work.readout("test-accuracy"), 1);

  // Wilson's interval for 60 of 60 starts at 60 / (60 + 1.96²).
  assert.match(
    await part("card").innerText(),
    /60 rows .* right for 100% \(95% interval 94% to 100%\)/,
  );
  const counts = await part("card").locator(".leaf td:nth-child(4)").allInnerTexts();
  assert.equal(
    counts.reduce((sum, text) => sum + Number.parseInt(text.split(" of ")[1], 10), 0),
    60,
  );
  await page.evaluate(() => Object.assign(window, { print: () => undefined }));
  for (const format of ["A4", "Letter"]) {
    await work.press("print-card");
    assert.equal(
      (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length,
      1,
    );
  }

  await upload(work, "score-file", "new.csv", "name,age\nAda,30\n");
  assert.match(await part("scoring").innerText(), /lacks “ward”, which the model needs/);
  await upload(work, "score-file", "new.csv", NEW_PATIENTS);
  assert.deepEqual(answersOf(await get("download-scored")), ["no", "yes", "yes"]);

  await work.set("format", "sql");
  await work.press("copy-export");
  const sql = await get("download-export");
  assert.equal(sql.name, "patients-tree.sql");
  assert.match(sql.text, /CASE[\s\S]*"age"/);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), sql.text);
  await work.set("format", "javascript");
  const program = (await get("download-export")).buffer.toString("base64");
  const { predict } = await import(`data:text/javascript;base64,${program}`);
  assert.deepEqual([predict([30, "8", 70]), predict([30, "7", 70])], ["no", "yes"]);
  const png = await downloaded(part("tree").locator('[name="save-png"]'));
  assert.equal(png.buffer.toString("latin1", 1, 4), "PNG");

  await work.set("format", "rules");
  await work.set("model", "forest");
  assert.match(await part("export").innerText(), /the rules export needs a single tree/);
  assert.match(await part("card").innerText(), /A card needs a single tree/);
  assert.equal(await work.control("download-scored").count(), 0);

  assert.deepEqual([...methods], ["GET"]);
  assert.deepEqual(
    requests.slice(1).filter((path) => !/^assets\/[\w.-]+$/.test(path)),
    [],
  );
  assert.doesNotMatch(page.url(), /patients|readmitted|ward/);
});

test("headings and cells stay text in the page, the SVG and the CSV", async (t) => {
  const [heading, target] = ['<img src=x onerror="alert(1)">', "=1+1</title>"];
  const [first, second] = ["@SUM(A1)", '</text><script>"&\u0001'];
  const rows = Array.from({ length: 40 }, (_, row) => [
    row % 2 ? "'--" : "<b>",
    row % 2 ? first : second,
  ]);
  const table = csvFormatRows([[heading, target], ...rows]);
  const { page, work, part, get } = await bench(t, table, "<i>.csv");
  await upload(work, "score-file", "<i>.csv", table);
  assert.ok((await part("card").innerText()).includes(heading));
  assert.equal(await work.element.locator("img, script, i").count(), 0);

  const picture = await downloaded(part("tree").locator('[name="save-svg"]'));
  const parsed = await page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, "image/svg+xml");
    const words = [...file.querySelectorAll("text")].map((line) => line.textContent);
    return { strays: file.querySelectorAll("parsererror, script, img, b").length, words };
  }, picture.text);
  assert.equal(parsed.strays, 0);
  assert.ok(parsed.words.join(" ").includes(heading), parsed.words.join());

  const cells = csvParseRows((await get("download-scored")).text.slice(1));
  assert.deepEqual(cells[2].slice(1, 3), [`'${first}`, `'${first}`]);
  assert.deepEqual(
    cells.flat().filter((cell) => /^[=+@-]/.test(cell)),
    [],
  );
});

test("a saved model scores and exports beside another table, and a damaged one is refused", async (t) => {
  const { work, part, get } = await bench(t);
  const model = await get("save-model");
  await work.set("sample", "iris");
  await upload(work, "model-file", "cut.json", model.text.slice(0, 90));
  assert.match(await part("saving").innerText(), /Could not open “cut.json”: .*damaged/);
  await upload(work, "model-file", "new.json", model.text.replace('"version":1', '"version":9'));
  assert.match(await part("saving").innerText(), /format version 9/);

  await upload(work, "model-file", model.name, model.buffer);
  assert.match(await part("export").innerText(), /ward/);
  await upload(work, "score-file", "new.csv", NEW_PATIENTS);
  assert.deepEqual(answersOf(await get("download-scored")), ["no", "yes", "yes"]);
  await work.press("close-model");
  assert.match(await part("export").innerText(), /petal/);
});

test("a reload and a saved workbench bring the work back, until it is forgotten", async (t) => {
  const { page, work, part, get } = await bench(t);
  await work.set("target", "pulse");
  await work.set("model", "boost");
  const score = await work.readout("test-rmse");
  const saved = await get("save-workbench");
  await page.reload();
  assert.equal(await work.readout("test-rmse"), score);
  assert.match(await part("keeping").innerText(), /keeps the table of “patients.csv”/);

  await work.press("forget");
  await work.set("model", "tree");
  await page.reload();
  assert.equal(await work.readout("rows"), 344);
  await upload(work, "workbench-file", saved.name, saved.buffer);
  assert.equal(await work.readout("test-rmse"), score);
});

test("a browser that cannot keep the work says so, and the work goes on", async (t) => {
  const { page, figure } = await open(t, TAB);
  const work = figure("workbench");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await upload(work, "file", "patients.csv", PATIENTS);
  assert.match(await work.element.innerText(), /could not keep your work \(it has no room\)/);
  assert.equal(await work.readout("rows"), 240);
});

test("a workbench in format 1 opens, and a damaged or newer one leaves the work alone", async (t) => {
  const { work, part } = await bench(t, FORMAT_1, "format-1.coppice");
  await work.set("view", "export");
  assert.match(await part("card").innerText(), /Predicting outcome[\s\S]*changed by hand/);
  const changed = (from, to) =>
    gzipSync(Buffer.from(gunzipSync(FORMAT_1).toString("latin1").replace(from, to), "latin1"));
  for (const [content, cause] of [
    [FORMAT_1.subarray(0, 200), /cut short/],
    [PATIENTS, /no saved workbench/],
    [changed('"version":1', '"version":2'), /newer Coppice/],
    [changed('"rows":60', '"rows":61'), /do not fill/],
    [changed(',"well"]', "]"), /damaged in its column “outcome”/],
  ]) {
    await upload(work, "workbench-file", "bad.coppice", content);
    assert.match(await part("saving").innerText(), cause);
    assert.equal(await work.readout("rows"), 60);
  }
});

test("an oblique rule on the card, worked out as printed, sends every row the model's way", async (t) => {
  // Far from zero, a weight's fifth digit moves a row further than its own spread.
  const rows = Array.from({ length: 240 }, (_, row) => {
    const [a, b] = [50000 + ((row * 37) % 41), 70000 + ((row * 11) % 29)];
    return [a, b, a - 50000 + 1.37 * (b - 70000) > 40 ? "yes" : "no"];
  });
  const { work, part } = await bench(t, csvFormatRows([["2023", "2024", "label"], ...rows]));
  await work.element.locator("summary", { hasText: "Kind of tree" }).click();
  await work.set("split", "oblique");
  await work.set("depth", 1);
  const text = (await part("card").innerText()).replaceAll("−", "-");
  const [, first, sign, second] = text.match(
    /Sum A = (-?[\d.]*)(?: × )?“2023” ([+-]) ([\d.]*)(?: × )?“2024”/,
  );
  const weights = [first, sign + second].map((size) => Number(/\d/.test(size) ? size : `${size}1`));
  const limit = Number(text.match(/Sum A ≤ (-?[\d.]+)/)[1]);
  const [, , training, tested] = await part("card")
    .locator("tr.leaf")
    .first()
    .locator("> *")
    .allInnerTexts();
  assert.equal(
    rows.filter(([a, b]) => weights[0] * a + weights[1] * b <= limit).length,
    Number(training) + Number.parseInt(tested.split(" of ")[1], 10),
  );
});

test("an oblique rule says where a gap goes, and what a date counts as", async (t) => {
  const rows = Array.from({ length: 240 }, (_, row) => {
    const [day, age] = [(row * 11) % 29, 20 + ((row * 37) % 41)];
    const date = `2024-03-${String(day + 1).padStart(2, "0")}`;
    return [date, row % 20 ? age : "", age + 1.37 * day > 60 ? "yes" : "no"];
  });
  const { work, part } = await bench(t, csvFormatRows([["seen", "age", "label"], ...rows]));
  await work.element.locator("summary", { hasText: "Kind of tree" }).click();
  await work.set("split", "oblique");
  await work.set("depth", 1);
  await work.set("view", "explore");
  const text = await part("rules").innerText();
  assert.equal(text.match(/seen \(ms since 1970\)/g).length, 2);
  assert.equal(text.match(/or any is missing/g).length, 1);
});
