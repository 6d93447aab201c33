// Reads and writes files off the page's thread. Nothing is downloaded before the first call.

import { type Remote, wrap } from "comlink";
import address from "#files/worker";
import type { LoadedTable, ReadOptions } from "../library/files/types.ts";
import type { ExportFormat, ModelAbout, Scored } from "./types.ts";
import type { Jobs } from "./worker.ts";

export type * from "../library/files/types.ts";

const FILE_BYTES_FREED_PER_MS = 2_000_000;

/** Each job has a worker of its own, so that cancelling it harms no other. */
function run<Result>(
  job: (jobs: Remote<Jobs>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  if (signal?.aborted) return Promise.reject(signal.reason);
  const worker = new Worker(new URL(address, import.meta.url), { type: "module" });
  return new Promise<Result>((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.addEventListener("error", () => reject(new Error("the file reader did not load")));
    job(wrap<Jobs>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}

/**
 * While the system takes back an ended worker's memory, a task of the page that asks for more is
 * held up. So after a job on a large file, the page first waits for that with nothing to do.
 */
async function runOnFile<Result>(
  file: File,
  job: (jobs: Remote<Jobs>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const result = await run(job, signal);
  await new Promise((resolve) => setTimeout(resolve, file.size / FILE_BYTES_FREED_PER_MS));
  signal?.throwIfAborted();
  return result;
}

/** For pasted text, pass `new File([text], name)`. */
export function readFile(
  file: File,
  options: ReadOptions = {},
  signal?: AbortSignal,
): Promise<LoadedTable> {
  return runOnFile(file, (jobs) => jobs.read(file, options), signal);
}

/** Checks a saved model, and refuses a damaged one by its cause. */
export function describeModel(model: Blob, signal?: AbortSignal): Promise<ModelAbout> {
  return run((jobs) => jobs.describeModel(model), signal);
}

/** `dates` names the features that are dates. */
export function exportModel(
  model: Blob,
  format: ExportFormat,
  dates: string[],
  signal?: AbortSignal,
): Promise<Blob> {
  return run((jobs) => jobs.exportModel(model, format, dates), signal);
}

/** A file as CSV, with a saved model's predictions. */
export function scoreFile(
  model: Blob,
  file: File,
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<Scored> {
  return runOnFile(file, (jobs) => jobs.score(model, file, options), signal);
}
