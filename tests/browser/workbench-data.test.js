import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { upload } from "../support/files.js";
import { open } from "../support/harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** 120 patients, of whom those seen from 1 July on were readmitted; four have no outcome. */
function patients() {
  const rows = Array.from({ length: 120 }, (_, row) => {
    const [day, month] = [1 + (row % 10), 1 + Math.floor(row / 10)];
    const seen = `${`${day}`.padStart(2, "0")}/${`${month}`.padStart(2, "0")}/2025`;
    const outcome = row % 30 === 7 ? "" : month > 6 ? "yes" : "no";
    return [5000 + row, seen, `${(row * 37) % 50},5`, (row * 7) % 3, outcome].join(";");
  });
  return [`patient id;seen;${MARKUP};ward;readmitted`, ...rows].join("\n");
}

const pick = (bench, name, content) => upload(bench, "file", name, content);

test("a file is reported on, its traps are pointed out, and the link holds none of it", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  await pick(bench, "secret.csv", patients());
  assert.equal(await bench.readout("rows"), 116);
  const text = await bench.element.innerText();
  assert.match(text, /Left out as likely IDs or row numbers: “patient id”/);
  assert.match(text, /Dropped 4 rows with no “readmitted”/);
  assert.match(text, /can be read in two ways/);
  assert.ok(text.includes(MARKUP));
  assert.equal(await bench.element.locator("img").count(), 0);

  await page.getByText("Change how the file is read").click();
  await bench.set("dateOrder", "mdy");
  assert.match(await page.locator(".bench-table tbody tr").nth(1).innerText(), /2025-02-01/);
  await bench.set("dateOrder", "dmy");
  assert.match(await page.locator(".bench-table tbody tr").nth(1).innerText(), /2025-01-02/);
  assert.match(await page.locator('[data-panel="tree"]').textContent(), /seen\s*≤ 2025-06-\d\d\?/);
  assert.equal(await bench.readout("test-accuracy"), 1);

  await page.getByText("“seen” gives “readmitted” away").waitFor();
  await page.getByRole("button", { name: "Leave it out" }).click();
  assert.ok((await bench.readout("test-accuracy")) < 0.8);

  await page.getByLabel("What ward holds").selectOption("categorical");
  await page.getByText("3 categories").waitFor();
  await bench.set("target", "ward");
  await bench.set("model", "forest");
  assert.equal(new URL(page.url()).search, "?workbench.model=forest");
});

test("a file that is no table is refused, and the work stays", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.sample=wine");
  const bench = figure("workbench");
  const before = await bench.readout("test-accuracy");
  await pick(bench, "picture.png", readFileSync("docs/screenshot.png"));
  await page.getByText("Could not open “picture.png”").waitFor();
  assert.equal(await bench.readout("test-accuracy"), before);
  assert.equal(await bench.control("sample").inputValue(), "wine");
});

test("a menu goes back to its value if the file cannot be read again", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  await pick(figure("workbench"), "secret.csv", patients());
  await page.evaluate(() => {
    window.Worker = class extends Worker {
      postMessage() {
        this.dispatchEvent(new Event("error"));
      }
    };
  });
  const menu = page.getByLabel("What readmitted holds");
  await menu.selectOption("numeric");
  await page.getByText("Could not open “secret.csv”").waitFor();
  assert.equal(await menu.inputValue(), "categorical");
});

test("a dropped or pasted table gives what its sample does", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.sample=diabetes");
  const bench = figure("workbench");
  const expected = await bench.readout("test-rmse");
  const csv = readFileSync("data/diabetes.csv", "utf8");
  for (const way of ["drop", "paste"]) {
    await bench.set("sample", "iris");
    await page.evaluate(
      ([way, csv]) => {
        const data = new DataTransfer();
        if (way === "drop") data.items.add(new File([csv], "diabetes.csv"));
        else data.setData("text/plain", csv.replaceAll(",", "\t"));
        const [Kind, key] =
          way === "drop" ? [DragEvent, "dataTransfer"] : [ClipboardEvent, "clipboardData"];
        document.body.dispatchEvent(new Kind(way, { [key]: data, bubbles: true }));
      },
      [way, csv],
    );
    assert.equal(await bench.readout("test-rmse"), expected, way);
  }
});

