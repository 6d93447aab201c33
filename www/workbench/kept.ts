/**
 * Keeps the work on a file in IndexedDB, so that a reload loses nothing. Work on a sample or a
 * drawing is all in the link, and leaves what is kept alone.
 */

import { clear, createStore, promisifyRequest } from "idb-keyval";
import { newestOnly } from "../figure/newest-only.ts";
import { causeOf, type Status } from "./status.ts";
import { type Source, type State, store } from "./store.ts";
import { idOf, PIECE_VALUES } from "./table.ts";
import { headOf, stateOf } from "./take/record.ts";

const database = createStore("coppice-workbench", "work");
/** Tells this tab's tables from another's. */
const VISIT = crypto.getRandomValues(new Uint32Array(2)).join();

/** A piece's key is its column's place, plus its first row as a fraction of this. */
const KEY_ROWS = 2 ** 26;

const listeners: (() => void)[] = [];
/** By source, which outlasts a second reading of the same file. */
const forgotten = new WeakSet<Source>();
let write = async (): Promise<void> => undefined;

/** The name of the file whose work is kept. */
export let keptName: string | undefined;

export const onKeptChange = (listener: () => void) => listeners.push(listener);

function setKept(name: string | undefined): void {
  keptName = name;
  for (const listener of listeners) listener();
}

/** In one transaction, so that a failure or a closed tab leaves the earlier work whole. */
function put(state: State): Promise<void> {
  const stamp = `${VISIT} ${idOf(state.table)}`;
  return database("readwrite", async (work) => {
    const ended = promisifyRequest(work.transaction);
    const fill = async () => {
      if ((await promisifyRequest(work.get("stamp"))) !== stamp) {
        work.clear();
        // A piece at a time, since a copy of a whole large column would stall the page.
        for (const [place, { values }] of state.table.columns.entries()) {
          for (let row = 0; row < values.length; row += PIECE_VALUES) {
            const piece = values.slice(row, row + PIECE_VALUES);
            await promisifyRequest(work.put(piece, place + row / KEY_ROWS));
          }
        }
        work.put(headOf(state), "head");
        work.put(stamp, "stamp");
      }
      work.put(state.settings, "settings");
    };
    const filled = fill().catch((error: unknown) => {
      if (!work.transaction.error) work.transaction.abort();
      throw error;
    });
    await Promise.all([filled, ended]);
  });
}

export function readKept(): Promise<State | undefined> {
  return database("readonly", async (work) => {
    const [head, settings] = await Promise.all(
      ["head", "settings"].map((key) => promisifyRequest(work.get(key))),
    );
    if (!head) return undefined;
    const columns: Float64Array[] = [];
    for (const key of await promisifyRequest(work.getAllKeys(IDBKeyRange.bound(0, Infinity)))) {
      const [place, fraction] = [Math.floor(Number(key)), Number(key) % 1];
      const piece = await promisifyRequest(work.get(key));
      columns[place] ??= new Float64Array(head.rows);
      columns[place].set(piece, fraction * KEY_ROWS);
    }
    return stateOf({ ...head, settings }, columns);
  });
}

/** Deletes what is kept, and keeps no more of the open file until `keepAgain`. */
export async function forget(): Promise<void> {
  forgotten.add(store.state.source);
  await clear(database);
  setKept(undefined);
}

export function keepAgain(): void {
  forgotten.delete(store.state.source);
  void write();
}

function keepFromNowOn(status: Status): void {
  const keep = async () => {
    const { state } = store;
    if (state.source.kind !== "file" || forgotten.has(state.source)) return;
    status.busy("keeping", true);
    try {
      await put(state);
      if (!forgotten.has(state.source)) setKept(state.source.name);
      status.dismiss("keeping");
    } catch (error) {
      // Otherwise it would be tried again at every change of a setting.
      forgotten.add(state.source);
      const advice = "A reload would lose it, so save the workbench under “Take away”.";
      const cause =
        error instanceof DOMException && error.name === "QuotaExceededError"
          ? "it has no room"
          : causeOf(error);
      status.tell("keeping", `The browser could not keep your work (${cause}). ${advice}`, {
        "Try again": keepAgain,
      });
    }
    status.busy("keeping", false);
  };
  write = newestOnly(keep);
  store.subscribe(() => void write());
}

/** Starts keeping the work, and gives what is kept from the last visit if that is `wanted`. */
export async function keptState(status: Status, wanted: boolean): Promise<State | undefined> {
  keepFromNowOn(status);
  try {
    const head = await database("readonly", (work) => promisifyRequest(work.get("head")));
    setKept(head?.source.name);
    return wanted ? await readKept() : undefined;
  } catch (error) {
    if (keptName) status.tell("keeping", `The kept work could not be opened: ${causeOf(error)}.`);
    return undefined;
  }
}
