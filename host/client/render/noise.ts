// Seeded noise, for clouds and for the grain of plain surfaces.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  RepeatWrapping,
} from "three";

import { ANISOTROPY } from "./assets/images.ts";

const SIDE = 256;

function addOctave(field: Float32Array, cells: number, weight: number): void {
  const angles = Array.from(
    { length: cells * cells },
    () => MathUtils.seededRandom() * 2 * Math.PI,
  );
  const [slopesX, slopesY] = [angles.map(Math.cos), angles.map(Math.sin)];
  const ease = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10);
  const slope = (column: number, row: number, x: number, y: number): number => {
    const cell = (row % cells) * cells + (column % cells);
    return slopesX[cell] * (x - column) + slopesY[cell] * (y - row);
  };
  for (let pixel = 0; pixel < field.length; pixel++) {
    const x = ((pixel % SIDE) * cells) / SIDE;
    const y = (Math.floor(pixel / SIDE) * cells) / SIDE;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const [across, down] = [ease(x - column), ease(y - row)];
    const top = slope(column, row, x, y) * (1 - across) + slope(column + 1, row, x, y) * across;
    const bottom =
      slope(column, row + 1, x, y) * (1 - across) + slope(column + 1, row + 1, x, y) * across;
    field[pixel] += weight * (top * (1 - down) + bottom * down);
  }
}

let pixels: Uint8Array | undefined;

function noisePixels(): Uint8Array {
  MathUtils.seededRandom(7);
  const field = new Float32Array(SIDE * SIDE);
  for (let cells = 4, weight = 0.55; cells < SIDE; cells *= 2, weight *= 0.55) {
    addOctave(field, cells, weight);
  }
  const greys = new Uint8ClampedArray(field.length * 4);
  for (const [pixel, value] of field.entries()) {
    greys.fill((0.5 + value) * 255, pixel * 4, pixel * 4 + 3);
    greys[pixel * 4 + 3] = 255;
  }
  return new Uint8Array(greys.buffer);
}

/** Grey fractal noise about a half, which tiles. */
export function noiseTexture(): DataTexture {
  pixels ??= noisePixels();
  const texture = new DataTexture(pixels, SIDE, SIDE);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}

/** The same choice for the same text, every time. */
export function pickBy<T>(text: string, choices: readonly T[]): T {
  let hash = 0;
  for (const letter of text) hash = (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003;
  return choices[hash % choices.length];
}