test("a workbook opens at its table, and another sheet can be chosen", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  await pick(bench, "book.xlsx", readFileSync("tests/library/files/workbooks/book.xlsx"));
  assert.equal(await bench.control("sheet").inputValue(), "Penguins");
  const rows = await bench.readout("rows");
  await bench.set("sheet", "Cells");
  assert.match(await page.locator(".bench-source .about").innerText(), /book.xlsx: 2 rows/);
  assert.match(await page.getByLabel("The columns and first rows").innerText(), /007/);
  await bench.set("sheet", "Penguins");
  assert.equal(await bench.readout("rows"), rows);
});

test("a column that was left out stays out when its default changes", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  const island = page.locator('[name="features"][value="island"]');
  await island.uncheck();
  await page.getByText("Test rows", { exact: true }).click();
  await bench.set("holdout", "group");
  await bench.set("by", "island");
  assert.equal(await island.isChecked(), false);
  await bench.set("holdout", "random");
  assert.equal(await island.isChecked(), false);
});

test("work that another table replaced comes back, and only its own questions do", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  await pick(bench, "iris.csv", readFileSync("data/iris.csv"));
  await bench.set("target", "sepal_length_cm");
  const score = await bench.readout("test-rmse");
  await pick(bench, "stray.csv", patients());
  assert.match(await bench.element.innerText(), /can be read in two ways/);
  await page.getByRole("button", { name: "Bring it back" }).click();
  assert.equal(await bench.readout("test-rmse"), score);
  assert.doesNotMatch(await bench.element.innerText(), /can be read in two ways|has replaced/);
  await page.reload();
  assert.equal(await bench.readout("test-rmse"), score);

  await bench.set("sample", "penguins");
  await page.reload();
  assert.equal(await bench.readout("rows"), 344);
});

/** Runs in the page: stores each kept column as one piece, as release 0.1.0 did. Counts the joins. */
async function joinKeptPieces() {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await done(indexedDB.open("coppice-workbench"));
  const work = database.transaction("work", "readwrite").objectStore("work");
  const later = (await done(work.getAllKeys())).filter((key) => key % 1 > 0);
  for (const key of later) {
    const pieces = [await done(work.get(Math.floor(key))), await done(work.get(key))];
    work.put(Float64Array.from(pieces.flatMap((piece) => [...piece])), Math.floor(key));
    work.delete(key);
  }
  await new Promise((resolve) => work.transaction.addEventListener("complete", resolve));
  return later.length;
}

test("a long table comes back whole, whether it was kept in pieces or not", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.model=forest&workbench.trees=1");
  const bench = figure("workbench");
  const rows = Array.from(
    { length: 140_000 },
    (_, row) => `${row % 7},${(row % 1000) * (row % 7) + 0.5}`,
  );
  await pick(bench, "long.csv", `day,count\n${rows.join("\n")}`);
  const score = await bench.readout("test-rmse");
  await page.reload();
  assert.equal(await bench.readout("rows"), 140_000);
  assert.equal(await bench.readout("test-rmse"), score);
  assert.equal(await page.evaluate(joinKeptPieces), 2);
  await page.reload();
  assert.equal(await bench.readout("test-rmse"), score);
});

test("a forgotten file is not kept again when it is read another way", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  await pick(bench, "secret.csv", patients());
  await bench.press("forget");
  await page.getByLabel("What ward holds").selectOption("categorical");
  await page.getByText("3 categories").waitFor();
  await bench.settled();
  await page.reload();
  assert.equal(await bench.readout("rows"), 344);
});

test("classes that look alike are pointed out beside the score", async (t) => {
  const { page, figure } = await open(t, "workbench/?workbench.view=scores");
  await pick(figure("workbench"), "cases.csv", patients().replace(/yes$/, "Yes"));
  assert.match(await page.locator('[data-panel="cautions"]').innerText(), /look alike/);
});
