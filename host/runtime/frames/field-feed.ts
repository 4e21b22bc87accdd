import { CELLS_PER_SIDE, type FieldGrid, type Tile } from "../../../kernel/fields/field-grid.ts";
import { lengthOf, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type FieldChanges, SHOWN_FIELDS, type ShownField } from "./shown-fields.ts";

/** The nearest go first, and the rest wait for a later frame. */
export const MAX_TILES_IN_FRAME = 512;

interface Watched {
  field: ShownField;
  grid: FieldGrid;
  /** With the version of each that the page has. */
  sent: Map<Tile, number>;
}

interface Unsent {
  watched: Watched;
  tile: Tile;
}

/** Tells the page the fields' backgrounds, and the tiles that have changed. */
export class FieldFeed {
  readonly #watched: Watched[];
  #isFresh = true;

  constructor({ grids }: WorldState) {
    this.#watched = SHOWN_FIELDS.flatMap((field) => {
      const grid = grids.find(({ type }) => type.name === field);
      return grid ? [{ field, grid, sent: new Map() }] : [];
    });
  }

  take([xM, , zM]: Vec3): FieldChanges {
    const changes: FieldChanges = { isFresh: this.#isFresh, backgrounds: {}, tiles: [] };
    this.#isFresh = false;
    const unsent: Unsent[] = [];
    for (const watched of this.#watched) {
      const { field, grid, sent } = watched;
      changes.backgrounds[field] = grid.background;
      for (const tile of sent.keys()) {
        if (grid.tileAt(tile.x, tile.z) === tile) continue;
        sent.delete(tile);
        changes.tiles.push({ field, x: tile.x, z: tile.z, cellM: grid.type.document.cellM });
      }
      for (const tile of grid.sortedTiles()) {
        if (sent.get(tile) !== tile.version) unsent.push({ watched, tile });
      }
    }

    const distanceOf = ({ watched, tile }: Unsent): number => {
      const sideM = CELLS_PER_SIDE * watched.grid.type.document.cellM;
      return lengthOf([tile.x + 0.5 - xM / sideM, 0, tile.z + 0.5 - zM / sideM]);
    };
    if (unsent.length > MAX_TILES_IN_FRAME) unsent.sort((a, b) => distanceOf(a) - distanceOf(b));
    for (const { watched, tile } of unsent.slice(0, MAX_TILES_IN_FRAME)) {
      const { field, grid, sent } = watched;
      const { x, z, cells, version } = tile;
      sent.set(tile, version);
      changes.tiles.push({ field, x, z, cellM: grid.type.document.cellM, cells: cells.slice() });
    }
    return changes;
  }
}
