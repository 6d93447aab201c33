/** Keeps figures' values in the address, as `?figure.control=value`. */

import type { Controls } from "./controls/control.ts";

// Safari refuses more than 100 writes in 30 seconds. A burst is allowed; then writes are spaced.
const BURST = 30;
const SPACING = 450;
/** Milliseconds for which a link waits for a slow picture. */
const PATIENCE = 250;
/** Changes that come within this many milliseconds of each other are a drag. */
const DRAG_PACE = 80;

const unwritten = new Map<string, string | undefined>();
let paidUntil = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** The values that the address asks for, and the labels of controls whose value it got wrong. */
export function readLink<V>(figure: string, controls: Controls<V>) {
  const parameters = new URLSearchParams(location.search);
  const values: Partial<V> = {};
  const refused: string[] = [];
  for (const name in controls) {
    const text = parameters.get(`${figure}.${name}`);
    if (text === null) continue;
    const value = controls[name].parse(text);
    if (value === undefined) refused.push(controls[name].label);
    else values[name] = value;
  }
  return { values, refused };
}

/** The values that differ from their initial ones, as text. */
export function changesIn<V>(controls: Controls<V>, values: V): Record<string, string> {
  const changes: Record<string, string> = Object.create(null);
  for (const name in controls) {
    const { print, initial } = controls[name];
    const text = print(values[name]);
    if (text !== print(initial)) changes[name] = text;
  }
  return changes;
}

/** Writes the changed values, and takes the others out. */
export function writeLink<V>(figure: string, controls: Controls<V>, values: V): void {
  const changes = changesIn(controls, values);
  for (const name in controls) unwritten.set(`${figure}.${name}`, changes[name]);
  const wait = paidUntil - BURST * SPACING - performance.now();
  if (wait <= 0) flush();
  else timer ??= setTimeout(flush, wait);
}

/** A new address is work for the whole browser, so it waits for the picture, and for a drag to pause. */
export class OwedLink {
  #write: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #changed = Number.NEGATIVE_INFINITY;
  #dragging = false;

  owe<V>(figure: string, controls: Controls<V>, values: V): void {
    this.#write = () => writeLink(figure, controls, values);
    const now = performance.now();
    [this.#dragging, this.#changed] = [now - this.#changed < DRAG_PACE, now];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#pay(), PATIENCE);
  }

  pictureShown(): void {
    if (!this.#dragging) this.#pay();
  }

  release(): void {
    if (this.#dragging) this.#pay();
    [this.#dragging, this.#changed] = [false, Number.NEGATIVE_INFINITY];
  }

  #pay(): void {
    this.#write?.();
    this.#write = undefined;
  }
}

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  paidUntil = Math.max(paidUntil, performance.now()) + SPACING;
  const address = new URL(location.href);
  for (const [key, text] of unwritten) {
    if (text === undefined) address.searchParams.delete(key);
    else address.searchParams.set(key, text);
  }
  unwritten.clear();
  history.replaceState(history.state, "", address);
}
