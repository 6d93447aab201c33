/** What the figures about blue and orange points have in common. */

import { classRamp } from "../draw/colour.ts";
import { ColourBar } from "../draw/legend.ts";

/** On 1,000 test points, a smaller difference in accuracy can easily be luck. */
export const TELLING_GAP = 0.02;

/** The key to a map that is shaded by its forecasts. */
export const forecastKey = (): ColourBar =>
  new ColourBar("Probability of orange", classRamp, ["0%", "50%", "100%"]);
