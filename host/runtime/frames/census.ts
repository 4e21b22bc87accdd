import type { Group } from "../../../kernel/entities/group.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Frame } from "./frame.ts";

export type Turnover = Pick<Frame, "added" | "removed">;

/** Finds which things have come and gone. Only a group whose members have changed is walked. */
export class Census {
  readonly #state: WorldState;
  readonly #groups = new Map<Group, { version: number; ids: Set<number> }>();
  #populationVersion = -1;
  #debris = new Set<number>();

  constructor(state: WorldState) {
    this.#state = state;
  }

  take(): Turnover {
    const turnover: Turnover = { added: [], removed: [] };
    const { entities, vocabulary } = this.#state;
    if (this.#populationVersion !== entities.populationVersion) {
      this.#populationVersion = entities.populationVersion;
      // A group that has emptied is no longer listed, but it is still known here.
      const groups = [...this.#groups.keys(), ...entities.groupsWith(vocabulary.transform)];
      for (const group of groups) this.#count(group, turnover);
    }
    this.#countDebris(turnover);
    return turnover;
  }

  #count(group: Group, { added, removed }: Turnover): void {
    const { instances, players, vocabulary } = this.#state;
    const { members, version, classType } = group;
    const before = this.#groups.get(group);
    if (before?.version === version) return;
    const waterBody = vocabulary.components.find("water_body");
    const isWater = waterBody && classType.components.has(waterBody);
    const ids = new Set<number>();
    for (let row = 0; row < members.count; row++) {
      const id = members.idAt(row);
      if (players.isPlayer(id)) continue;
      ids.add(id);
      if (before?.ids.delete(id)) continue;
      const { variant, kv = {} } = instances.of(id) ?? {};
      added.push({ id, classId: classType.id, variant, ...(isWater && { water: kv }) });
    }
    for (const id of before?.ids ?? []) removed.push(id);
    if (members.count > 0) this.#groups.set(group, { version, ids });
    else this.#groups.delete(group);
  }

  #countDebris({ added, removed }: Turnover): void {
    const { pieces } = this.#state.physics.debris;
    for (const [id, { classId }] of pieces) {
      if (!this.#debris.delete(id)) added.push({ id, classId });
    }
    for (const id of this.#debris) removed.push(id);
    this.#debris = new Set(pieces.keys());
  }
}
