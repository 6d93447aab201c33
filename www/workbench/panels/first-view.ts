import { drawing } from "../data/drawing.ts";
import { report } from "../data/report.ts";
import type { PanelMaker } from "../panel.ts";
import { cautions } from "./cautions.ts";
import { coefficients } from "./coefficients.ts";
import { headline } from "./headline.ts";
import { outline } from "./outline.ts";

/** What shows as soon as a table is open. The report needs no model, so it does not wait for one. */
export const FIRST_VIEW: PanelMaker[] = [
  report,
  headline,
  drawing,
  outline,
  coefficients,
  cautions,
];
