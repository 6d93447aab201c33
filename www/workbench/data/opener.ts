/** Gets a table from wherever the reader points. Until it has come, the work on screen stays. */

import { type LoadReport, type ReadOptions, readFile } from "../../files/client.ts";
import { causeOf, type Status } from "../status.ts";
import { type Source, type State, store } from "../store.ts";
import type { Table } from "../table.ts";
import { EXTENSION, unpack } from "../take/archive.ts";
import { DRAWN, drawnTable } from "./drawing.ts";
import { type SampleName, sampleTable } from "./samples.ts";

export interface Reading {
  options: ReadOptions;
  report: LoadReport;
  /** Reads the file again, with more options or, if `afresh`, with these alone. Says whether it could. */
  overrule(options: ReadOptions, afresh?: boolean): Promise<boolean>;
}

const readings = new WeakMap<Table, Reading>();

/** How a table was read, for as long as its file is at hand. */
export const readingOf = (table: Table): Reading | undefined => readings.get(table);

const headings = ({ columns }: Table) => JSON.stringify(columns.map(({ name }) => name));

const habitsOf = ({ decimal, dateOrder }: LoadReport, { missing = {} }: ReadOptions) => ({
  decimal,
  missing,
  ...(dateOrder && { dateOrder }),
});

export class Opener {
  readonly #status: Status;
  #loading: AbortController | undefined;
  /** The edits from which the drawing's table was made, or is being made. */
  #drawn: string | undefined;
  #asked: Table | undefined;
  /** The topics of the notices that hold only for that table. */
  #questions: string[] = [];

  constructor(status: Status) {
    this.#status = status;
    status.onCancel(() => this.#loading?.abort());
    store.subscribe((state) => {
      this.#followDrawing(state);
      if (state.table !== this.#asked) this.#ask(state.table);
    });
  }

  get used(): boolean {
    return this.#loading !== undefined;
  }

  /** Resolves once the table is open, or has been refused. */
  sample(name: SampleName | "drawing", take = store.open.bind(store)): Promise<void> {
    return this.#load(`the sample “${name}”`, async (signal) => {
      const table = await (name === "drawing" ? drawnTable([]) : sampleTable(name));
      signal.throwIfAborted();
      this.#drawn = undefined;
      take({ kind: name === "drawing" ? name : "sample", name }, table);
    });
  }

  file(file: File, options: ReadOptions = {}, again = false): Promise<void> {
    return this.#load(`“${file.name}”`, async (signal) => {
      if (file.name.endsWith(EXTENSION)) {
        const state = await unpack(file);
        signal.throwIfAborted();
        return this.#replace(() => store.restore(state));
      }
      const { report, ...read } = await readFile(file, options, signal);
      const table = { ...read, habits: habitsOf(report, options) };
      const overrule: Reading["overrule"] = async (more, afresh) => {
        const kinds = { ...options.kinds, ...more.kinds };
        const missing = { ...options.missing, ...more.missing };
        await this.file(file, afresh ? more : { ...options, ...more, kinds, missing }, true);
        return store.state.table !== table;
      };
      readings.set(table, { options, report, overrule });
      const source: Source = again ? store.state.source : { kind: "file", name: file.name };
      // Cuts, typed values and classes would mean something else among values that are read anew.
      const { edits: _edits, typed: _typed, sought: _sought, ...settings } = store.state.settings;
      if (again && headings(table) === headings(store.state.table)) {
        store.restore({ source, table, settings });
      } else this.#replace(() => store.open(source, table));
    });
  }

  /** One stray paste or drop must not cost the reader their work. */
  #replace(open: () => void): void {
    const [before, general] = [store.state, store.generalSettings];
    open();
    if (Object.keys(before.settings).every((name) => name in general)) return;
    const { kind, name } = before.source;
    const work = kind === "drawing" ? "the drawing" : `“${name}”`;
    this.#status.tell("replaced", `This table has replaced your work on ${work}.`, {
      "Bring it back": () => store.restore(before),
    });
    this.#questions.push("replaced");
  }

  async #load(what: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#loading?.abort();
    const loading = new AbortController();
    this.#loading = loading;
    this.#status.dismiss("opening");
    this.#status.busy("opening", true);
    this.#status.report(`Reading ${what}`);
    try {
      await work(loading.signal);
    } catch (error) {
      if (this.#loading !== loading) return;
      if (!loading.signal.aborted) {
        this.#status.tell("opening", `Could not open ${what}: ${causeOf(error)}.`);
      }
      // Puts the menus back to what is really open.
      if (store.state.table.rows > 0) store.restore(store.state);
    }
    if (this.#loading === loading) this.#status.busy("opening", false);
  }

  /** Puts whatever the file does not settle to the reader, in place of the last table's. */
  #ask(table: Table): void {
    this.#asked = table;
    for (const topic of this.#questions) this.#status.dismiss(topic);
    const reading = readings.get(table);
    this.#questions = (reading?.report.ambiguities ?? []).map((ambiguity, place) => {
      const { columns, example, choices } = ambiguity;
      const more = columns.length > 1 ? ` and ${columns.length - 1} more` : "";
      const where = columns.length > 0 ? ` in “${columns[0]}”${more}` : "";
      const question = `“${example}”${where} can be read in two ways. It was read as ${choices[0].label}.`;
      this.#status.tell(`question-${place}`, question, {
        [`Read it as ${choices[1].label}`]: () => void reading?.overrule(choices[1].options),
      });
      return `question-${place}`;
    });
  }

  #followDrawing({ source, settings }: State): void {
    if (source.kind !== "drawing" || settings.points === this.#drawn) return;
    this.#drawn = settings.points;
    void this.#load("the drawing", async (signal) => {
      const table = await drawnTable(store.read(DRAWN).points);
      signal.throwIfAborted();
      store.restore({ ...store.state, table });
    });
  }
}
