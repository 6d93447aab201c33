import { html } from "../draw/dom.ts";
import { ask, type ViewOf } from "../engine/client.ts";
import type { Query } from "../engine/generated/Query.ts";
import type { Controls } from "./controls/control.ts";
import type { Action, Declaration, FigureHandle, Play } from "./declaration.ts";
import { head } from "./head.ts";
import { changesIn, OwedLink, readLink } from "./link.ts";
import { newestOnly } from "./newest-only.ts";
import { Panel } from "./panel.ts";
import { button } from "./parts.ts";
import { hiddenBy, type Placement, withPresets } from "./placement.ts";
import { Player } from "./player.ts";
import { ticksOf } from "./progress.ts";
import { Challenges, Notice, Readouts, Verdict } from "./results.ts";

/** One figure on a page: turns its values into queries, and their answers into what is shown. */
export class Figure<V, Q extends Query> implements FigureHandle<V> {
  values: V;
  readonly #host: HTMLElement;
  readonly #name: string;
  readonly #declared: Declaration<V, Q>;
  readonly #placement: Placement;
  /** The declared controls, with their presets. */
  readonly #controls: Controls<V>;
  readonly #initial = {} as V;
  readonly #panel: Panel<V>;
  readonly #readouts: Readouts<ViewOf<Q>, V>;
  readonly #challenges: Challenges<ViewOf<Q>, V>;
  readonly #verdict = new Verdict();
  readonly #notice = new Notice();
  readonly #link = new OwedLink();
  readonly #players: Player<V[keyof V]>[] = [];
  readonly #draw: (view: ViewOf<Q>, values: V) => void;
  readonly #schedule = newestOnly((overtaken) => this.#run(overtaken));
  #view: ViewOf<Q> | undefined;
  #endRest: (() => void) | undefined;
  #near = false;
  /** Whether the figure owes a run, which it will make on coming near the screen. */
  #dormant = true;
  #touched = false;
  #panelAwake = false;

