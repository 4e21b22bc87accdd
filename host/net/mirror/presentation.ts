// Effects and widgets, from their outlines and lanes.
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import type { Held, OneShot, Panel, Widget } from "../../../kernel/present/effects.ts";
import { type Effect, formOf, isLabelledById, widgetFormOf } from "../wire/state/forms.ts";
import { cursorOn, type LaneCursor } from "../wire/state/lane-codecs.ts";
import type { Label, OutlineOf } from "../wire/state/outlines.ts";
import type { Clock } from "./clock.ts";
import type { Local } from "./local.ts";
import type { PoseFinder } from "./players.ts";
import { Timelines } from "./timeline.ts";

/** Sounds and bursts that have waited longer than this for the page are dropped. */
const STALE_TICKS = 60;

export class MirroredPresentation {
  readonly effects: Timelines<OutlineOf<"effects">>;
  readonly widgets: Timelines<OutlineOf<"widget">>;
  readonly #ids: readonly string[];
  readonly #clock: Clock;
  /** Oldest first. */
  readonly #oneShots: { tick: number; oneShot: OneShot }[] = [];

  constructor(ids: readonly string[], clock: Clock) {
    this.#ids = ids;
    this.#clock = clock;
    this.effects = new Timelines(clock);
    this.widgets = new Timelines(clock);
  }

  play({ form, label }: OutlineOf<"one-shot">, lanes: Int32Array): void {
    const oneShot = this.#effectOf(form, label, cursorOn(lanes)) as OneShot;
    this.#oneShots.push({ tick: this.#clock.latestTick, oneShot });
  }

  /** Lets go of what has been shown, or is too old to be. */
  sweep(): void {
    this.effects.sweep();
    this.widgets.sweep();
    this.#oneShotsUpTo(this.#clock.shownTick - STALE_TICKS);
  }

  takeOneShots(): OneShot[] {
    return this.#oneShotsUpTo(this.#clock.shownTick);
  }

  held(local: Local, poseOf: PoseFinder): Held[] {
    const held: Held[] = [];
    for (const { outline, cursor } of this.effects.shown()) {
      const { form, mod, subject, anchor, labels } = outline;
      const field = formOf(form).subject;
      const entity = field === "entity" ? subject : anchor;
      if (entity !== undefined && local.shows(entity, mod)) continue;
      cursor.anchor = anchor === undefined ? undefined : poseOf(anchor);
      if (anchor !== undefined && !cursor.anchor) continue;
      const shared = { ...(field && { [field]: subject }), ...(anchor && { anchor }) };
      for (const label of labels) {
        held.push(Object.assign(this.#effectOf(form, label, cursor), shared) as Held);
      }
    }
    return held;
  }

  panels(): Panel[] {
    const shown = [...this.widgets.shown()].sort(
      ({ outline: a }, { outline: b }) => byCodeUnit(a.mod, b.mod) || a.position - b.position,
    );
    const panels: Panel[] = [];
    for (const { outline, cursor } of shown) {
      const { mod, widget } = outline;
      if (panels.at(-1)?.mod !== mod) panels.push({ mod, widgets: [] });
      const moving = widgetFormOf(widget.kind).codec.read(cursor);
      panels[panels.length - 1].widgets.push({ ...widget, ...moving } as Widget);
    }
    return panels;
  }

  #oneShotsUpTo(tick: number): OneShot[] {
    const later = this.#oneShots.findIndex((waiting) => waiting.tick > tick);
    const due = this.#oneShots.splice(0, later < 0 ? this.#oneShots.length : later);
    return due.map(({ oneShot }) => oneShot);
  }

  #effectOf(kind: Effect["kind"], label: Label, cursor: LaneCursor): Effect {
    const form = formOf(kind);
    const effect = Object.assign(form.codec.read(cursor), { kind });
    const text = isLabelledById(form) && typeof label === "number" ? this.#ids[label] : label;
    if (!form.label || (form.label === "livery" && text === null)) return effect as Effect;
    return Object.assign(effect, { [form.label]: String(text) }) as Effect;
  }
}
