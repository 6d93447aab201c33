// One load of each page serves many checks. `WALK_STEPS=200 WALK_SEED=7` makes the walk a long one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGES } from "../../www/pages.ts";
import { DESKTOP, open } from "../support/harness.js";
import {
  askToPrint,
  missedByTab,
  nextFrames,
  overflow,
  shown,
  violations,
} from "../support/page.js";
import { chance, mangled, walk } from "../support/walk.js";

const { WALK_STEPS = 3, WALK_SEED = 1 } = process.env;
/** These draw where the reader is aiming, which no link keeps. */
const AIMED = ["by-hand", "probabilities"];

async function checkAccess(t, page) {
  await t.test("passes axe-core in both themes", async () => {
    assert.deepEqual(await violations(page), []);
    await page.emulateMedia({ colorScheme: "dark" });
    await nextFrames(page);
    // A theme changes colours alone.
    assert.deepEqual(await violations(page, ["color-contrast", "link-in-text-block"]), []);
    await page.emulateMedia({ colorScheme: "light" });
  });

  await t.test("lets Tab reach every control, and leave it", async () => {
    assert.deepEqual(await missedByTab(page), []);
  });

  await t.test("does not scroll sideways at 200% zoom or at 320 pixels", async () => {
    assert.equal(await overflow(page, { width: 640, height: 400 }), 0);
    assert.equal(await overflow(page, { width: 320, height: 640 }), 0);
  });

  await page.setViewportSize(DESKTOP.viewport);
}

for (const { path } of PAGES) {
  test(`the page /${path}`, async (t) => {
    const { page } = await open(t, path, { reducedMotion: "reduce" });
    const random = chance(`${WALK_SEED} ${path}`);
    const finished = async () => {
      assert.deepEqual(await askToPrint(page), []);
      const figures = await shown(page);
      assert.deepEqual(
        Object.values(figures).flatMap(({ failure }) => failure || []),
        [],
        page.url(),
      );
      return figures;
    };

    await t.test("draws every figure before it prints", finished);

    await checkAccess(t, page);

    await t.test("ends a random walk on just what its link shows", async () => {
      await walk(page, random, Number(WALK_STEPS));
      const walked = await finished();
      t.diagnostic(page.url());
      await page.reload();
      const reloaded = await finished();
      const agree = (name, part) => `${walked[name][part]}` === `${reloaded[name][part]}`;
      // Training times differ from one load to the next.
      const timed = page.url().includes("trade-offs.cost=time") ? "trade-offs" : undefined;
      const repeatable = Object.keys(walked).filter((name) => name !== timed);
      const stale = repeatable.filter(
        (name) => !agree(name, "words") || !(AIMED.includes(name) || agree(name, "pictures")),
      );
      assert.deepEqual(
        stale.map((name) => [name, walked[name], reloaded[name]]),
        [],
      );
    });

    await t.test("survives that link edited by hand", async () => {
      await page.goto(mangled(page.url(), random));
      await finished();
    });
  });
}

test("the workbench's other views", async (t) => {
  const { page, figure } = await open(t, "workbench/");
  const bench = figure("workbench");
  const views = await bench.control("view").evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(views.length > 1);
  for (const view of views.slice(1)) {
    await bench.set("view", view);
    await t.test(view, (t) => checkAccess(t, page));
  }
});
