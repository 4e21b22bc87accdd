import type { Dice } from "../dice.ts";

export type Noise = (x: number, y: number) => number;

function smooth(share: number): number {
  return share * share * (3 - 2 * share);
}

/** Smooth noise from -1 to 1 that repeats with a period of 1, with so many bumps each way. */
export function noise(dice: Dice, columns: number, rows = columns): Noise {
  const values = Float32Array.from({ length: columns * rows }, () => dice.between(-1, 1));
  return (x, y) => {
    const [across, down] = [(x - Math.floor(x)) * columns, (y - Math.floor(y)) * rows];
    const [column, row] = [Math.floor(across), Math.floor(down)];
    const share = smooth(across - column);
    const along = (index: number): number => {
      const start = (index % rows) * columns;
      const left = values[start + (column % columns)];
      return left + (values[start + ((column + 1) % columns)] - left) * share;
    };
    const upper = along(row);
    return upper + (along(row + 1) - upper) * smooth(down - row);
  };
}

/** A brightness near 1. Each octave is [bumps each way, strength]. */
export function mottle(dice: Dice, ...octaves: [number, number][]): Noise {
  const layers = octaves.map(([bumps, strength]) => ({ at: noise(dice, bumps), strength }));
  return (x, y) => layers.reduce((sum, { at, strength }) => sum + at(x, y) * strength, 1);
}
