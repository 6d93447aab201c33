import { Notice } from "../../figure/results.ts";
import type { Job } from "../job.ts";
import type { Input, PanelHandle } from "../panel.ts";
import { causeOf } from "../status.ts";

/** Does what buttons ask for, and shows a failure beside them, where the reader is looking. */
export class Errands<V> {
  readonly #notice = new Notice();
  readonly element = this.#notice.element;
  readonly #panel: PanelHandle<V>;

  constructor(panel: PanelHandle<V>) {
    this.#panel = panel;
  }

  run(failure: string, work: (job: Job, input: Input<V>) => Promise<void>): void {
    this.#notice.clear();
    this.#panel.perform(async (job, input) => {
      try {
        await work(job, input);
      } catch (error) {
        job.signal.throwIfAborted();
        const ways = { Dismiss: () => this.#notice.clear() };
        this.#notice.show(`${failure}: ${causeOf(error)}.`, ways);
      }
    });
  }
}
