import { classRamp } from "../draw/colour.ts";
import { ColourBar } from "../draw/legend.ts";

/** The key to a plane that is shaded by its forecasts. */
export const orangeKey = () =>
  new ColourBar("Probability of orange", classRamp, ["0%", "50%", "100%"]);
