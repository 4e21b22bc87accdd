// A world between two ticks, as plain data. Saves and keyframes are this, encoded.
import { MAX_ENTITY, WORLD_ENTITY } from "../entities/entity-store.ts";
import {
  listOf,
  must,
  optional,
  record,
  type Shape,
  text,
  under,
  whole,
} from "../formats/shapes.ts";
import { Opening } from "./opening/opening.ts";
import type { DormantRow, Piece } from "./piece.ts";
import { EXACT_PIECES } from "./pieces/exact.ts";
import { PIECES } from "./pieces/index.ts";
import { MAX_CHANGE_NUMBER } from "./pieces/layers.ts";
import { MAX_TICK, name, tick } from "./value-shapes.ts";
import type { WorldState } from "./world-state.ts";

export interface WorldHeader {
  seed: string;
  tick: number;
  base?: string;
  nextEntity: number;
  /** How many changes have ever been added to the layers. */
  changesMade: number;
}

/** Each piece's rows, by its name. */
export type RowsByPiece = Record<string, unknown[]>;

export interface StateSnapshot {
  world: WorldHeader;
  portable: RowsByPiece;
  dormant: DormantRow[];
  /** Leave it out to restore under any other mods or engine. */
  exact?: RowsByPiece;
}

/** The host makes entities without asking whether there are ids left. */
const RESERVED_ENTITIES = 0x100_0000;

export const worldHeader = record<WorldHeader>({
  seed: text(1 << 20),
  tick: whole(0, MAX_TICK),
  base: optional(name),
  nextEntity: whole(WORLD_ENTITY + 1, MAX_ENTITY - RESERVED_ENTITIES),
  changesMade: whole(0, MAX_CHANGE_NUMBER),
});

const dormantFields = record<DormantRow>({
  piece: name,
  mods: listOf(name, 16),
  sinceTick: tick,
  row: (value) => value,
});

export function pieceNamed(wanted: string): Piece | undefined {
  return PIECES.find((piece) => piece.name === wanted);
}

export const dormantRow: Shape<DormantRow> = (value) => {
  const checked = dormantFields(value);
  const piece = pieceNamed(checked.piece);
  must(piece && checked.mods.length > 0, "a kind of row that this version of Modyard knows");
  return { ...checked, row: under("row", piece.shape, checked.row) };
};

function rowsOf(pieces: readonly Piece[], state: WorldState): RowsByPiece {
  return Object.fromEntries(pieces.map((piece) => [piece.name, piece.save(state)]));
}

/** Shares objects with the world, so it is valid only until that next changes. */
export function viewState(state: WorldState): Required<StateSnapshot> {
  const { layers } = state;
  return {
    world: {
      seed: state.seed,
      tick: state.tick,
      base: state.baseId,
      nextEntity: state.entities.nextId,
      changesMade: layers.changesMade,
    },
    portable: rowsOf(PIECES, state),
    dormant: state.dormant,
    exact: rowsOf(EXACT_PIECES, state),
  };
}

export function snapshotState(state: WorldState): StateSnapshot {
  return structuredClone(viewState(state));
}

function restoreRows(opening: Opening, piece: Piece, rows: unknown[] = []): void {
  // Checking a row also copies all that the world might change.
  const restoreRow = (row: unknown): void => opening.restore(piece, piece.shape(row));
  under(piece.name, listOf(restoreRow), rows);
}

function wake(opening: Opening, piece: Piece, dormant: readonly DormantRow[]): void {
  const own = [...dormant.entries()].filter(([, one]) => one.piece === piece.name);
  for (const [index, { row, sinceTick }] of own.sort(([, a], [, b]) => b.sinceTick - a.sinceTick)) {
    const wakeRow = (): void => opening.restore(piece, piece.shape(row), sinceTick);
    under("dormant", () => under(index, wakeRow, undefined), undefined);
  }
}

/**
 * `state` is unused so far, and is to be thrown away if this throws `ShapeError`. Its mods need not
 * be those that the snapshot was taken under, unless that has its `exact` rows.
 */
export function restoreState(state: WorldState, snapshot: StateSnapshot): Opening {
  const { world, portable, dormant, exact } = snapshot;
  const { entities, layers, core, vocabulary } = state;
  const opening = new Opening(state, exact !== undefined);
  state.tick = world.tick;
  entities.create(core, vocabulary.worldClass, "world");
  entities.nextId = world.nextEntity;
  layers.changesMade = world.changesMade;

  for (const piece of PIECES) {
    restoreRows(opening, piece, portable[piece.name]);
    if (!exact) wake(opening, piece, dormant);
    under(piece.name, () => piece.finish?.(opening), undefined);
  }
  for (const piece of exact ? EXACT_PIECES : []) {
    under("exact", () => restoreRows(opening, piece, exact?.[piece.name]), undefined);
    under("exact", () => piece.finish?.(opening), undefined);
  }
  state.dormant = exact ? dormant : opening.dormant;
  return opening;
}
