import { tileKey } from "../../../kernel/fields/field-grid.ts";
import { type FieldChanges, isShown, type ShownTile } from "../../runtime/frames/shown-fields.ts";
import type { OutlineOf } from "../wire/state/outlines.ts";

export interface MirroredField {
  name: string;
  /** Undefined until it has come. */
  background?: number;
  /** By `tileKey`. Only those near the player. */
  tiles: Map<number, { x: number; z: number; cells: Float32Array }>;
}

export class MirroredFields {
  /** By handle. */
  readonly all = new Map<number, MirroredField>();
  /** Since the last frame, by field and place. */
  readonly #changed = new Map<string, ShownTile>();
  #isFresh = true;

  putBackground(outline: OutlineOf<"field">, lanes: Int32Array): void {
    const [background] = new Float32Array(lanes.buffer);
    if (Number.isFinite(background)) this.#fieldOf(outline).background = background;
  }

  /** Without lanes, the tile has gone. */
  putTile(outline: OutlineOf<"tile">, lanes: Int32Array | undefined): void {
    const { name, cellM, x, z, step } = outline;
    const { tiles } = this.#fieldOf(outline);
    const cells = lanes && new Float32Array(lanes).map((steps) => steps * step);
    if (cells) tiles.set(tileKey(x, z), { x, z, cells });
    else tiles.delete(tileKey(x, z));
    if (isShown(name)) this.#changed.set(`${name} ${x} ${z}`, { field: name, x, z, cellM, cells });
  }

  take(): FieldChanges {
    const changes: FieldChanges = {
      isFresh: this.#isFresh,
      backgrounds: {},
      tiles: [...this.#changed.values()],
    };
    for (const { name, background } of this.all.values()) {
      if (isShown(name) && background !== undefined) changes.backgrounds[name] = background;
    }
    this.#isFresh = false;
    this.#changed.clear();
    return changes;
  }

  #fieldOf({ handle, name }: { handle: number; name: string }): MirroredField {
    const field = this.all.get(handle) ?? { name, tiles: new Map() };
    this.all.set(handle, field);
    return field;
  }
}
