import { type Remote, transfer, wrap } from "comlink";
import workers from "#workers";
import type { Query } from "./generated/Query.ts";
import type { View } from "./generated/View.ts";
import type { Answer, Run } from "./worker.ts";

/** The view that answers a query: the one under the same key. */
export type ViewOf<Q> = Q extends unknown
  ? { [K in keyof Q]-?: Extract<View, Record<K, unknown>>[K] }[keyof Q]
  : never;

/** A worker must come from the page's own origin, but may then import its code from the lab's. */
function fromThisOrigin(script: URL): string {
  if (script.origin === location.origin) return script.href;
  const relay = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  return URL.createObjectURL(relay);
}

/** One worker, and the questions that it has yet to answer. */
export class Connection {
  readonly #worker: Worker;
  readonly #run: Remote<Run>;
  readonly #waiting = new Set<(error: Error) => void>();
  closed = false;

  constructor(module: string) {
    const address = workers[module];
    if (!address) throw new Error(`there is no wasm module named “${module}”`);
    this.#worker = new Worker(fromThisOrigin(new URL(address, import.meta.url)), {
      type: "module",
    });
    this.#run = wrap<Run>(this.#worker);
    this.#worker.addEventListener("error", (event) =>
      this.close(event.message ? "it crashed" : "its script did not load"),
    );
  }

  get busy(): boolean {
    return this.#waiting.size > 0;
  }

  /** Buffers that are `given` move to the worker without a copy. */
  async ask<Q extends Query>(query: Q, given: Transferable[] = []): Promise<ViewOf<Q>> {
    const answer = await this.#send(transfer(query, given));
    if ("refusal" in answer) throw new Error(answer.refusal);
    return Object.values(answer.view as View)[0] as ViewOf<Q>;
  }

  #send(query: Query): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new Error("the engine stopped");
      this.#waiting.add(reject);
      this.#run(query)
        .then(resolve, (error: Error) => this.close(error.message))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  close(reason: string): void {
    this.closed = true;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(new Error(`the engine stopped (${reason})`));
  }
}

const connections = new Map<string, Connection>();

/** The module's worker, which is replaced if it has died. */
export function connect(module: string): Connection {
  let connection = connections.get(module);
  if (!connection || connection.closed) {
    connection = new Connection(module);
    connections.set(module, connection);
  }
  return connection;
}

// Opened at once, so that the engine downloads while the figures are being built.
const pageModule = document.documentElement.dataset.module;
// On another site, that attribute may mean something else.
if (pageModule && Object.hasOwn(workers, pageModule)) connect(pageModule);

/** Runs a query in the module that the nearest `data-module` around the asker names. */
export async function ask<Q extends Query>(
  query: Q,
  asker: Element = document.documentElement,
): Promise<ViewOf<Q>> {
  const module = asker.closest("[data-module]")?.getAttribute("data-module") ?? "";
  return connect(module).ask(query);
}
