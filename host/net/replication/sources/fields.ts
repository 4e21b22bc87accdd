// Fields' backgrounds, which are exact, and their tiles, which are quantised.
import {
  CELLS_PER_SIDE,
  CELLS_PER_TILE,
  type FieldGrid,
  type Tile,
  tileKey,
} from "../../../../kernel/fields/field-grid.ts";
import { CORE_MOD } from "../../../../kernel/formats/names.ts";
import type { WorldState } from "../../../../kernel/state/world-state.ts";
import { isShown } from "../../../runtime/frames/shown-fields.ts";
import { guestsSystems } from "../../guests-systems.ts";
import { PROMPT, tileWithin } from "../cadences.ts";
import { type Item, NOT_HELD } from "../item.ts";
import { KeyedItems } from "../keyed-items.ts";
import type { Ledger } from "../ledger.ts";

/** The page draws a field this many cells out. Any other is only read, near the player. */
const SHOWN_CELLS = 72;
const READ_M = 48;
const STEPS = 1024;
const MAX_LANE = 2 ** 30;

interface Known {
  item: Item;
  tile?: Tile;
  version?: number;
}

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
const cellLanes = new Int32Array(CELLS_PER_TILE);

/** About a thousandth of a unit, unless the field's range is smaller, or too large for a lane. */
function stepOf({ layout: { min, max } }: FieldGrid): number {
  const fine = Math.min(1, max - min || 1) / STEPS;
  return Math.max(fine, Math.max(-min, max) / MAX_LANE);
}

function typeOf({ type }: FieldGrid): { handle: number; name: string; cellM: number } {
  return { handle: type.handle, name: type.name, cellM: type.document.cellM };
}

function writeTile(item: Item, grid: FieldGrid, { x, z, cells }: Tile): void {
  const step = stepOf(grid);
  for (let cell = 0; cell < CELLS_PER_TILE; cell++)
    cellLanes[cell] = Math.round(cells[cell] / step);
  if (item.version === NOT_HELD) item.set({ kind: "tile", ...typeOf(grid), x, z, step }, cellLanes);
  else item.setLanes(cellLanes);
}

export class FieldSource {
  readonly #grids: readonly FieldGrid[];
  readonly #ledger: Ledger;
  readonly #backgrounds: Item[];
  /** By field and place, so that a tile which its provider removes and makes again is a diff. */
  readonly #tiles: KeyedItems<number, Known>;

  constructor(state: WorldState, ledger: Ledger) {
    const read = new Set(guestsSystems(state).flatMap(({ fieldsRead }) => [...fieldsRead]));
    const grids = state.grids.filter(({ type }) => isShown(type.name) || read.has(type));
    this.#grids = grids;
    this.#ledger = ledger;
    this.#tiles = new KeyedItems(ledger);
    this.#backgrounds = grids.map((grid) => {
      // They light the whole picture, so they do not queue behind their provider's tiles.
      const share = ledger.shares.of("effects", grid.type.provider?.id ?? CORE_MOD);
      const item = ledger.add({ share, cadence: PROMPT });
      item.set({ kind: "field", ...typeOf(grid) }, [0]);
      return item;
    });
  }

  captureBackgrounds(): void {
    for (let index = 0; index < this.#grids.length; index++) {
      float[0] = this.#grids[index].background;
      this.#backgrounds[index].setLanes(floatBits);
    }
  }

  captureTiles(): void {
    for (const [index, grid] of this.#grids.entries()) {
      for (const tile of grid.sortedTiles()) {
        const key = tileKey(tile.x, tile.z) * this.#grids.length + index;
        const known =
          this.#tiles.keep(key) ?? this.#tiles.add(key, { item: this.#add(grid, tile) });
        if (known.tile === tile && known.version === tile.version) continue;
        known.tile = tile;
        known.version = tile.version;
        known.item.refresh = () => writeTile(known.item, grid, tile);
        known.item.unsettle();
      }
    }
    this.#tiles.sweep();
  }

  #add(grid: FieldGrid, { x, z, payer }: Tile): Item {
    const { name, cellM } = typeOf(grid);
    const sideM = CELLS_PER_SIDE * cellM;
    return this.#ledger.add({
      share: this.#ledger.shares.of("fields", payer.id),
      cadence: tileWithin(Math.max(READ_M, isShown(name) ? SHOWN_CELLS * cellM : 0)),
      place: { x: (x + 0.5) * sideM, z: (z + 0.5) * sideM, radiusM: sideM * Math.SQRT1_2 },
    });
  }
}
