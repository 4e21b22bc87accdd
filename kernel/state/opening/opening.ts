import { namespaceOf } from "../../formats/names.ts";
import { must } from "../../formats/shapes.ts";
import type { DormantRow, Piece } from "../piece.ts";
import type { WorldState } from "../world-state.ts";
import { Findings } from "./findings.ts";

/** A fresh state that saved rows are being put into. */
export class Opening {
  readonly state: WorldState;
  /** The mods and the engine are those that it was saved with, so every row must have a place. */
  readonly isExact: boolean;
  readonly findings = new Findings();
  readonly dormant: DormantRow[] = [];
  /** The entities that have been set aside, with the mods that they wait for. */
  readonly absentEntities = new Map<number, string[]>();
  readonly #scratch = new Map<(state: WorldState) => unknown, unknown>();
  #piece = "";
  #sinceTick = 0;
  #isWaking = false;

  constructor(state: WorldState, isExact: boolean) {
    this.state = state;
    this.isExact = isExact;
  }

  /** The row in hand was dormant. Those come after all the others, the most recent first. */
  get isWaking(): boolean {
    return this.#isWaking;
  }

  restore(piece: Piece, row: unknown, dormantSinceTick?: number): void {
    this.#piece = piece.name;
    this.#isWaking = dormantSinceTick !== undefined;
    this.#sinceTick = Math.min(dormantSinceTick ?? this.state.tick, this.state.tick);
    piece.restore(row, this);
  }

  /** A wait does not run down while it is dormant, and none ends in the past. */
  dueTick(saved: number): number {
    const { tick } = this.state;
    return Math.max(tick, saved + tick - this.#sinceTick);
  }

  /** Keeps the row in hand, or a part of it, as dormant. */
  setAside(row: unknown, mods: string[]): void {
    must(!this.isExact, "something that the mods which it was saved with could have made");
    this.dormant.push({ piece: this.#piece, mods, sinceTick: this.#sinceTick, row });
  }

  /** Those of the mods, or of the mods that define the ids, that are not loaded. Else the first. */
  blame(...modsOrIds: string[]): string[] {
    const mods = modsOrIds.map((one) => (one.includes(":") ? namespaceOf(one) : one));
    const missing = mods.filter((mod) => !this.state.mods.find(mod));
    return missing.length > 0 ? [...new Set(missing)] : [mods[0]];
  }

  /** Whether the entity exists. If it is dormant the row joins it; if it has gone so does the row. */
  hasEntity(entity: number, row: unknown): boolean {
    const mods = this.absentEntities.get(entity);
    if (mods) this.setAside(row, mods);
    return this.state.entities.groupOf(entity) !== undefined;
  }

  /** What `make` gave the first time: for a piece to keep things from one row to the next. */
  scratch<Value>(make: (state: WorldState) => Value): Value {
    if (!this.#scratch.has(make)) this.#scratch.set(make, make(this.state));
    return this.#scratch.get(make) as Value;
  }
}
