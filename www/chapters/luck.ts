/** On 1,000 test points, a smaller difference in accuracy can easily be luck. */
export const TELLING_GAP = 0.02;
