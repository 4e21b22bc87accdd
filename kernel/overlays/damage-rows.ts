import type { Group } from "../entities/group.ts";
import type { ResetPolicy } from "../formats/documents.ts";
import { byCodeUnit } from "../formats/names.ts";
import type { WorldState } from "../state/world-state.ts";
import { standingOf } from "./standing.ts";

/** Says when a damaged placement is to be made whole. The damage itself is on its entity. */
export interface DamageRow {
  /** The placement's instance id. */
  readonly key: string;
  /** The mod that placed it. */
  readonly author: string;
  readonly kind: "health" | "removed";
  /** Of the latest damage, which is when a `ttl` starts. */
  readonly tick: number;
  readonly reset: ResetPolicy;
}

/** A row for each damaged placement whose class has `destructible.reset`. */
export class DamageRows {
  /** Told of each row that is written, with the one that it replaces. */
  onWrite: ((row: DamageRow, replaced: DamageRow | undefined) => void) | undefined;
  readonly #state: WorldState;
  readonly #byKey = new Map<string, DamageRow>();

  constructor(state: WorldState) {
    this.#state = state;
  }

  get all(): DamageRow[] {
    return [...this.#byKey.values()].sort((a, b) => byCodeUnit(a.key, b.key));
  }

  of(key: string): DamageRow | undefined {
    return this.#byKey.get(key);
  }

  /** Call it while the entity still exists. */
  note(entity: number, kind: DamageRow["kind"]): void {
    const { entities, physics, layers, tick } = this.#state;
    const { owner, classType } = entities.groupOf(entity) as Group;
    const reset = physics.blueprints.documentOf(classType.id)?.destructible?.reset;
    const key = entities.instanceIds.get(entity);
    if (reset && key !== undefined && standingOf(layers, key)) {
      this.put({ key, author: owner.id, kind, tick, reset });
    }
  }

  put(row: DamageRow): void {
    const replaced = this.of(row.key);
    this.#byKey.set(row.key, row);
    this.onWrite?.(row, replaced);
  }

  delete(key: string): void {
    this.#byKey.delete(key);
  }
}
