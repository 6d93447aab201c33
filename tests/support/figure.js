import { createHash } from "node:crypto";

/** Works a `<coppice-figure>` through its public names. Each action waits for the new picture. */
export class Figure {
  constructor(page, name) {
    this.element = page.locator(`coppice-figure[name="${name}"]`);
  }

  control(name) {
    return this.element.locator(`:is(input, select, button)[name="${name}"]`);
  }

  async set(name, value) {
    await this.settled();
    const control = this.control(name);
    const type = await control.first().evaluate((element) => element.type);
    if (type === "select-one") await control.selectOption(String(value));
    else if (type === "checkbox") await control.setChecked(value);
    else if (type === "radio") await this.#choose(control, value);
    else await this.#enter(control, value);
    await this.settled();
  }

  async press(name) {
    await this.settled();
    await this.control(name).click();
    await this.settled();
  }

  /** Scrolls to the figure, which does no work off screen, and waits until it is up to date. */
  async settled() {
    await this.element.evaluate(async (element) => {
      element.scrollIntoView({ block: "nearest", behavior: "instant" });
      // Observers of visibility and size report after the next frame.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    const idle = this.element.page().locator('coppice-figure:defined:not([aria-busy="true"])');
    await this.element.and(idle).waitFor({ state: "attached" });
  }

  /** A read-out's unrounded value: a number where it is one. */
  async readout(name) {
    await this.settled();
    const value = await this.element.locator(`output[name="${name}"]`).getAttribute("data-value");
    return value && !Number.isNaN(Number(value)) ? Number(value) : value;
  }

  /** The sentence under the figure. */
  async verdict() {
    await this.settled();
    return this.element.locator(".verdict-text").textContent();
  }

  /** A hash of everything drawn in the figure's canvases and SVG. */
  async fingerprint() {
    await this.settled();
    const pictures = await this.element
      .locator("canvas, svg")
      .evaluateAll((all) => all.map((picture) => picture.toDataURL?.() ?? picture.outerHTML));
    if (pictures.length === 0) throw new Error("The figure has no canvas and no SVG.");
    return createHash("sha256").update(pictures.join()).digest("hex");
  }

  // By keyboard, since a picture may cover the radio button.
  #choose(group, value) {
    return group.and(this.element.locator(`[value="${value}"]`)).press("Space");
  }

  async #enter(input, value) {
    await input.fill(String(value));
    await input.blur();
  }
}
