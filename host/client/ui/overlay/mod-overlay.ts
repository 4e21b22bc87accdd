import type { PerspectiveCamera } from "three";
import type { Panel } from "../../../../kernel/present/effects.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import { el } from "../dom.ts";
import { Headline } from "./headline.ts";
import { Pin } from "./pin.ts";

/** For each mod, so that none can paper over the view. */
const MAX_PINS = 6;

/** What mods show over the world: banners, timers, signs and waypoints. */
export class ModOverlay {
  readonly #pinLayer = el("div", "pins");
  readonly #column = el("div", "headlines");
  readonly element = el("div", "mod-overlay", this.#pinLayer, this.#column);
  readonly #pins: Pin[] = [];
  readonly #headlines = new Map<string, Headline>();

  /** Distances are from `viewer`. */
  update(panels: Panel[], viewer: Vec3 = [0, 0, 0]): void {
    this.#showHeadlines(panels);
    const pinned = panels.flatMap(({ widgets }) =>
      widgets.filter((widget) => "position" in widget).slice(0, MAX_PINS),
    );
    for (const { element } of this.#pins.splice(pinned.length)) element.remove();
    for (const [index, widget] of pinned.entries()) {
      if (index === this.#pins.length) {
        this.#pins.push(new Pin());
        this.#pinLayer.append(this.#pins[index].element);
      }
      this.#pins[index].show(widget, viewer);
    }
  }

  /** After each picture is drawn. */
  follow(camera: PerspectiveCamera): void {
    for (const pin of this.#pins) pin.follow(camera);
  }

  #showHeadlines(panels: Panel[]): void {
    for (const [mod, { element }] of this.#headlines) {
      if (panels.some((panel) => panel.mod === mod)) continue;
      element.remove();
      this.#headlines.delete(mod);
    }
    for (const { mod, widgets } of panels) {
      const headline = this.#headlines.get(mod) ?? new Headline(mod);
      if (!this.#headlines.has(mod)) this.#column.append(headline.element);
      this.#headlines.set(mod, headline);
      headline.show(widgets);
    }
  }
}
