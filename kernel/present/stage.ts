import { byCodeUnit } from "../formats/names.ts";
import type { Mod } from "../mod/mod.ts";
import type { System } from "../schedule/system.ts";
import type { Pose } from "../space/pose.ts";
import type { Held, OneShot, Panel, Widget } from "./effects.ts";

/** A widget for one player's entity, or for everyone if that is 0. */
export interface AddressedWidget {
  player: number;
  widget: Widget;
}

export interface Showing {
  held: Held[];
  widgets: AddressedWidget[];
  /** Where each entity that an effect is anchored to was, when that was held. */
  anchors?: Map<number, Pose>;
}

export interface OnShow {
  /** A system or, for a script, the number of its session. */
  source: System | number;
  mod: Mod;
  showing: Showing;
  /** So many of its held effects are within its mod's limit. */
  heldCount: number;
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

function addWidget(panels: Panel[] | undefined, { id: mod }: Mod, widget: Widget): void {
  const last = panels?.at(-1);
  if (last?.mod !== mod) panels?.push({ mod, widgets: [widget] });
  else if (last.widgets.length < MAX_WIDGETS_IN_PANEL) last.widgets.push(widget);
}

/**
 * What is to be shown and played. The simulation never reads it, so it is in neither the hash nor
 * a snapshot, and what does not fit is dropped without a word to the mod.
 */
export class Stage {
  #oneShots = new Map<Mod | undefined, OneShot[]>();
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
    return [...this.takeOneShotsByMod().values()].flat();
  }

  /** The kernel's own are under undefined. */
  takeOneShotsByMod(): ReadonlyMap<Mod | undefined, OneShot[]> {
    const oneShots = this.#oneShots;
    this.#oneShots = new Map();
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
    return this.showings().flatMap(({ showing, heldCount }) =>
      showing.held.slice(0, heldCount).filter(isSeen),
    );
  }

  panelsFor(player: number): Panel[] {
    return this.panelsForEach([player]).get(player) as Panel[];
  }

  /** By player's entity. */
  panelsForEach(players: readonly number[]): Map<number, Panel[]> {
    const panels = new Map<number, Panel[]>(players.map((player) => [player, []]));
    for (const { mod, showing } of this.showings()) {
      for (const { player, widget } of showing.widgets) {
        if (player !== EVERYONE) addWidget(panels.get(player), mod, widget);
        else for (const theirs of panels.values()) addWidget(theirs, mod, widget);
      }
    }
    for (const theirs of panels.values()) {
      for (const panel of theirs) panel.widgets = tidied(panel.widgets);
    }
    return panels;
  }

  /**
   * By system id, so that a mod's come together and panels keep their places. A suspended mod has
   * none.
   */
  showings(): OnShow[] {
    const sorted = [...this.#showing].sort(([, [a]], [, [b]]) => byCodeUnit(a.id, b.id));
    const onShow: OnShow[] = [];
    let room = 0;
    for (const [source, [{ mod }, showing]] of sorted) {
      if (mod.standing.suspended) continue;
      if (onShow.at(-1)?.mod !== mod) room = MAX_HELD;
      const heldCount = Math.min(showing.held.length, room);
      room -= heldCount;
      onShow.push({ source, mod, showing, heldCount });
    }
    return onShow;
  }
}
