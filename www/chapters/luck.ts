/** On 1,000 test points, a smaller difference in accuracy can easily be luck. */
export const TELLING_GAP = 0.02;

/** Rounded, because 0.951 − 0.931 falls just short of 0.02 in floating point. */
export const leadOver = (score: number, rival: number) => Number((score - rival).toFixed(6));
