// Every control of every figure, from input to picture in Chromium; and what each page weighs.

import { CHAPTERS } from "../../www/pages.ts";
import { launch } from "../support/browser.js";
import { BUDGET_KB, firstVisit } from "../support/weights.js";
import { median, ms, table, verdict } from "./measure.js";

const FRAME = 16;
const FIRST_PICTURE = 100;

/** Runs in the page: moves a control as a drag would, and times each move until it is painted. */
async function drag(figure, { name, inputs }) {
  const all = [...figure.querySelectorAll(`:is(input, select)[name="${name}"]`)];
  // A slider of listed steps leaves its name to the number box beside it.
  const ladder =
    all[0].type === "number" && all[0].closest(".slider")?.querySelector("[type=range]");
  const input = ladder || all[0];
  const steps = Math.round((input.max - input.min) / (input.step || 1));
  const moves = {
    radio: () => all[(all.findIndex(({ checked }) => checked) + 1) % all.length].click(),
    checkbox: () => input.click(),
    "select-one": () => (input.selectedIndex = (input.selectedIndex + 1) % input.length),
    number: () => input.stepUp(),
    range() {
      const now = Math.round((input.value - input.min) / (input.step || 1));
      const next = (now + Math.ceil(steps / (inputs + 1))) % (steps + 1);
      input.value = Number(input.min) + next * (input.step || 1);
    },
  };
  const [times, pause] = [[], (time) => new Promise((resolve) => setTimeout(resolve, time))];
  let improves = false;
  for (let turn = 0; turn < inputs; turn++) {
    const drawn = new Promise((resolve) =>
      figure.addEventListener("picture", resolve, { once: true }),
    );
    const began = performance.now();
    moves[input.type]();
    const unannounced = ["radio", "checkbox"].includes(input.type) ? [] : ["input", "change"];
    for (const type of unannounced) input.dispatchEvent(new Event(type, { bubbles: true }));
    if (figure.ariaBusy !== "true") continue;
    await drawn;
    // Canvases record their commands, and draw them only when their pixels are wanted.
    figure.getBoundingClientRect();
    await Promise.all(
      [...figure.querySelectorAll("canvas")]
        .filter(({ width }) => width > 0)
        .map((canvas) => createImageBitmap(canvas)),
    );
    times.push(performance.now() - began);
    improves ||= figure.ariaBusy === "true";
    await pause(40);
  }
  return { times, improves, isSlider: input.type === "range" };
}

export async function timeControl(figure, name, { inputs = 21 } = {}) {
  await figure.settled();
  const { times, ...rest } = await figure.element.evaluate(drag, { name, inputs });
  return { name, first: median(times) ?? 0, best: Math.min(...times), ...rest };
}

const controlsOf = (figure) =>
  figure.element
    .locator(":is(input, select)[name]:enabled:not([type=hidden])")
    .evaluateAll((all) => [
      ...new Set(all.filter((input) => !input.closest("[hidden]")).map(({ name }) => name)),
    ]);

const worded = ({ name, first, improves }) =>
  `\`${name}\` ${ms(first)}${improves ? ", then improves" : ""}`;

/** The depth chapter's figures each fit several models. */
const limitOf = ({ isSlider, improves }, path) =>
  isSlider && !improves && path !== "depth/" ? FRAME : FIRST_PICTURE;

/** `only` names chapters or figures; with none, all are timed. */
export async function figures(only) {
  const row = table(
    "Figures: the median from input to picture",
    "Figure",
    "Slowest slider, ms",
    "Slowest other control, ms",
    "Budget",
  );
  const site = await launch();
  for (const { path } of CHAPTERS) {
    const { page, figure, close } = await site.visit(path);
    const names = await page
      .locator("coppice-figure")
      .evaluateAll((all) => all.map((each) => each.getAttribute("name")));
    for (const name of names.filter(
      (name) => !only.length || only.includes(name) || only.includes(path.slice(0, -1)),
    )) {
      const timed = [];
      await figure(name).settled();
      for (const control of await controlsOf(figure(name))) {
        timed.push(await timeControl(figure(name), control));
        await figure(name).control("reset").dispatchEvent("click");
      }
      const slowest = [true, false].map(
        (kind) =>
          timed.filter(({ isSlider }) => isSlider === kind).sort((a, b) => b.first - a.first)[0],
      );
      const cells = slowest.map((found) => (found ? worded(found) : ""));
      row(
        `${path}${name}`,
        ...cells,
        verdict(timed.every((each) => each.first <= limitOf(each, path))),
      );
    }
    await close();
  }
  await site.close();
}

/** The settings at which a slider has most to do. */
const HEAVIEST = [
  ["space/", "forest", "trees=150&depth=12", "depth"],
  ["beyond/", "builder", "split=oblique&routing=soft&leaf=linear", "temperature"],
  ["beyond/", "builder", "split=oblique&routing=soft&leaf=linear&depth=4", "temperature"],
  ["boosting/", "boost-surface", "rounds=300&depth=6", "rate"],
  ["depth/", "mixture", "method=ascent", "share"],
];

const SWITCHES = [
  ["split", "axis", "oblique"],
  ["routing", "hard", "soft"],
  ["rules", "independent", "shared"],
  ["leaf", "constant", "linear"],
];

export async function heaviest() {
  const row = table("Figures at their heaviest", "Figure", "Settings", "Slider, ms", "Budget");
  const site = await launch();
  for (const [path, name, settings, slider] of HEAVIEST) {
    const { figure, close } = await site.visit(
      `${path}?${settings.replace(/[\w-]+=/g, `${name}.$&`)}`,
    );
    const timed = await timeControl(figure(name), slider);
    row(
      `${path}${name}`,
      settings.replaceAll("&", ", "),
      worded(timed),
      verdict(timed.first <= limitOf(timed, path)),
    );
    await close();
  }
  const { figure } = await site.visit("beyond/?builder.depth=4");
  const [builder, architectures] = [figure("builder"), []];
  for (let bits = 0; bits < 16; bits++) {
    const chosen = SWITCHES.map(([name, ...values], bit) => [name, values[(bits >> bit) & 1]]);
    for (const [name, value] of chosen) await builder.set(name, value);
    const timed = await timeControl(builder, "depth", { inputs: 9 });
    architectures.push({ timed, chosen, load: timed.first / limitOf(timed, "beyond/") });
  }
  const { timed, chosen, load } = architectures.toSorted((a, b) => b.load - a.load)[0];
  const settings = chosen.map((setting) => setting.join("=")).join(", ");
  row("beyond/builder, the tightest of 16", settings, worded(timed), verdict(load <= 1));
  await site.close();
}

export async function weights() {
  const kinds = Object.keys(BUDGET_KB);
  const row = table(
    "A first visit, gzipped",
    "Page",
    ...kinds.map((kind) => `${kind}, kB of ${BUDGET_KB[kind]}`),
  );
  const site = await launch();
  for (const { path } of CHAPTERS) {
    const sizes = await firstVisit(await site.visit(path));
    row(path, ...kinds.map((kind) => sizes[kind].toFixed(0)));
  }
  await site.close();
}
