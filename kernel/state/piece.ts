import type { Shape } from "../formats/shapes.ts";
import type { Opening } from "./opening/opening.ts";
import type { WorldState } from "./world-state.ts";

export type Noun = readonly [one: string, many: string];

/**
 * One kind of state, as rows of plain data that name things by their string ids. Snapshots, saves,
 * keyframes and dormant data are all made of these rows. To add a kind, list a piece in `PIECES`.
 */
export interface Piece<Row = unknown> {
  /** Its section in a save, for ever. */
  readonly name: string;
  /** A field that is added later must be `optional` or `orElse`, or else needs a migration. */
  readonly shape: Shape<Row>;
  /**
   * Equal states give equal rows. They may share objects with the world. A frozen list promises that
   * nothing in it will ever change, and is encoded only once.
   */
  save(state: WorldState): Row[];
  /** Puts a row into the world or, if the world has no place for it, sets it aside. */
  restore(row: Row, opening: Opening): void;
  /** After its last row, even if it had none. */
  finish?(opening: Opening): void;
  /** What a report calls its dormant rows, and how many things one holds. */
  readonly noun?: Noun;
  sizeOf?(row: Row): number;
}

/** A row that the world has no place for. It is carried from save to save until it has. */
export interface DormantRow<Row = unknown> {
  piece: string;
  /** The mods that it waits for, or whose leftover it is. Purging any of them discards it. */
  mods: string[];
  /** The tick at which it was last part of the world. */
  sinceTick: number;
  row: Row;
}
