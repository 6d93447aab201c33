import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, init, loadModel } from "coppice";
import { assertClose, random, sample } from "../support/library.js";

await init();

const cube = (levels, features) =>
  Array.from({ length: 2 ** features }, (_, cell) =>
    Array.from({ length: features }, (_, bit) => levels[(cell >> bit) & 1]),
  );

function poisson(draw, rate) {
  let count = -1;
  for (let product = 1; product > Math.exp(-rate); count++) product *= draw();
  return count;
}

/** Lions and tigers: four of eight flags double the count of one and halve the other's. */
function cats(rows, tigers, seed) {
  const draw = random(seed);
  const x = Array.from({ length: rows }, () => Array.from({ length: 8 }, () => draw.pick([0, 1])));
  const y = x.map(([a, b, c, d, e, f, g, h]) => {
    const sign = draw() < tigers ? -1 : 1;
    return poisson(draw, 2 ** (a + b + sign * (c + d - e - f) - g - h));
  });
  return { task: "regression", x, y };
}

test("the GLM of doctor visits has scikit-learn's coefficients", () => {
  // From PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12) on all the rows.
  const expected = [
    0.70035288, -0.05253512, -0.24708679, 0.0352902, -0.03457751, 0.27171398, 0.03394147,
    -0.01263503, 0.05405633, 0.20611512,
  ];
  const data = sample("randhie");
  const { terms, parts } = loadModel(JSON.stringify(fit(data, { model: "glm" }))).coefficients();
  assert.deepEqual(terms, ["intercept", ...data.featureNames]);
  assertClose(parts[0].coefficients, expected, 1e-6);
});

test("interactions, categories, gaps and far-off units give readable terms", () => {
  const x = [1, 2, 5, null].flatMap((day) =>
    ["a", "b"].map((site) => [day && 1.7e12 + 1e9 * day, site]),
  );
  const y = x.map(([time, site]) =>
    time === null ? 7e-9 : 1e-9 * (site === "a" ? 2 : 3) ** ((time - 1.7e12) / 1e9),
  );
  const model = fit(
    { task: "regression", x, y, featureNames: ["time", "site"] },
    { model: "glm", order: 2 },
  );
  const { terms, parts } = model.coefficients();
  assert.deepEqual(terms, [
    "intercept",
    "time",
    "time missing",
    "site = b",
    "time × site = b",
    "time missing × site = b",
  ]);
  assertClose(
    [1e9 * parts[0].coefficients[1], 1e9 * parts[0].coefficients[4]],
    [Math.LN2, Math.log(1.5)],
    1e-6,
  );
  assertClose(
    model.predict([
      [1.7e12 + 3e9, "b"],
      [null, "a"],
    ]),
    [27e-9, 7e-9],
    1e-13,
  );
});

test("multiresp fits a sum of three products, which the GLM cannot", () => {
  const x = cube([-1, 1], 4);
  const y = x.map(
    ([a, b, c, d]) => 2 ** (a + b - c - d) + 2 ** (a - b + c - d) + 2 ** (a - b - c + d),
  );
  const data = { task: "regression", x, y };
  const excess = (options) => 1000 * fit(data, options).evaluate(data).poissonDeviance;
  // The least excess deviance at each order of interaction, as the depth study's reference has it.
  assertClose(
    [1, 2, 3].map((order) => excess({ model: "glm", order })),
    [784.83, 72.771, 0],
    0.005,
  );
  for (const method of ["em", "ascent"])
    assert.ok(excess({ model: "multiresp", method }) < 1, method);
});

test("the mixture finds a hidden population and its share", () => {
  const draw = random(1);
  const x = Array.from({ length: 60000 }, () => [0, 0].map(() => Math.floor(2 * draw())));
  const y = x.map(([a, b]) => poisson(draw, draw() < 0.25 ? 2 * 4 ** b : 2 * 4 ** a));
  const [common, rare] = fit({ task: "regression", x, y }, { model: "mixture" }).coefficients()
    .parts;
  assertClose(rare.share, 0.25, 0.02);
  assertClose(
    [common.coefficients, rare.coefficients],
    [
      [1, 2, 0],
      [1, 0, 2],
    ].map((row) => row.map((v) => v * Math.LN2)),
    0.1,
  );
});

test("the mixture finds a population of one in twenty", () => {
  for (const seed of [1, 2, 3]) {
    const [, rare] = fit(cats(20000, 0.05, seed), { model: "mixture" }).coefficients().parts;
    assertClose(rare.share, 0.05, 0.012);
    const doublings = rare.coefficients.slice(1).map((size) => size / Math.LN2);
    assertClose(doublings, [1, 1, -1, -1, 1, 1, -1, -1], 0.4);
  }
});

test("the mixture parts two equal populations, whatever the seed", () => {
  const data = cats(2000, 0.5, 1);
  for (let seed = 0; seed < 100; seed++) {
    const { parts } = fit(data, { model: "mixture", seed }).coefficients();
    const gaps = [3, 4, 5, 6].map((at) => parts[0].coefficients[at] - parts[1].coefficients[at]);
    assertClose(gaps.map(Math.abs), Array(4).fill(2 * Math.LN2), 0.3, `seed ${seed}`);
  }
});

test("a population of a few rows gives no wild prediction", () => {
  // The greatest true mean is 15.25.
  for (let seed = 0; seed < 100; seed++) {
    const model = fit(cats(200, 0.05, seed), { model: "mixture" });
    assert.ok(Math.max(...model.predict(cube([0, 1], 8))) < 40, `seed ${seed}`);
  }
});

test("the mixture of some doctor visits is the likeliest one, whatever the seed", () => {
  // From SciPy's BFGS on the likelihood with its prior, alike from three starts.
  const { x, y } = sample("randhie");
  const data = { task: "regression", x: x.slice(12114, 16152), y: y.slice(12114, 16152) };
  for (const seed of [0, 1, 2]) {
    const model = fit(data, { model: "mixture", seed });
    assertClose(model.coefficients().parts[1].share, 0.190852, 1e-4);
    assertClose(Math.max(...model.predict(data.x)), 29.6155, 0.01);
  }
});

test("partial dependence is the mean prediction with one feature held", () => {
  const data = sample("penguins");
  const model = fit(data, { model: "forest", trees: 5 });
  for (const [column, grid] of [
    [0, ["Dream", null]],
    [1, [35, 50]],
  ]) {
    const byHand = grid.map((value) => {
      const shares = model.predictProba(data.x.map((row) => row.with(column, value)));
      return [0, 1, 2].map(
        (at) =>
          shares.filter((_, place) => place % 3 === at).reduce((a, b) => a + b) / data.x.length,
      );
    });
    assertClose(model.partialDependence(data.x, data.featureNames[column], grid), byHand, 1e-12);
  }
});

test("a linear model refuses what it cannot fit", () => {
  assert.throws(() => fit(sample("iris"), { model: "glm" }), /needs regression/);
  assert.throws(() => fit(sample("diabetes"), { model: "glm", parts: 2 }), /parts has no meaning/);
  const wide = { task: "regression", x: [Array(40).fill(0), Array(40).fill(1)], y: [1, 2] };
  assert.throws(() => fit(wide, { model: "glm", order: 40 }), /at most 1,100 terms/);
});