  constructor(host: HTMLElement, name: string, declared: Declaration<V, Q>, placement: Placement) {
    this.#host = host;
    this.#name = name;
    this.#declared = declared;
    this.#placement = placement;
    const { buttons = {} } = declared;
    const { controls, refused } = withPresets(declared.controls, placement);
    this.#controls = controls;
    for (const key in controls) this.#initial[key] = controls[key].initial;
    const link = placement.guest ? { values: {}, refused: [] } : readLink(name, controls);
    this.values = { ...this.#initial, ...link.values };
    refused.push(...link.refused);
    if (refused.length > 0) this.#reportLink(refused);

    this.#panel = new Panel(controls, (changes) => this.set(changes));
    for (const [key, entry] of Object.entries(buttons)) {
      const element = "plays" in entry ? this.#play(key, entry) : this.#action(key, entry);
      this.#panel.addButton(key, element);
    }
    this.#readouts = new Readouts(declared.readouts);
    const ticks = placement.guest ? undefined : ticksOf(placement.chapter, name);
    this.#challenges = new Challenges(declared.challenges, ticks);
    this.#draw = declared.mount(this.#layOut(), this);
    this.#showValues();
    host.ariaBusy = "true";
    for (const type of ["pointerup", "keyup", "focusout"]) {
      host.addEventListener(type, () => this.#link.release(), { capture: true });
    }
  }

  set(changes: Partial<V>): void {
    this.#stopPlaying();
    this.#change(changes);
  }

  /** Tells the figure whether it is on or close to the screen. */
  setNear(near: boolean): void {
    this.#near = near;
    if (!near) this.#stopPlaying();
    else if (this.#dormant) this.#refresh();
  }

  #layOut(): HTMLElement {
    const { title } = this.#declared;
    const stage = html("div", { class: "figure-stage" });
    const results = [this.#readouts.element, this.#verdict.element];
    const summary = html("div", { class: "figure-summary" }, ...results);
    this.#host.replaceChildren(this.#panel.element, stage, summary, this.#challenges.element);
    stage.before(this.#notice.element);
    if (hiddenBy(this.#placement).includes("challenges")) this.#challenges.element.remove();
    if (title) {
      const { chapter } = this.#placement;
      const settings = () => changesIn(this.#declared.controls, this.values);
      const subject = { host: this.#host, name: this.#name, title, chapter, settings };
      const fail = (text: string) =>
        this.#notice.show(text, { Dismiss: () => this.#notice.clear() });
      this.#host.prepend(head(subject, () => this.#reset(), fail));
      Object.assign(this.#host, { role: "group", ariaLabel: title });
    }
    return stage;
  }

  #action(name: string, { label, press }: Action<ViewOf<Q>, V>): HTMLElement {
    const act = () => {
      if (this.#view !== undefined) this.set(press(this.values, this.#view));
    };
    return button(label, act, name);
  }

  #play(name: string, { label, plays, pause }: Play<V>): HTMLElement {
    const player = new Player(name, label, {
      control: this.#declared.controls[plays],
      pause,
      current: () => this.values[plays],
      move: (value) => this.#change({ [plays]: value } as Partial<V>),
    });
    this.#players.push(player);
    return player.element;
  }

  #stopPlaying(): void {
    for (const player of this.#players) player.stop();
  }

  #reset(): void {
    this.#stopPlaying();
    const values = { ...this.#initial };
    // The reader could not bring a hidden control back to what the link gave it.
    const hidden = hiddenBy(this.#placement);
    for (const key in values) if (hidden.includes(key)) values[key] = this.values[key];
    this.#adopt(values);
  }

  #change(asked: Partial<V>): void {
    const { controls, adjust } = this.#declared;
    const changes: Partial<V> = {};
    for (const key in controls) {
      const { snap, print } = controls[key];
      const given = asked[key] as V[typeof key] | undefined;
      if (given === undefined) continue;
      const value = snap ? snap(given) : given;
      if (print(value) !== print(this.values[key])) changes[key] = value;
    }
    if (Object.keys(changes).length === 0) return;
    this.#adopt({ ...this.values, ...adjust?.(changes, this.values), ...changes });
  }

  #adopt(values: V): void {
    this.values = values;
    this.#touched = true;
    this.#notice.clear();
    if (!this.#placement.guest) this.#link.owe(this.#name, this.#controls, values);
    // The worker starts first, and the page catches up while it runs.
    this.#refresh();
    this.#showValues();
  }

  #showValues(): void {
    const { hidden, disabled } = this.#declared;
    const away = { ...hidden?.(this.values) };
    for (const name of hiddenBy(this.#placement)) away[name] = true;
    this.#panel.show(this.values, away, disabled?.(this.values));
  }

  #refresh(): void {
    this.#dormant = false;
    this.#host.ariaBusy = "true";
    void this.#schedule();
    this.#endRest?.();
  }

  async #run(overtaken: () => boolean): Promise<void> {
    const { values } = this;
    try {
      let query: Q | undefined = this.#declared.query(values);
      let view: ViewOf<Q>;
      do {
        view = await ask(query, this.#host);
        this.#show(view, values);
        if (overtaken()) return;
        this.#link.pictureShown();
        query = this.#declared.followUp?.(view, values);
        this.#dormant = query !== undefined && !this.#near && !this.#touched;
        if (this.#dormant) return;
        if (query && this.#declared.followUpDelay) await this.#rest(this.#declared.followUpDelay);
        if (overtaken()) return;
      } while (query);
      this.#challenges.check(view, values);
      for (const player of this.#players) player.pictureSettled();
    } catch (error) {
      if (overtaken()) return;
      this.#reportFailure(error);
      this.#link.pictureShown();
    }
    this.#host.ariaBusy = "false";
  }

  /** Waits that long, or until the values change. */
  #rest(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      this.#endRest = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  #show(view: ViewOf<Q>, values: V): void {
    this.#view = view;
    this.#draw(view, values);
    this.#readouts.show(view, values);
    this.#verdict.show(this.#declared.describe(view, values), this.#touched);
    this.#host.removeAttribute("data-failed");
    this.#host.dispatchEvent(new Event("picture"));
    if (this.#panelAwake) return;
    this.#panelAwake = true;
    this.#panel.wake().catch((error: unknown) => this.#reportFailure(error));
  }

  #reportLink(labels: string[]): void {
    const list = new Intl.ListFormat("en").format(labels.map((label) => `“${label}”`));
    const source = this.#placement.guest ? "page" : "link";
    this.#notice.show(`The ${source}’s value for ${list} is not valid, so the default is shown.`, {
      Dismiss: () => this.#adopt(this.values),
    });
  }

  #reportFailure(error: unknown): void {
    this.#stopPlaying();
    this.#readouts.clear();
    this.#verdict.show("", false);
    this.#host.toggleAttribute("data-failed", true);
    const cause = error instanceof Error ? error.message : String(error);
    this.#notice.show(`This picture could not be made: ${cause}.`, {
      "Try again": () => this.#adopt(this.values),
      "Start over": () => this.#reset(),
    });
  }
}
