import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, open, PHONE } from "../support/harness.js";

const search = (page) => new URL(page.url()).search;

/** Moves a slider through values within one task, as the quickest of drags would. */
const sweep = (input, values) =>
  input.evaluate((element, values) => {
    for (const value of values) {
      element.value = value;
      element.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return element.closest("coppice-figure").ariaBusy;
  }, values);

test("a fast drag is busy at once, skips stale values, and ends on the newest", async (t) => {
  const { page, figure } = await open(t, "space/");
  const partitions = figure("partitions");
  await partitions.settled();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.asked = [];
    Worker.prototype.postMessage = function (message, ...rest) {
      const query = message.argumentList[0].value.partitions;
      if (query) window.asked.push(query.depth);
      postMessage.call(this, message, ...rest);
    };
  });
  const values = [...Array.from({ length: 200 }, (_, step) => 2 + (step % 10)), 0];
  assert.equal(await sweep(partitions.control("depth"), values), "true");
  assert.equal(await partitions.readout("leaves"), 1);
  assert.deepEqual(await page.evaluate(() => window.asked), [2, 0]);
  await page.waitForURL(/\?partitions\.depth=0$/);
  await partitions.element.getByRole("status").getByText("one guess").waitFor();
});

test("a drag leaves the address alone until it is let go", async (t) => {
  const { figure } = await open(t, "space/");
  await figure("partitions").settled();
  const searches = await figure("partitions")
    .control("depth")
    .evaluate(async (input) => {
      // Neither the clock nor a timer moves, however slow the machine.
      [performance.now, window.setTimeout] = [() => 0, () => 0];
      const host = input.closest("coppice-figure");
      for (const value of [2, 5]) {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
      while (host.ariaBusy === "true") await new Promise(requestAnimationFrame);
      const held = location.search;
      input.dispatchEvent(new Event("pointerup", { bubbles: true }));
      return [held, location.search];
    });
  assert.deepEqual(searches, ["", "?partitions.depth=5"]);
});

test("a setting reaches the address even if its picture never comes", async (t) => {
  const { page, figure } = await open(t, "space/");
  await figure("partitions").settled();
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await sweep(figure("partitions").control("depth"), [2, 5]);
  await page.waitForURL(/\?partitions\.depth=5$/);
});

test("bad values in a link fall back, are named, and spare the good ones", async (t) => {
  const link = "partitions.depth=2.5&partitions.dataset=nope&partitions.edits=1_9_0_0";
  const { page, figure } = await open(t, `space/?${link}&partitions.seed=5&other=kept`);
  const partitions = figure("partitions");
  assert.equal(await partitions.readout("leaves"), 2);
  const notice = partitions.element.getByRole("alert");
  assert.match(await notice.textContent(), /“Data”, “Depth”,? and “Edited points”/);
  await notice.getByRole("button").click();
  await partitions.settled();
  assert.equal(search(page), "?partitions.seed=5&other=kept");
  await partitions.press("reset");
  assert.equal(search(page), "?other=kept");
  assert.equal(await partitions.control("seed").inputValue(), "1");
});

test("a refusal is shown in words, with a way on", async (t) => {
  const everyPoint = Array.from({ length: 400 }, (_, id) => id).join("*");
  const figure = (await open(t, `space/?partitions.edits=${everyPoint}`)).figure("partitions");
  assert.equal(await figure.readout("leaves"), null);
  assert.match(await figure.element.getByRole("alert").textContent(), /could not be made: .*row/);
  await figure.element.getByRole("button", { name: "Start over" }).click();
  assert.equal(await figure.readout("leaves"), 2);
});

test("a worker that fails is replaced on the next try", async (t) => {
  const { page, figure } = await open(t, "space/");
  const partitions = figure("partitions");
  await partitions.settled();
  await page.workers()[0].evaluate(() => {
    Object.entries = () => {
      throw new WebAssembly.RuntimeError("out of memory");
    };
  });
  await partitions.set("depth", 0);
  assert.match(await partitions.element.getByRole("alert").textContent(), /engine stopped/);
  await partitions.element.getByRole("button", { name: "Try again" }).click();
  assert.equal(await partitions.readout("leaves"), 1);
});

test("a figure far off screen waits, unless it gets an input", async (t) => {
  const { figure } = await open(t, "space/");
  await figure("partitions").settled();
  await figure("partitions").element.evaluate(() => scrollTo(0, 0));
  const far = figure("probabilities");
  const leaves = far.element.locator('output[name="leaves"]');
  assert.equal(await leaves.getAttribute("data-value"), null);
  await sweep(far.control("depth"), [1]);
  await leaves.and(far.element.locator('[data-value="2"]')).waitFor();
});

test("Tab meets a figure's controls in the order in which they are seen", async (t) => {
  const { page } = await open(t, "space/", PHONE);
  const strays = await page
    .locator(".figure-controls > :not([hidden]) + :visible")
    .evaluateAll((parts) =>
      parts.flatMap((part) => {
        const [before, box] = [part.previousSibling, part].map((one) =>
          one.getBoundingClientRect(),
        );
        const follows =
          box.top >= before.bottom || (box.left >= before.right && box.bottom > before.top);
        return follows ? [] : [part.textContent];
      }),
    );
  assert.deepEqual(strays, []);
});

test("figures keep their own radio groups", async (t) => {
  const { figure } = await open(t, "space/");
  await figure("probabilities").set("dataset", "xor");
  assert.ok(await figure("partitions").element.getByRole("radio", { name: "Moons" }).isChecked());
});

test("play walks to the end and stops; with reduced motion it takes one step", async (t) => {
  const { page, figure } = await open(t, "space/?probabilities.depth=10");
  const probabilities = figure("probabilities");
  await probabilities.press("play");
  await page.waitForURL(/depth=12/);
  await probabilities.settled();
  assert.equal(await probabilities.control("play").getAttribute("aria-pressed"), "false");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await probabilities.press("play");
  assert.equal(await probabilities.control("depth").inputValue(), "0");
  assert.equal(await probabilities.control("play").getAttribute("aria-pressed"), "false");
});

test("the theme switch repaints the pictures and is remembered", async (t) => {
  const { page, figure } = await open(t, "space/");
  const light = await figure("partitions").fingerprint();
  await page.getByRole("button", { name: "Dark theme" }).click();
  const dark = await figure("partitions").fingerprint();
  assert.notEqual(dark, light);
  await page.reload();
  assert.equal(await figure("partitions").fingerprint(), dark);
});

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${size}, every figure fits the screen and keeps its height as it loads`, async (t) => {
    const { page, figure } = await open(t, "space/", device);
    const all = await page
      .locator("coppice-figure")
      .evaluateAll((hosts) => hosts.map((host) => [host.getAttribute("name"), host.offsetHeight]));
    for (const [name, height] of all) {
      await figure(name).settled();
      const box = (selector) => figure(name).element.locator(selector).boundingBox();
      const [top, bottom] = [await box(".figure-controls"), await box(".figure-readouts")];
      assert.ok(bottom.y + bottom.height - top.y <= device.viewport.height, `${name} fits`);
      assert.equal(await figure(name).element.evaluate((host) => host.offsetHeight), height, name);
    }
  });
}
