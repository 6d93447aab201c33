import { html } from "../draw/dom.ts";
import { Panel as ControlRow } from "../figure/panel.ts";
import { button } from "../figure/parts.ts";
import { start, writeAddress } from "./address.ts";
import { Opener } from "./data/opener.ts";
import { isProfiled, profile } from "./data/profile.ts";
import { SourceBar } from "./data/source-bar.ts";
import { type Moment, type Panel, type PanelMaker, VIEW } from "./panel.ts";
import { Scheduler, type Upkeep } from "./scheduler.ts";
import { SETTINGS } from "./settings.ts";
import { setupOf } from "./setup.ts";
import { Sidebar } from "./sidebar.ts";
import { Status } from "./status.ts";
import { type State, store } from "./store.ts";
import { idOf } from "./table.ts";

function reset(): void {
  const { points } = store.state.settings;
  store.restore({ ...store.state, settings: points ? { points } : {} });
}

/** Lays the workbench out, and tells its parts of each change of state. */
export class Frame {
  readonly #status: Status;
  readonly #scheduler: Scheduler;
  readonly #source: SourceBar;
  readonly #sidebar = new Sidebar();
  readonly #tabs = new ControlRow(VIEW, (changes) => store.set(VIEW, changes));
  readonly #panels: Panel[];

  /** The defaults follow from what the columns are like, so a new table is looked at first. */
  readonly #survey: Upkeep = {
    place: "main",
    update: async (job, { table }) => {
      await profile(job, table);
      this.#show(store.state);
    },
    stop: () => {
      this.#scheduler.forget();
      for (const panel of this.#panels) panel.stop();
    },
    fail: (cause) => {
      this.#survey.stop();
      this.#status.tell("panels", `The table could not be looked at: ${cause}.`, {
        "Try again": () => this.#scheduler.retry(),
      });
    },
  };

  constructor(host: HTMLElement, makers: PanelMaker[]) {
    store.declare({ ...SETTINGS, ...VIEW });
    this.#status = new Status(host);
    this.#scheduler = new Scheduler(this.#status);
    const opener = new Opener(this.#status);
    this.#source = new SourceBar(opener);
    this.#panels = makers.map((make) => make(this.#scheduler));
    this.#layOut(host);
    store.subscribe((state) => this.#show(state));
    void start(opener, this.#status);
  }

  /** The workbench is the whole page, so it is always near the screen. */
  setNear(): void {}

  #layOut(host: HTMLElement): void {
    const part = (name: string, ...parts: Element[]) => html("div", { class: name }, ...parts);
    const placed = (main: boolean) =>
      this.#panels.filter(({ place }) => (place === "main") === main).map(({ element }) => element);
    for (const { element } of this.#panels) element.hidden = true;
    this.#sidebar.element.append(button("Reset", reset, "reset"));
    host.append(
      this.#source.element,
      this.#status.notices,
      this.#sidebar.element,
      part("bench-main", ...placed(true)),
      part("bench-tabs", this.#tabs.element),
      part("bench-views", ...placed(false)),
      this.#status.element,
    );
    Object.assign(host, { role: "group", ariaLabel: "The workbench", ariaBusy: "true" });
  }

  #show(state: State): void {
    const moment = { ...state, setup: setupOf(state) };
    this.#source.show(state);
    writeAddress(state);
    const survey = new Map([[this.#survey, `${idOf(state.table)}`]]);
    this.#scheduler.want(moment, isProfiled(state.table) ? this.#showPanels(moment) : survey);
  }

  /** Brings the controls up to date, and says what each visible panel should show. */
  #showPanels(moment: Moment): Map<Upkeep, string> {
    const { view } = store.read(VIEW);
    this.#tabs.show({ view });
    this.#sidebar.show(moment);
    const wanted = new Map<Upkeep, string>();
    for (const panel of this.#panels) {
      const inView = panel.place === "main" || panel.place === view;
      if (!inView) panel.element.hidden = true;
      const key = inView ? panel.wanted(moment) : undefined;
      if (key !== undefined) wanted.set(panel, key);
    }
    return wanted;
  }
}
