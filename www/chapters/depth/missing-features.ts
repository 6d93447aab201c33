import { counted, decimals, slider } from "../../figure/index.ts";
import { EXCESS } from "./errors.ts";
import { numbered, stumpRows } from "./readable.ts";
import { defineScenario, errorAt } from "./scenario.ts";

const COLUMNS = 6;
const mae = decimals(2);

defineScenario("missing-features", {
  title: "Half of the columns",
  source: "The authors’ set-up, our repair",
  controls: { columns: slider("Columns seen", { min: 3, max: COLUMNS, initial: 3 }) },
  rows: 10_000,
  misfit: ({ columns }) => ({ missingFeatures: { columns } }),
  process: () => "mean = 2^{x₁+x₂+…+x₆}, where each x copies one hidden coin nine times in ten",
  measure: { ...EXCESS, short: "Excess" },
  reading: (view) => ({
    heading: "What the stumps think each column multiplies by (truly 2)",
    columns: numbered(COLUMNS),
    rows: stumpRows(view),
    full: { product: 4 },
  }),
  remark({ trees, repair }, _, { columns }) {
    if (columns === COLUMNS) return "With no column missing, these stumps are the repair.";
    const best = Math.min(...trees.map((tree) => tree.mae));
    return `With ${counted(COLUMNS - columns, "more column")}, stumps miss a new count by ${mae(repair?.mae ?? 0)} on average. Without, the best depth misses by ${mae(best)}.`;
  },
  challenges: {
    "stumps-win": {
      goal: "Make stumps beat both of the deeper boosters.",
      met: (view) => errorAt(view, 1) < Math.min(errorAt(view, 2), errorAt(view, 3)),
    },
  },
});
