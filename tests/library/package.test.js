// The package as a user gets it: packed, installed elsewhere, and run on the manual's examples.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { launch } from "../support/browser.js";
import { readText } from "../support/library.js";

const project = mkdtempSync(join(tmpdir(), "coppice-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, args) =>
  execFileSync(program, args, { cwd: project, encoding: "utf8", shell: program === "npm" });
const examples = (file) =>
  [...readText(file).matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);

// Packing a copy without its scripts leaves alone the build that other tests are reading.
const manifest = { ...JSON.parse(readText("package.json")), scripts: {} };
for (const folder of ["lib", "dist"])
  cpSync(folder, join(project, "source", folder), { recursive: true });
writeFileSync(join(project, "source/package.json"), JSON.stringify(manifest));
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
run("npm", [
  "install",
  "--offline",
  "--no-audit",
  run("npm", ["pack", "--silent", "./source"]).trim(),
]);

test("the manual's examples run in Node", () => {
  for (const example of ["README.md", "docs/library.md", "docs/files.md"].flatMap(examples)) {
    const printed = run(process.execPath, ["--input-type=module", "--eval", example]);
    const promised = [...example.matchAll(/console\.log.*\/\/ (.*)/g)].map((match) => match[1]);
    assert.ok(promised.length > 0);
    for (const line of promised) assert.ok(printed.replace(/\(\d+\)/g, "").includes(line), printed);
  }
});

test("the README's example runs bundled into a page", async (t) => {
  const stdin = { contents: examples("README.md")[0], resolveDir: project };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const site = await launch();
  t.after(() => site.close());
  const { page } = await site.visit("");
  await page.goto("about:blank");
  const logged = page.waitForEvent("console");
  await page.addScriptTag({ content: outputFiles[0].text, type: "module" });
  assert.deepEqual(await (await logged).args()[0].jsonValue(), ["Gentoo"]);
});

test("its types accept the example and catch a wrong option", () => {
  const wrong = `// @ts-expect-error\nfit({ task: "classification", x, y }, { model: "tree", trees: 3 });`;
  const typed = "export const labels: string[] = model.predict(x);";
  const column = '{ name: "y", kind: "numeric", values: Float64Array.of(1), levels: [] }';
  const table = `fit({ table: { rows: 1, columns: [${column}] }, target: "y" });`;
  writeFileSync(
    join(project, "use.ts"),
    [examples("README.md")[0], wrong, typed, table].join("\n"),
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  assert.equal(
    run(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags, "use.ts"]),
    "",
  );
});

test("it carries the notices of what it bundles, and no path of the builder's", () => {
  const shipped = (file) => readFileSync(join(project, "node_modules/coppice", file), "latin1");
  assert.match(shipped("lib/licences.txt"), /^sirv \d/m);
  for (const name of ["comlink", "d3-hierarchy", "serde"]) {
    assert.match(shipped("dist/licences.txt"), new RegExp(`^${name} \\d`, "m"));
  }
  for (const file of readdirSync("dist/assets").filter((name) => name.endsWith(".wasm"))) {
    assert.ok(!shipped(`dist/assets/${file}`).includes(join(homedir(), ".cargo")), file);
  }
});

test("its command serves the lab", async (t) => {
  const command = join(project, "node_modules/coppice", manifest.bin.coppice);
  const server = spawn(process.execPath, [command, "--port", "0"]);
  t.after(() => server.kill());
  const [address] = /http:\S+/.exec(await once(server.stdout, "data"));
  const response = await fetch(`${address}space?forest.trees=4`);
  assert.equal(response.url, `${address}space/?forest.trees=4`);
  assert.match(await response.text(), /<coppice-figure name="forest"/);
  assert.equal((await fetch(`${address}package.json`)).status, 404);
});
