import { choice } from "../../figure/index.ts";
import { stumpRows } from "./readable.ts";
import { defineScenario, errorAt } from "./scenario.ts";
import { standing } from "./verdicts.ts";

const RIGHT_LINK = { product: "log", sum: "identity" } as const;
const PRICES = { product: "5 × 1.5^{c} × 2^{s}", sum: "5 + 20c + 30s" };

defineScenario("wrong-link", {
  title: "The price of a gemstone",
  source: "Our set-up",
  controls: {
    truth: choice("Prices are a", { product: "Product", sum: "Sum" }, "product"),
    link: choice("Link", { identity: "Identity", log: "Log" }, "identity"),
  },
  rows: 2000,
  misfit: ({ truth, link }) => ({ wrongLink: { truth, link } }),
  process: ({ truth }) => `mean = ${PRICES[truth]}, for colour c and size s in 0–3`,
  measure: { name: "True RMSE", short: "RMSE", log: true, to: 12 },
  reading: (view) => ({
    heading: "The stumps’ price list, starting from the plainest, smallest stone",
    columns: ["c = 1", "c = 2", "c = 3", "s = 1", "s = 2", "s = 3"],
    rows: stumpRows(view),
    full: { sum: 100, product: 9 },
  }),
  remark: ({ trees }, repair, { truth, link }) =>
    link === RIGHT_LINK[truth]
      ? `The ${link} link suits a ${truth}, so these stumps are already the repair.`
      : `The repair, stumps on the ${RIGHT_LINK[truth]} link, ${standing(repair, trees)}.`,
  challenges: {
    "log-fails": {
      goal: "Make log-link stumps miss by five times as much as depth 2.",
      met: (view, { link }) => link === "log" && errorAt(view, 1) > 5 * errorAt(view, 2),
    },
  },
});
