import { storedSample } from "../../engine/stored-sample.ts";
import type { Column, Table } from "../table.ts";

/** Each sample's name in the menu, what its rows are, and whose work it is. */
export const SAMPLES = {
  penguins: ["Penguins", "Palmer Station’s penguins: Gorman, Williams and Fraser (2014). CC0."],
  "breast-cancer": [
    "Breast cancer",
    "Cell nuclei from biopsies: Wolberg, Street and Mangasarian (1995), through the UCI repository.",
  ],
  diabetes: ["Diabetes", "The disease a year on: Efron, Hastie, Johnstone and Tibshirani (2004)."],
  randhie: [
    "Visits to a doctor",
    "Visits (mdvis) in the RAND Health Insurance Experiment: Cameron and Trivedi (2005). Public domain.",
  ],
  iris: ["Irises", "Petals and sepals: R. A. Fisher (1936)."],
  wine: ["Wines", "Three cultivars’ chemistry: Forina and others, through the UCI repository."],
  co2: ["Carbon dioxide", "The air at Mauna Loa: Keeling and Whorf (2004). Public domain."],
  tennis: ["Tennis", "Whether to play: J. R. Quinlan (1986), as worded by T. Mitchell (1997)."],
} as const;

export type SampleName = keyof typeof SAMPLES;

export const isSample = (name: string): name is SampleName => Object.hasOwn(SAMPLES, name);

export async function sampleTable(name: SampleName): Promise<Table> {
  const columns = (await storedSample(name)).map(
    ({ heading, levels, values }): Column => ({
      name: heading,
      kind: levels ? "categorical" : "numeric",
      levels,
      values: Float64Array.from(values, (value) => value ?? Number.NaN),
    }),
  );
  return { rows: columns[0]?.values.length ?? 0, columns };
}
