import type { Dice } from "../dice.ts";

export type Noise = (x: number, y: number) => number;

function smooth(share: number): number {
  return share * share * (3 - 2 * share);
}

/** Smooth noise from -1 to 1 that repeats with a period of 1, with so many bumps each way. */
export function noise(dice: Dice, columns: number, rows = columns): Noise {
  const values = Float32Array.from({ length: columns * rows }, () => dice.between(-1, 1));
  const along = (row: number, column: number, share: number): number => {
    const start = (row % rows) * columns;
    const left = values[start + (column % columns)];
    return left + (values[start + ((column + 1) % columns)] - left) * share;
  };
  return (x, y) => {
    const across = (x - Math.floor(x)) * columns;
    const down = (y - Math.floor(y)) * rows;
    const column = Math.floor(across);
    const row = Math.floor(down);
    const share = smooth(across - column);
    const upper = along(row, column, share);
    return upper + (along(row + 1, column, share) - upper) * smooth(down - row);
  };
}

/** A brightness near 1. Each octave is [bumps each way, strength]. */
export function mottle(dice: Dice, ...octaves: [number, number][]): Noise {
  const layers = octaves.map(([bumps, strength]) => ({ at: noise(dice, bumps), strength }));
  return (x, y) => layers.reduce((sum, { at, strength }) => sum + at(x, y) * strength, 1);
}
