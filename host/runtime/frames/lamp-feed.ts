import type { Group } from "../../../kernel/entities/group.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { ComponentType } from "../../../kernel/vocabulary/types.ts";
import type { Frame } from "./frame.ts";

/** The columns of `core`'s components whose product is how brightly a lamp burns. */
const DIMMERS = { powered: ["on", "level"], photocell: ["on"] };

/** Tells the page which lamps have changed in brightness. */
export class LampFeed {
  readonly #state: WorldState;
  readonly #dimmers: { type: ComponentType; columns: number[] }[];
  /** The page takes any other to be at 1. */
  readonly #dimmed = new Map<number, number>();

  constructor(state: WorldState) {
    this.#state = state;
    this.#dimmers = Object.entries(DIMMERS).flatMap(([component, names]) => {
      const type = state.vocabulary.components.find(component);
      if (!type) return [];
      const columns = type.columns.filter(({ name }) => names.includes(name));
      return [{ type, columns: columns.map(({ index }) => index) }];
    });
  }

  take(removed: readonly number[]): Frame["lamps"] {
    for (const entity of removed) this.#dimmed.delete(entity);
    const { entities, vocabulary } = this.#state;
    const light = vocabulary.components.find("light");
    const changed: Frame["lamps"] = [];
    for (const group of light ? entities.groupsWith(light) : []) {
      const levels = this.#levelsIn(group);
      for (let row = 0; row < levels.length; row++) {
        const level = levels[row];
        const entity = group.members.idAt(row);
        if (level === (this.#dimmed.get(entity) ?? 1)) continue;
        this.#dimmed.set(entity, level);
        changed.push([entity, level]);
      }
    }
    return changed;
  }

  #levelsIn({ members, components }: Group): Float32Array {
    const levels = new Float32Array(members.count).fill(1);
    for (const { type, columns } of this.#dimmers) {
      const rows = components.get(type);
      if (!rows) continue;
      for (let row = 0; row < rows.count; row++) {
        const member = rows.count === members.count ? row : members.rowOf(rows.idAt(row));
        for (const column of columns) levels[member] *= rows.columns[column].current.lanes[row];
      }
    }
    return levels;
  }
}
