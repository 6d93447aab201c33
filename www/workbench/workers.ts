/** The workers, each of which is handed a table before it is asked about it. */

import { Connection, connect } from "../engine/client.ts";
import { idOf, PIECE_VALUES, type Table } from "./table.ts";

const MODULE = "workbench";
const PIECE = { values: PIECE_VALUES, levels: 1 << 14 };
const MOST_WORKERS = 8;
/** Each worker holds the table about three times over; this keeps them all within 2 GB or so. */
const MOST_VALUES = 80_000_000;
/** Milliseconds after which idle helpers give their memory back. */
const IDLE = 30_000;

const held = new WeakMap<Connection, Table>();
let helpers: Connection[] = [];
let dismissal: ReturnType<typeof setTimeout> | undefined;

/** The worker that keeps the models. */
export const keeper = (): Connection => connect(MODULE);

/** The keeper, then as many helpers as the cores and the table's size allow. */
export function crew(table: Table, tasks: number): Connection[] {
  const room = Math.floor(MOST_VALUES / (table.rows * table.columns.length));
  const size = Math.max(1, Math.min(navigator.hardwareConcurrency, MOST_WORKERS, room, tasks));
  helpers = helpers.filter((helper) => !helper.closed);
  while (helpers.length < size - 1) helpers.push(new Connection(MODULE));
  return [keeper(), ...helpers.slice(0, size - 1)];
}

export function dismissWhenIdle(idle: boolean): void {
  clearTimeout(dismissal);
  const dismiss = () => {
    for (const helper of helpers) helper.close("it was idle");
  };
  if (idle) dismissal = setTimeout(dismiss, IDLE);
}

/** The only way to stop wasm in mid-call is to end its worker. */
export function interrupt(): void {
  for (const worker of [keeper(), ...helpers]) if (worker.busy) worker.close("it was interrupted");
}

/** Hands a table to a worker that lacks it. */
export async function hand(worker: Connection, table: Table): Promise<void> {
  if (held.get(worker) === table) return;
  held.delete(worker);
  for (const [column, { name, kind, values, levels }] of table.columns.entries()) {
    const pieces = Math.max(1, values.length / PIECE.values, (levels?.length ?? 0) / PIECE.levels);
    for (let piece = 0; piece < pieces; piece++) {
      const stretch = (size: number) => [piece * size, (piece + 1) * size];
      const part = {
        levels: levels?.slice(...stretch(PIECE.levels)) ?? [],
        values: new Uint8Array(values.slice(...stretch(PIECE.values)).buffer),
      };
      const hold = { table: idOf(table), column, name, kind, ...part };
      await worker.ask({ hold }, [part.values.buffer]);
    }
  }
  held.set(worker, table);
}
