import { CELLS_PER_TILE, type FieldGrid, isTileInRange } from "../../fields/field-grid.ts";
import { namespaceOf } from "../../formats/names.ts";
import { between, lanes, listOf, optional, record, refined, whole } from "../../formats/shapes.ts";
import type { Opening } from "../opening/opening.ts";
import type { Piece } from "../piece.ts";
import { name } from "../value-shapes.ts";
import { providerOf } from "./component-rows.ts";

interface SavedTile {
  x: number;
  z: number;
  payer: string;
  cells: Float32Array;
}

interface FieldRow {
  field: string;
  /** For a `core` name, the mod that provided it. */
  provider?: string;
  cellM: number;
  /** Left out if it is the field's default. */
  background?: number;
  tiles: SavedTile[];
}

const coordinate = whole(-Number.MAX_SAFE_INTEGER);

const savedTile = refined(
  record<SavedTile>({
    x: coordinate,
    z: coordinate,
    payer: name,
    cells: lanes<Float32Array>(Float32Array, CELLS_PER_TILE),
  }),
  ({ x, z, cells }) => isTileInRange(x, z) && cells.every(Number.isFinite),
  "a tile inside the world whose cells are finite",
);

function rowOf(grid: FieldGrid): FieldRow {
  const { type, background, initial } = grid;
  return {
    field: type.name,
    ...providerOf(type),
    cellM: type.document.cellM,
    ...(!Object.is(background, initial) && { background }),
    tiles: grid.sortedTiles().map(({ x, z, payer, cells }) => ({ x, z, payer: payer.id, cells })),
  };
}

function restoreTiles(opening: Opening, grid: FieldGrid, row: FieldRow): void {
  const isSameSize = row.cellM === grid.type.document.cellM;
  const left = new Map<string, SavedTile[]>();
  for (const tile of row.tiles) {
    const { x, z, cells } = tile;
    const payer = opening.state.mods.find(tile.payer);
    if (isSameSize && payer && payer.fieldTiles < payer.limits.fieldTiles && !grid.tileAt(x, z)) {
      grid.edit(x, z, payer).set(cells.map((value) => grid.clamp(value)));
      continue;
    }
    if (!left.has(tile.payer)) left.set(tile.payer, []);
    left.get(tile.payer)?.push(tile);
  }
  const { background: _, ...rest } = row;
  for (const [payer, tiles] of left) opening.setAside({ ...rest, tiles }, [payer]);
  if (isSameSize || opening.isWaking) return;
  const text = `${row.field} has cells of another size.`;
  opening.findings.note(namespaceOf(row.field), "cells-resized", text);
}

export const fields: Piece<FieldRow> = {
  name: "fields",
  noun: ["field tile", "field tiles"],
  sizeOf: ({ tiles }) => tiles.length,
  shape: record<FieldRow>({
    field: name,
    provider: optional(name),
    cellM: between(0, Number.MAX_VALUE),
    background: optional(between(-Number.MAX_VALUE, Number.MAX_VALUE)),
    tiles: listOf(savedTile),
  }),
  save: ({ grids }) =>
    grids
      .map(rowOf)
      .filter(({ background, tiles }) => background !== undefined || tiles.length > 0),
  restore(row, opening) {
    const { state } = opening;
    const type = state.vocabulary.fields.find(row.field);
    // With no provider a field reads as its default. Another provider inherits the values.
    if (!type || (row.provider !== undefined && !type.provider)) {
      return opening.setAside(row, [row.provider ?? namespaceOf(row.field)]);
    }
    const grid = state.gridOf(type);
    if (row.background !== undefined && grid.background === grid.initial) {
      grid.background = grid.clamp(row.background);
    }
    restoreTiles(opening, grid, row);
  },
};
