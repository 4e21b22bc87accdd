import { MathUtils } from "three";
import { CELLS_PER_SIDE, tileKey } from "../../../../kernel/fields/field-grid.ts";
import {
  FIELD_DEFAULTS,
  type FieldChanges,
  type FieldValues,
  SHOWN_FIELDS,
  type ShownField,
  type ShownTile,
} from "../../../runtime/frames/shown-fields.ts";

export type KnownTile = Required<ShownTile>;

interface Place {
  x: number;
  z: number;
}

/** The page's copy of the fields. */
export class Fields {
  readonly backgrounds: FieldValues = { ...FIELD_DEFAULTS };
  readonly #tiles = new Map(SHOWN_FIELDS.map((field) => [field, new Map<number, KnownTile>()]));
  readonly #versions = new Map<ShownField, number>();

  apply({ isFresh, backgrounds, tiles }: FieldChanges): void {
    for (const field of SHOWN_FIELDS) {
      const value = backgrounds[field] ?? FIELD_DEFAULTS[field];
      if (isFresh) this.#tiles.get(field)?.clear();
      if (isFresh || value !== this.backgrounds[field]) this.#touch(field);
      this.backgrounds[field] = value;
    }
    for (const tile of tiles) {
      const { field, x, z, cells } = tile;
      if (cells) this.#tiles.get(field)?.set(tileKey(x, z), { ...tile, cells });
      else this.#tiles.get(field)?.delete(tileKey(x, z));
      this.#touch(field);
    }
  }

  /** It grows with each change to the field. */
  versionOf(field: ShownField): number {
    return this.#versions.get(field) ?? 0;
  }

  tilesOf(field: ShownField): Iterable<KnownTile> {
    return this.#tiles.get(field)?.values() ?? [];
  }

  /** Blends the four nearest cells, so that a walk across their edges shows no step. */
  sample(field: ShownField, { x, z }: Place): number {
    const [any] = this.tilesOf(field);
    if (!any) return this.backgrounds[field];
    const [across, down] = [x / any.cellM - 0.5, z / any.cellM - 0.5];
    const [column, row] = [Math.floor(across), Math.floor(down)];
    const [north, south] = [row, row + 1].map((one) =>
      MathUtils.lerp(
        this.#cell(field, column, one),
        this.#cell(field, column + 1, one),
        across - column,
      ),
    );
    return MathUtils.lerp(north, south, down - row);
  }

  at(place: Place): FieldValues {
    const values = { ...this.backgrounds };
    for (const field of SHOWN_FIELDS) values[field] = this.sample(field, place);
    return values;
  }

  #cell(field: ShownField, column: number, row: number): number {
    const [x, z] = [Math.floor(column / CELLS_PER_SIDE), Math.floor(row / CELLS_PER_SIDE)];
    const index = (row - z * CELLS_PER_SIDE) * CELLS_PER_SIDE + column - x * CELLS_PER_SIDE;
    return this.#tiles.get(field)?.get(tileKey(x, z))?.cells[index] ?? this.backgrounds[field];
  }

  #touch(field: ShownField): void {
    this.#versions.set(field, this.versionOf(field) + 1);
  }
}
