import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { sectionsOf } from "../../www/build/sections.ts";
import { CHAPTERS } from "../../www/pages.ts";
import { open } from "../support/harness.js";

const HOSTILE = `<style>
  html { font-size: 62.5%; --ink: lime; --panel: black; --class-0: lime }
  * { box-sizing: content-box; color: red !important; font: italic 30px/3 cursive !important;
      letter-spacing: 4px; text-align: right; text-transform: uppercase }
  button, canvas, svg, label, .plot { display: none !important }
</style>`;

/** Opens a page of another origin. `write` gives its body, from the lab's address. */
async function foreign(t, write, options) {
  const visit = await open(t, "glossary/", options);
  const lab = new URL("..", visit.page.url()).href;
  const server = createServer((_, response) => {
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html><html data-module="blog" data-theme="sepia">${write(lab)}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}/?forest.trees=3&seed=9`;
  visit.origins.push(new URL(address).origin);
  visit.requests.length = 0;
  await visit.page.goto(address);
  return { ...visit, address };
}

const script = (lab, more = "") => `<script src="${lab}embed.js" async ${more}></script>`;
const tag = (name, more = "") => `<coppice-figure name="${name}" ${more}></coppice-figure>`;
const drawn = (element) => element.and(element.page().locator('[aria-busy="false"]')).waitFor();

test("a hostile page changes nothing in a figure, nor the figure anything in the page", async (t) => {
  const forest = tag("forest", 'trees="12" dataset="xor" hide="dataset seed" style="width:1000px"');
  const looks = [];
  for (const styles of ["", HOSTILE]) {
    const body = (lab) => `${styles}<p>Hello</p>${script(lab)}${forest}`;
    const { page, figure, address, requests } = await foreign(t, body);
    const embedded = figure("forest");
    await drawn(embedded.element);
    const { height } = await page.locator("coppice-guest").boundingBox();
    looks.push([height, await embedded.fingerprint(), await embedded.readout("test-accuracy")]);
    assert.equal(await embedded.control("seed").isVisible(), false);

    await embedded.set("trees", 30);
    await embedded.press("reset");
    assert.equal(await embedded.control("trees").inputValue(), "12");
    assert.equal(page.url(), address);
    const host = await page.evaluate(() => [
      document.documentElement.dataset.theme,
      getComputedStyle(document.body).margin,
      localStorage.length,
    ]);
    assert.deepEqual(host, ["sepia", "8px", 0]);
    const others = requests.filter((file) =>
      /basics|beyond|boosting|rare|depth|workbench/.test(file),
    );
    assert.deepEqual(others, []);
  }
  assert.deepEqual(looks[1], looks[0]);
  const own = (await open(t, "space/?forest.trees=12&forest.dataset=xor")).figure("forest");
  assert.equal(looks[0][2], await own.readout("test-accuracy"));
});

test("two embeds of one figure keep apart, and each is laid out by its own width", async (t) => {
  const pair = (lab) =>
    script(lab) +
    tag("partitions", 'depth="1" style="width:400px"') +
    script(lab) +
    tag("partitions");
  const { page } = await foreign(t, pair);
  const [narrow, wide] = [0, 1].map((at) => page.locator("coppice-figure").nth(at));
  await narrow.locator('[value="xor"]').press("Space");
  assert.equal(await wide.locator('[value="moons"]').isChecked(), true);
  const stacked = async (figure) => {
    const [first, second] = await Promise.all(
      [0, 1].map((at) => figure.locator(".pane").nth(at).boundingBox()),
    );
    return second.y > first.y;
  };
  assert.deepEqual([await stacked(narrow), await stacked(wide)], [true, false]);
});

test("every figure of every chapter draws on another site", async (t) => {
  const names = CHAPTERS.flatMap(sectionsOf).flatMap(({ figure }) => figure ?? []);
  const all = (lab) => script(lab, 'type="module"') + names.map((name) => tag(name)).join("");
  const { page, figure } = await foreign(t, all);
  await page
    .locator(".figure-head")
    .nth(names.length - 1)
    .waitFor();
  for (const name of names) {
    const { element } = figure(name);
    await element.scrollIntoViewIfNeeded();
    await element.locator(".verdict-text").filter({ hasText: /\w/ }).waitFor();
  }
  assert.equal(await page.locator("[data-failed]").count(), 0);
});

test("the script's theme, and else the light one, overrules the system's", async (t) => {
  const [white, dark] = ["255,255,255", "28,31,36"];
  for (const [theme, colorScheme, panel] of [
    ["", "dark", white],
    ['data-theme="dark"', "light", dark],
    ['data-theme="system"', "dark", dark],
  ]) {
    const body = (lab) => script(lab, theme) + tag("impurity", 'hide="challenges"');
    const { page, figure } = await foreign(t, body, { colorScheme });
    await drawn(figure("impurity").element);
    await figure("impurity").settled();
    const colours = await page.locator("coppice-guest").evaluate((host) => {
      const canvas = host.querySelector(".plot canvas");
      const { data } = canvas.getContext("2d").getImageData(canvas.width - 14, 40, 1, 1);
      return [getComputedStyle(host).backgroundColor.match(/\d+/g).join(), data.slice(0, 3).join()];
    });
    assert.deepEqual(colours, [panel, panel], theme);
    assert.equal(await page.locator("[data-challenge]").count(), 0);
  }
});

test("a page's security policy needs only what the manual lists", async (t) => {
  const body = (lab) => {
    const { origin } = new URL(lab);
    const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin};
      worker-src ${origin} blob:; img-src blob:`;
    return `<head><meta http-equiv="Content-Security-Policy" content="${policy}"></head>
      ${script(lab)}${tag("iris-regions")}`;
  };
  const { page, figure } = await foreign(t, body);
  await drawn(figure("iris-regions").element);
  assert.equal(await page.locator("[data-failed]").count(), 0);
  await figure("iris-regions").press("menu");
  await Promise.all([page.waitForEvent("download"), figure("iris-regions").press("save-png")]);
});

test("a wrong name or value is explained in place", async (t) => {
  const { figure } = await foreign(
    t,
    (lab) => script(lab) + tag("oak") + tag("forest", 'trees="x"'),
  );
  await figure("oak").element.getByText("there is none named “oak”").waitFor();
  await figure("forest").element.getByText("The page’s value for “Trees” is not valid").waitFor();
});

test("the menu's embed code and iframe code show the figure as it was", async (t) => {
  const own = (await open(t, "space/?seed=4&forest.trees=7")).figure("forest");
  const expected = await own.readout("test-accuracy");
  await own.press("menu");
  let codes = "";
  for (const name of ["copy-embed", "copy-iframe"]) {
    await own.press(name);
    codes += await own.element.locator("textarea").inputValue();
  }
  const { page, figure } = await foreign(t, () => codes);
  await drawn(figure("forest").element);
  assert.equal(await figure("forest").readout("test-accuracy"), expected);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  const frame = page.frameLocator("iframe");
  await frame.locator(`[name="test-accuracy"][data-value="${expected}"]`).waitFor();
  assert.equal(await frame.locator("coppice-figure, nav, h2").count(), 1);
});
