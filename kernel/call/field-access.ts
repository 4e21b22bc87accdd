import {
  CELLS_PER_TILE,
  type FieldGrid,
  isTileInRange,
  type Tile,
  tileKey,
} from "../fields/field-grid.ts";
import { denied, invalid } from "../mod/fault.ts";
import type { Mod } from "../mod/mod.ts";
import { clamp } from "../space/clamp.ts";
import type { FieldType } from "../vocabulary/types.ts";
import { optsIn } from "./authority.ts";
import { firstInvalid, invalidValue } from "./bounds.ts";
import type { EntityAccess } from "./entity-access.ts";
import { Deferred, requireDeclared, requireLasting, type Scope } from "./scope.ts";

export interface Contribution {
  /** Something that the mod controls, near the point. */
  source: number;
  xM: number;
  zM: number;
  amount: number;
}

/**
 * A call's view of the fields. Running out of tiles is an answer, not a fault: a provider cannot
 * know how far other mods' contributions will make it spread.
 */
export class FieldAccess extends Deferred {
  readonly #entities: EntityAccess;
  readonly #newTiles = new Set<string>();
  /** What each mod has added to each cell this tick. */
  readonly #contributed = new Map<string, number>();
  /** The tiles without those of quarantined mods, filtered once a call. */
  readonly #shown = new Map<FieldType, Tile[]>();

  constructor(scope: Scope, entities: EntityAccess) {
    super(scope);
    this.#entities = entities;
  }

  beginTick(): void {
    if (this.#contributed.size > 0) this.#contributed.clear();
  }

  readable(field: FieldType): FieldGrid {
    requireDeclared(this.scope.system, "fieldsRead", field);
    return this.scope.state.gridOf(field);
  }

  tiles(field: FieldType): readonly Tile[] {
    const { hiddenMods } = this.scope;
    const tiles = this.readable(field).sortedTiles();
    if (hiddenMods.size === 0) return tiles;
    const shown = this.#shown.get(field) ?? tiles.filter(({ payer }) => !hiddenMods.has(payer.id));
    this.#shown.set(field, shown);
    this.scope.enlist(this);
    return shown;
  }

  setBackground(field: FieldType, value: number): void {
    const grid = this.#provided(field);
    const [background] = checkedCells(grid, Float32Array.of(value));
    this.defer(() => {
      grid.background = background;
    });
  }

  /** False when the tile is new and the mod has none to spare. */
  writeTile(field: FieldType, x: number, z: number, values: Float32Array): boolean {
    const grid = this.#provided(field);
    if (values.length !== CELLS_PER_TILE) {
      throw invalid(`a tile has ${CELLS_PER_TILE} cells, not ${values.length}.`);
    }
    const cells = checkedCells(grid, values.slice());
    if (!this.#reserveTile(grid, x, z)) return false;
    const payer = this.#payerFor(grid, x, z);
    this.defer(() => grid.edit(x, z, payer).set(cells));
    return true;
  }

  clearTile(field: FieldType, x: number, z: number): void {
    const grid = this.#provided(field);
    this.defer(() => grid.removeTile(x, z));
  }

  /** False when nothing will be added: no provider, no such source, or no tile to spare. */
  contribute(field: FieldType, contribution: Contribution): boolean {
    const { mod } = this.scope;
    const { xM, zM, amount } = contribution;
    const grid = this.#writable(field);
    const bounds = field.document.contributions;
    if (!bounds) throw denied(`"${field.name}" takes no contributions.`);
    if (!Number.isFinite(xM + zM + amount)) {
      throw invalid(`it cannot add ${amount} to "${field.name}" at (${xM}, ${zM}).`);
    }
    if (!this.#hasSourceNear(contribution, bounds.rangeM) || !field.provider) return false;
    const { tileX, tileZ, index } = grid.cellAt(xM, zM);
    if (!this.#reserveTile(grid, tileX, tileZ)) return false;

    const key = `${mod.id} ${field.handle} ${tileKey(tileX, tileZ)} ${index}`;
    const payer = this.#payerFor(grid, tileX, tileZ);
    this.defer(() => {
      const cells = grid.edit(tileX, tileZ, payer);
      const old = cells[index];
      const before = this.#contributed.get(key) ?? 0;
      const allowed = clamp(before + amount, -bounds.max, bounds.max);
      cells[index] = grid.clamp(old + (allowed - before));
      // Only what the cell took counts, or pushing a full cell up would buy a longer pull down.
      this.#contributed.set(key, before + (cells[index] - old));
    });
    return true;
  }

  override reset(): void {
    super.reset();
    this.#newTiles.clear();
    this.#shown.clear();
  }

  #writable(field: FieldType): FieldGrid {
    requireDeclared(this.scope.system, "fieldsWritten", field);
    requireLasting(this.scope.system, "change fields");
    this.scope.enlist(this);
    return this.scope.state.gridOf(field);
  }

  #provided(field: FieldType): FieldGrid {
    const grid = this.#writable(field);
    if (field.provider === this.scope.mod) return grid;
    throw denied(`only the provider of "${field.name}" may set it. Others may contribute.`);
  }

  /** An old tile keeps its payer even if this call has cleared it, since none was reserved. */
  #payerFor(grid: FieldGrid, x: number, z: number): Mod {
    return grid.tileAt(x, z)?.payer ?? this.scope.mod;
  }

  #reserveTile(grid: FieldGrid, x: number, z: number): boolean {
    const { mod } = this.scope;
    const key = `${grid.type.handle} ${tileKey(x, z)}`;
    if (!isTileInRange(x, z)) return false;
    if (grid.tileAt(x, z) || this.#newTiles.has(key)) return true;
    if (mod.fieldTiles + this.#newTiles.size >= mod.limits.fieldTiles) return false;
    this.#newTiles.add(key);
    return true;
  }

  #hasSourceNear({ source, xM, zM }: Contribution, rangeM: number): boolean {
    const { mod, state } = this.scope;
    const holding = this.#entities.holdingOf(source);
    if (!holding) return false;
    if (holding.owner !== mod && !optsIn(holding.classType, mod)) {
      throw denied(
        `it may not contribute from entity ${source}, which belongs to ${holding.owner.id} and whose class has none of its components.`,
      );
    }
    const position = this.#entities.peek(source, state.vocabulary.position);
    const [sourceX, , sourceZ] = new Float32Array(position.slice().buffer);
    const east = xM - sourceX;
    const south = zM - sourceZ;
    if (east * east + south * south <= rangeM * rangeM) return true;
    throw denied(`it may contribute only within ${rangeM} m of entity ${source}.`);
  }
}

function checkedCells(grid: FieldGrid, cells: Float32Array): Float32Array {
  const index = firstInvalid(grid.layout, cells, cells.length, 0);
  if (index >= 0) throw invalidValue(`"${grid.type.name}"`, grid.layout, cells, index);
  return cells;
}
