import type { Mod } from "../mod/mod.ts";
import type { System } from "../schedule/system.ts";
import type { Held, OneShot, Panel, Widget } from "./effects.ts";

/** A widget for one player's entity, or for everyone if that is 0. */
export interface AddressedWidget {
  player: number;
  widget: Widget;
}

export interface Showing {
  held: Held[];
  widgets: AddressedWidget[];
}

export const EVERYONE = 0;
/** Each is for one mod. The kernel's own one-shots have a share of their own. */
const MAX_ONE_SHOTS_WAITING = 32;
export const MAX_HELD = 512;
const MAX_WIDGETS_IN_PANEL = 24;

/** Rows that follow each other make one table. A second scoreboard would cost too much to draw. */
function tidied(widgets: Widget[]): Widget[] {
  const joined: Widget[] = [];
  for (const widget of widgets) {
    const last = joined.at(-1);
    if (widget.kind === "scoreboard" && joined.some(({ kind }) => kind === widget.kind)) continue;
    if (widget.kind === "table" && last?.kind === "table") {
      joined[joined.length - 1] = { kind: "table", rows: [...last.rows, ...widget.rows] };
    } else joined.push(widget);
  }
  return joined;
}

/**
 * What is to be shown and played. The simulation never reads it, so it is in neither the hash nor
 * a snapshot, and what does not fit is dropped without a word to the mod.
 */
export class Stage {
  readonly #oneShots = new Map<Mod | undefined, OneShot[]>();
  /** By system or, for a script, by the number of its session. */
  readonly #showing = new Map<System | number, [System, Showing]>();

  play(oneShot: OneShot, mod?: Mod): void {
    const waiting = this.#oneShots.get(mod) ?? [];
    this.#oneShots.set(mod, waiting);
    if (waiting.length < MAX_ONE_SHOTS_WAITING) waiting.push(oneShot);
  }

  /** Drops the one-shots that the mod has waiting. */
  silence(mod: Mod): void {
    this.#oneShots.delete(mod);
  }

  /** Those since the last time that this was called. */
  takeOneShots(): OneShot[] {
    const oneShots = [...this.#oneShots.values()].flat();
    this.#oneShots.clear();
    return oneShots;
  }

  /** In place of what the system showed before. */
  show(system: System, showing: Showing, session?: number): void {
    this.#showing.set(session ?? system, [system, showing]);
  }

  release(systemOrSession: System | number): void {
    if (this.#showing.size > 0) this.#showing.delete(systemOrSession);
  }

  /** Given a player, it leaves out what is for others. */
  held(player?: number): Held[] {
    const isSeen = (effect: Held): boolean =>
      !player || !("player" in effect) || effect.player === player || effect.player === EVERYONE;
    return [...this.#byMod().values()].flatMap((all) =>
      all
        .flatMap(({ held }) => held)
        .slice(0, MAX_HELD)
        .filter(isSeen),
    );
  }

  panelsFor(player: number): Panel[] {
    return [...this.#byMod()].flatMap(([mod, all]) => {
      const widgets = all
        .flatMap((showing) => showing.widgets)
        .filter((one) => one.player === player || one.player === EVERYONE)
        .slice(0, MAX_WIDGETS_IN_PANEL)
        .map(({ widget }) => widget);
      return widgets.length > 0 ? [{ mod: mod.id, widgets: tidied(widgets) }] : [];
    });
  }

  /** By system id, so that panels keep their places. A suspended mod shows nothing. */
  #byMod(): Map<Mod, Showing[]> {
    const byMod = new Map<Mod, Showing[]>();
    for (const [{ mod }, showing] of [...this.#showing.values()].sort(([a], [b]) =>
      a.id < b.id ? -1 : 1,
    )) {
      if (!mod.standing.suspended) byMod.set(mod, [...(byMod.get(mod) ?? []), showing]);
    }
    return byMod;
  }
}
