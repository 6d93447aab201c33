// The main path of every page, in a second browser. Playwright cannot drive a stock Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { PAGES } from "../../www/pages.ts";
import { serveSite } from "../support/server.js";

const { FIREFOX, GECKODRIVER, CI } = process.env;
const skip =
  !FIREFOX && CI !== "true" && "Firefox or geckodriver is missing: see `cargo xtask help`";
const PATIENCE = 120_000;

test("in Firefox", { skip }, async (t) => {
  assert.ok(FIREFOX && GECKODRIVER, "Set FIREFOX and GECKODRIVER to the programs' paths.");
  const server = await serveSite();
  t.after(() => server.close());
  const options = new Options().setBinary(FIREFOX).addArguments("--headless").enableBidi();
  const driver = await new Builder()
    .forBrowser("firefox")
    .setFirefoxOptions(options.windowSize({ width: 1280, height: 900 }))
    .setFirefoxService(new ServiceBuilder(GECKODRIVER))
    .build();
  t.after(() => driver.quit());
  const errors = [];
  await driver.script().addJavaScriptErrorHandler(({ text }) => errors.push(text));

  const all = (selector) => driver.findElements(By.css(selector));
  const find = (selector) => driver.wait(until.elementLocated(By.css(selector)), PATIENCE);
  const trouble = () => all("coppice-figure[data-failed], .figure-notice:not(:empty)");
  const pictures = (figure) =>
    driver.executeScript(
      (host) => [...host.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()).join(),
      figure,
    );

  for (const { path } of PAGES) {
    await t.test(`every figure of /${path} is drawn`, async () => {
      await driver.get(server.url + path);
      await driver.executeScript("window.print = () => document.body.classList.add('printed')");
      await (await find(".print-button")).click();
      await find("body.printed");
      assert.deepEqual([(await trouble()).length, errors], [0, []]);
    });
  }

  await t.test("canvases read the colours of each theme", async () => {
    await driver.get(`${server.url}basics/`);
    const canvas = await find('[name="impurity"] .plot canvas');
    const ground = (one) =>
      one
        .getContext("2d")
        .getImageData(one.width - 14, 40, 1, 1)
        .data.join();
    for (const panel of ["28,31,36,255", "255,255,255,255"]) {
      await (await find(".theme-switch")).click();
      assert.equal(await driver.executeScript(ground, canvas), panel);
    }
  });

  await t.test(
    "a slider refits the tree, and its link restores it without the server",
    async () => {
      const drawn = async (leaves) => {
        const figure = 'coppice-figure[name="partitions"]';
        await driver.executeScript("arguments[0].scrollIntoView()", await find(figure));
        await find(`${figure}[aria-busy="false"] output[name="leaves"][data-value="${leaves}"]`);
        return pictures(await find(figure));
      };
      await driver.get(`${server.url}space/`);
      const stump = await drawn(2);
      await (await find('[name="partitions"] input[name="depth"]')).sendKeys(Key.HOME);
      assert.notEqual(await drawn(1), stump);
      await driver.wait(
        () => driver.executeScript("return !!navigator.serviceWorker.controller"),
        PATIENCE,
      );
      server.use((request) => request.socket.destroy());
      // WebDriver's own reload is the forced kind, which goes around a service worker.
      await driver.get(await driver.getCurrentUrl());
      await drawn(1);
      assert.deepEqual(errors, []);
    },
  );
});
