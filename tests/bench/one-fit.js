// Fits one model some times over, and prints the least time and the wasm memory that it took.

import { fit, init } from "coppice";
import { tabular } from "./data.js";

const [rows, options, repeats, shape] = JSON.parse(process.argv[2]);
const { instantiate } = WebAssembly;
let memory;
WebAssembly.instantiate = async (...parts) => {
  const made = await instantiate(...parts);
  // Node instantiates modules of its own too, already compiled, and those come back bare.
  memory ??= made.instance?.exports.memory;
  return made;
};
await init();

const data = tabular(rows, 1, shape);
const [durations, sizes] = [[], []];
for (let run = 0; run < repeats; run++) {
  const began = performance.now();
  fit(data, options).free();
  durations.push(performance.now() - began);
  sizes.push(memory.buffer.byteLength / 1e6);
}
console.log(JSON.stringify({ time: Math.min(...durations), early: sizes[9], peak: sizes.at(-1) }));
