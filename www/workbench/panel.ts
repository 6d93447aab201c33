/** What a part of the workbench declares, and how it is kept up to date. */

import { html } from "../draw/dom.ts";
import { pictureButtons } from "../draw/save/buttons.ts";
import type { Setup } from "../engine/generated/Setup.ts";
import type { TaskName } from "../engine/generated/TaskName.ts";
import type { Controls } from "../figure/controls/control.ts";
import type { FigureHandle, Readout, Switches } from "../figure/declaration.ts";
import { choice } from "../figure/index.ts";
import { Panel as ControlRow } from "../figure/panel.ts";
import { Notice, Readouts, Verdict } from "../figure/results.ts";
import type { Job } from "./job.ts";
import { type Settings, type Source, type State, store, valuesOf } from "./store.ts";
import type { Subject } from "./subject.ts";
import type { Table } from "./table.ts";

const TABS = {
  data: "Data",
  explore: "Explore",
  scores: "Scores",
  compare: "Compare",
  explain: "Explain",
  export: "Take away",
};

export const VIEW = { view: choice("View", TABS, "data") };

/** A tab, or `main` for what always shows. */
export type Place = "main" | keyof typeof TABS;

/** All that a panel's picture may depend on. */
export interface Input<V> {
  source: Source;
  table: Table;
  setup: Setup;
  values: V;
}

export interface PanelHandle<V> extends FigureHandle<V> {
  /** Does work that a button asks for, with the model fitted, progress, and failure in words. */
  perform(work: (job: Job, input: Input<V>) => Promise<void>): void;
}

type ReadoutSet<V, View> = Record<string, Readout<View, Input<V>>>;

export interface PanelDeclaration<V, View> {
  place: Place;
  title?: string;
  /** Takes a whole row of its tab, and not half of one. */
  wide?: boolean;
  /** Names are shared by the whole page: a panel follows another's control by declaring it too. */
  controls: Controls<V>;
  /** What stands for each control that the reader has not set, if that depends on the model. */
  usual?(subject: Subject): Settings;
  /** Whether the model is fitted before `run`, as it is unless this is false. */
  needsModel?: boolean;
  /** Whether its controls may be why the model cannot be fitted, and so must stay within reach. */
  shapesModel?(input: Input<NoInfer<V>>): boolean;
  /** Whether the panel is there at all. */
  applies?(input: Input<NoInfer<V>>): boolean;
  hidden?(input: Input<NoInfer<V>>): Switches;
  /** Asks for the view, in as many steps as it takes; `show` draws an unfinished one. */
  run(job: Job, input: Input<NoInfer<V>>, show: (view: NoInfer<View>) => void): Promise<View>;
  /** Fills the stage, once, and returns what draws each view. */
  mount(
    stage: HTMLElement,
    panel: PanelHandle<NoInfer<V>>,
  ): (view: NoInfer<View>, input: Input<NoInfer<V>>) => void;
  /** The same always, or a set for each task. */
  readouts?: ReadoutSet<NoInfer<V>, NoInfer<View>>;
  readoutsByTask?: Record<TaskName, ReadoutSet<NoInfer<V>, NoInfer<View>>>;
  describe?(view: NoInfer<View>, input: Input<NoInfer<V>>): string;
}

/** The state, and the setup that it asks for. */
export interface Moment extends State {
  setup: Setup;
}

export type Task = (job: Job, moment: Moment) => Promise<void>;

/** A panel, as the frame sees it. */
export interface Panel {
  element: HTMLElement;
  place: Place;
  /** Brings the controls up to date, and says what the picture should show; nothing if it is away. */
  wanted(moment: Moment): string | undefined;
  update: Task;
  /** Greys out a picture that the reader has stopped from being renewed. */
  stop(): void;
  /** Puts the cause in place of the picture. If a neighbour has `told` it, the panel gives way. */
  fail(cause: string, told: boolean): void;
}

export type PanelMaker = (frame: { perform(task: Task): void; retry(): void }) => Panel;

export function panel<V, View>(name: string, declared: PanelDeclaration<V, View>): PanelMaker {
  const { place, title, controls } = declared;
  const inputOf = ({ source, table, setup, settings }: Moment): Input<V> => ({
    source,
    table,
    setup,
    values: valuesOf(controls, { ...declared.usual?.({ table, setup }), ...settings }),
  });
  const prepare: Task = async (job, { setup }) => {
    if (declared.needsModel !== false) await job.fit(setup);
    job.report(title ?? "Scoring");
  };

  return (frame) => {
    store.declare(controls);
    const set = (changes: Partial<V>) => store.set(controls, changes);
    const [row, notice, verdict] = [new ControlRow(controls, set), new Notice(), new Verdict()];
    let [listed, readouts] = [declared.readouts, new Readouts(declared.readouts)];
    const stage = html("div", { class: "bench-stage" });
    const element = html(
      "section",
      { class: "bench-panel", "data-panel": name, "data-wide": declared.wide },
      ...(title ? [html("h2", {}, title)] : []),
      ...[row.element, notice.element, readouts.element, stage],
      pictureButtons(stage, name),
      ...(declared.describe ? [verdict.element] : []),
    );
    const draw = declared.mount(stage, {
      get values() {
        return store.read(controls);
      },
      set,
      perform: (work) =>
        frame.perform(async (job, moment) => {
          await prepare(job, moment);
          await work(job, inputOf(moment));
        }),
    });

    /** Of the latest update: whether it had its model, and whether it had a hand in that model. */
    let [prepared, shaping] = [false, false];
    const outdate = (how: "stopped" | "failed" | "unfitted" | "told") => {
      element.dataset.outdated = how;
      readouts.clear();
      verdict.show("", false);
      notice.clear();
    };

    return {
      element,
      place,
      wanted(moment) {
        const input = inputOf(moment);
        element.hidden = declared.applies?.(input) === false;
        if (element.hidden) return undefined;
        row.show(input.values, declared.hidden?.(input));
        const own = Object.keys(controls).map((key) => moment.settings[key]);
        return JSON.stringify([moment.setup, own]);
      },
      async update(job, moment) {
        const input = inputOf(moment);
        const show = (view: View) => {
          notice.clear();
          delete element.dataset.outdated;
          draw(view, input);
          const due = declared.readoutsByTask?.[input.setup.question.task] ?? listed;
          if (due !== listed) {
            const old = readouts.element;
            [listed, readouts] = [due, new Readouts(due)];
            old.replaceWith(readouts.element);
          }
          readouts.show(view, input);
          verdict.show(declared.describe?.(view, input) ?? "", name === "headline");
        };
        [prepared, shaping] = [false, declared.shapesModel?.(input) ?? false];
        await prepare(job, moment);
        prepared = true;
        show(await declared.run(job, input, show));
      },
      stop: () => outdate("stopped"),
      fail(cause, told) {
        const alone = prepared ? "failed" : "unfitted";
        outdate(shaping ? "failed" : told ? "told" : alone);
        if (told) return;
        notice.show(`This could not be made: ${cause}.`, { "Try again": () => frame.retry() });
      },
    };
  };
}
