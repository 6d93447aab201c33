/** The model to take away: the one on screen, unless a saved one has been opened. */

import { describeModel } from "../../files/client.ts";
import type { ModelAbout, Origin } from "../../files/types.ts";
import type { Job } from "../job.ts";
import type { Input } from "../panel.ts";
import { store } from "../store.ts";

export interface Takeaway {
  /** What to call its files. */
  stem: string;
  nodes: number;
  origin: Origin;
  file(): Promise<Blob>;
}

/** A file's name without its extension. */
export const stemOf = (name: string): string => name.replace(/\.\w{1,8}$/, "") || "table";

const changes = new EventTarget();
let opened: { file: File; about: ModelAbout } | undefined;

export const openedModel = () => opened;

export const onModelChange = (listener: () => void) => changes.addEventListener("change", listener);

export async function openModel(file: File, signal: AbortSignal): Promise<void> {
  // A copy, since the file on disk may change or go.
  const about = await describeModel(file, signal);
  opened = { file: new File([await file.arrayBuffer()], file.name), about };
  changes.dispatchEvent(new Event("change"));
}

export function closeModel(): void {
  if (!opened) return;
  opened = undefined;
  changes.dispatchEvent(new Event("change"));
}

// Whoever opens another table means to work with its model.
let { table } = store.state;
store.subscribe((state) => {
  const changed = state.table !== table;
  table = state.table;
  if (changed) closeModel();
});

function originOf({ table, setup: { question } }: Input<unknown>): Origin {
  const features = question.features.flatMap((place) => table.columns[place] ?? []);
  return {
    target: table.columns[question.target]?.name ?? null,
    dates: features.filter(({ kind }) => kind === "date").map(({ name }) => name),
    reading: table.habits ?? {},
  };
}

export async function takeaway(job: Job, input: Input<unknown>): Promise<Takeaway> {
  if (opened) {
    const { file, about } = opened;
    return { stem: stemOf(file.name), ...about, file: async () => file };
  }
  const { setup, source } = input;
  await job.fit(setup);
  const origin = originOf(input);
  return {
    stem: `${stemOf(source.name)}-${setup.options.model}`,
    ...(await job.ask({ modelSize: { setup } })),
    origin,
    async file() {
      job.report("Writing the model");
      const json = await job.ask({ modelJson: { setup } });
      // The library reads the same file, and passes over the key that it does not know.
      const parts = [json.slice(0, -1), `,"origin":${JSON.stringify(origin)}}`];
      return new Blob(parts, { type: "application/json" });
    },
  };
}
