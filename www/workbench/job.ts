import type { Connection, ViewOf } from "../engine/client.ts";
import type { Setup } from "../engine/generated/Setup.ts";
import type { WorkbenchQueries } from "../engine/generated/WorkbenchQueries.ts";
import { plain } from "../figure/format.ts";
import type { Table } from "./table.ts";
import { crew, hand, keeper } from "./workers.ts";

/** Milliseconds that a step should take: short enough to cancel, long enough to be worth asking. */
const STEP = 300;
/** Rows × features × trees below which a helper would take longer to start than it saves. */
const WORTH_SHARING = 4_000_000;
/** Past this many values the folds are of a sample, and are done before a helper has the table. */
const SAMPLED = 4_000_000;

/** Shows what is going on, and how much of it is done, from 0 to 1, if that is known. */
export type Report = (words: string, share?: number) => void;

/** Sizes each step by how long the last one took. */
function pacer() {
  let [size, began] = [0, 0];
  return (most: number): number => {
    const now = performance.now();
    const fitting = Math.round((size * STEP) / Math.max(1, now - began));
    [size, began] = [Math.max(1, Math.min(fitting, 16 * size, most)), now];
    return size;
  };
}

/** Work on one table. Once it is cancelled or overtaken, whatever it is asked next throws. */
export class Job {
  readonly report: Report;
  readonly signal: AbortSignal;
  readonly #table: Table;

  constructor(table: Table, signal: AbortSignal, report: Report) {
    this.#table = table;
    this.signal = signal;
    this.report = report;
  }

  /** Asks the worker that keeps the models. */
  ask<Q extends WorkbenchQueries>(query: Q): Promise<ViewOf<Q>> {
    return this.#askOf(keeper(), query);
  }

  /** Fits a model in steps, on all the workers if it is big, so that queries find it ready. */
  async fit(setup: Setup): Promise<void> {
    const pace = pacer();
    this.report("Fitting");
    for (let rounds = 0; ; ) {
      const progress = await this.ask({ advance: { setup, rounds } });
      if (progress.left === "nothing") return;
      const { done, total } = progress;
      if (progress.left === "trees") await this.#grow(setup, done, total);
      else this.report(`Boosting: round ${plain(done + 1)} of ${plain(total)}`, done / total);
      rounds = pace(total);
    }
  }

  async #grow(setup: Setup, grown: number, total: number): Promise<void> {
    const values = this.#table.rows * setup.question.features.length;
    const alone = values * (total - grown) < WORTH_SHARING || (setup.prune && values > SAMPLED);
    const words = setup.prune ? "Cross-validating" : "Growing";
    const home = keeper();
    const deliveries: Promise<unknown>[] = [];
    let [next, done, workers] = [grown, grown, 0];
    await this.#together(alone ? 1 : total - grown, async (worker, failed) => {
      const pace = pacer();
      workers += 1;
      await hand(worker, this.#table);
      while (next < total && !failed()) {
        this.report(`${words}: ${plain(done)} of ${plain(total)} trees`, done / total);
        // Steps shrink towards the end, so that the workers finish together.
        const count = pace(Math.ceil((total - next) / workers));
        const [first, keep] = [next, worker === home];
        next += count;
        const trees = await this.#askOf(worker, { growTrees: { setup, first, count, keep } });
        done += count;
        if (keep) continue;
        // A helper goes on while the keeper is busy. A failure surfaces once all have stopped.
        const delivery = this.#askOf(home, { takeTrees: { setup, first, trees } }, [trees.buffer]);
        delivery.catch(() => undefined);
        deliveries.push(delivery);
      }
    });
    await Promise.all(deliveries);
  }

  /** Runs a task on each worker, and waits for all even if one fails, so that none is left busy. */
  async #together(
    most: number,
    task: (worker: Connection, failed: () => boolean) => Promise<void>,
  ): Promise<void> {
    const failures: unknown[] = [];
    const run = (worker: Connection) =>
      task(worker, () => failures.length > 0).catch((error: unknown) => failures.push(error));
    await Promise.all(crew(this.#table, most).map(run));
    if (failures.length > 0) throw failures[0];
  }

  async #askOf<Q extends WorkbenchQueries>(
    worker: Connection,
    query: Q,
    given?: Transferable[],
  ): Promise<ViewOf<Q>> {
    this.signal.throwIfAborted();
    await hand(worker, this.#table);
    return worker.ask(query, given);
  }
}
