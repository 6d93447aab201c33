/** Brings the visible panels up to date, one at a time, and does the tasks that buttons ask for. */

import { newestOnly } from "../figure/newest-only.ts";
import { Job } from "./job.ts";
import type { Moment, Panel, Task } from "./panel.ts";
import { causeOf, type Status } from "./status.ts";
import { dismissWhenIdle, interrupt } from "./workers.ts";

/** Milliseconds for which overtaken work may go on, so that a drag shows pictures as it goes. */
const GRACE = 150;
/** And after which a step on a model that nobody wants any more is ended by force. */
const PATIENCE = 1000;

export type Upkeep = Pick<Panel, "place" | "update" | "stop" | "fail">;

interface Pass {
  controller: AbortController;
  setup: string;
  timers: ReturnType<typeof setTimeout>[];
}

export class Scheduler {
  readonly #status: Status;
  readonly #shown = new Map<Upkeep, string>();
  readonly #tasks: Task[] = [];
  readonly #schedule = newestOnly((overtaken) => this.#run(overtaken));
  #wanted = new Map<Upkeep, string>();
  #moment: Moment | undefined;
  #pass: Pass | undefined;
  #stopped = false;

  constructor(status: Status) {
    this.#status = status;
    status.onCancel(() => this.#cancel());
  }

  /** Takes what each visible panel should show. */
  want(moment: Moment, wanted: Map<Upkeep, string>): void {
    const same = [...wanted].every(([panel, key]) => this.#wanted.get(panel) === key);
    const unchanged = same && wanted.size === this.#wanted.size;
    [this.#moment, this.#wanted] = [moment, wanted];
    if (unchanged) return;
    const pass = this.#pass;
    pass?.timers.push(setTimeout(() => pass.controller.abort(), GRACE));
    if (pass && pass.setup !== JSON.stringify(moment.setup)) {
      pass.timers.push(setTimeout(interrupt, PATIENCE));
    }
    this.retry();
  }

  perform(task: Task): void {
    this.#tasks.push(task);
    this.retry();
  }

  retry(): void {
    this.#stopped = false;
    this.#status.busy("panels", true);
    this.#status.dismiss("panels");
    dismissWhenIdle(false);
    void this.#schedule();
  }

  /** Takes no panel to be up to date. */
  forget(): void {
    this.#shown.clear();
  }

  #stale(): [Upkeep, string][] {
    return [...this.#wanted].filter(([panel, key]) => this.#shown.get(panel) !== key);
  }

  #cancel(): void {
    if (!this.#pass) return;
    this.#stopped = true;
    this.#tasks.length = 0;
    this.#pass.controller.abort();
    interrupt();
    for (const [panel] of this.#stale()) {
      this.#shown.delete(panel);
      panel.stop();
    }
    this.#status.tell("panels", "Stopped. Whatever is greyed out is from earlier settings.", {
      "Go on": () => this.retry(),
    });
  }

  async #run(overtaken: () => boolean): Promise<void> {
    const moment = this.#moment;
    if (!moment) return;
    const controller = new AbortController();
    const pass: Pass = { controller, setup: JSON.stringify(moment.setup), timers: [] };
    this.#pass = pass;
    const job = new Job(moment.table, controller.signal, this.#status.report);
    const spoilt = () => controller.signal.aborted || overtaken();
    if (!this.#stopped) await this.#updatePanels(job, moment, spoilt);
    // An overtaken task is done again on the newer settings.
    for (let task = this.#tasks[0]; task && !spoilt(); task = this.#tasks[0]) {
      try {
        await task(job, moment);
      } catch (error) {
        if (controller.signal.aborted) break;
        this.#status.tell("task", `That could not be done: ${causeOf(error)}.`);
      }
      if (this.#tasks[0] === task) this.#tasks.shift();
    }
    for (const timer of pass.timers) clearTimeout(timer);
    this.#pass = undefined;
    if (overtaken()) return;
    this.#status.busy("panels", false);
    dismissWhenIdle(true);
  }

  async #updatePanels(job: Job, moment: Moment, spoilt: () => boolean): Promise<void> {
    const told = new Set<string>();
    for (const [panel, key] of this.#stale()) {
      try {
        this.#shown.delete(panel);
        await panel.update(job, moment);
        this.#shown.set(panel, key);
      } catch (error) {
        if (spoilt()) return;
        // A model that cannot be fitted fails every panel, and once in each place is enough to say why.
        const [cause, where] = [causeOf(error), panel.place];
        panel.fail(cause, told.has(where + cause));
        told.add(where + cause);
      }
    }
  }
}
