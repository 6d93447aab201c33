import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "../support/harness.js";
import { DIST } from "../support/server.js";

const ASSETS = join(DIST, "assets");
const saver = readdirSync(ASSETS).find(
  (name) =>
    name.endsWith(".js") && readFileSync(join(ASSETS, name), "utf8").includes("XMLSerializer"),
);

/** Runs in the page: the saved SVG, and the share of its pixels that differ from a screenshot's. */
async function compare(element, [script, screenshot]) {
  const file = (await import(script)).svg(element);
  const pixelsOf = async (source, margin) => {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    const { width, height } = element.getBoundingClientRect();
    // At a quarter of the size, a shift of half a pixel makes no difference.
    const context = new OffscreenCanvas(width / 4, height / 4).getContext("2d");
    context.filter = "blur(1px)";
    context.drawImage(
      await createImageBitmap(image),
      margin,
      margin,
      width,
      height,
      0,
      0,
      width / 4,
      height / 4,
    );
    return context.getImageData(1, 1, width / 4 - 2, height / 4 - 2).data;
  };
  const [saved, seen] = [
    await pixelsOf(URL.createObjectURL(file), 12),
    await pixelsOf(screenshot, 0),
  ];
  const differing = saved.filter((value, at) => Math.abs(value - seen[at]) > 24).length;
  return { text: await file.text(), differing: differing / saved.length };
}

for (const [path, name, picture, shapes] of [
  ["space/", "partitions", ".plot", /<use /],
  ["space/", "partitions", ".tree-diagram", />yes<\/text>/],
  ["basics/", "impurity", ".plot", /stroke-linejoin/],
  ["basics/", "applicant", ".plot", /fill-rule="evenodd"/],
]) {
  test(`the saved ${picture} of ${name} is shapes and text, and looks as on screen`, async (t) => {
    const { figure } = await open(t, path, { colorScheme: "dark" });
    await figure(name).settled();
    const element = figure(name).element.locator(picture).first();
    const screenshot = `data:image/png;base64,${(await element.screenshot()).toString("base64")}`;
    const { text, differing } = await element.evaluate(compare, [`../assets/${saver}`, screenshot]);
    assert.match(text, shapes);
    assert.doesNotMatch(text, /<image|var\(--| class=/);
    assert.ok(differing < 0.01, `${differing} of the picture differs`);
  });
}
