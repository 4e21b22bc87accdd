// The work that every contender in entities.bench.ts does: position += velocity × dt.

export const ENTITIES = 10_000;
export const LANES = 3 * ENTITIES;
export const DT = Math.fround(1 / 60);

/** Powers of two, so that their products with DT are exact, and 32- and 64-bit arithmetic agree. */
const SPEEDS = [-4, -1, -0.25, 0.5, 1, 2, 8];

export function velocityOf(entity: number): number[] {
  return [SPEEDS[entity % 7], SPEEDS[entity % 5], SPEEDS[entity % 3]];
}

/** The host's copy of the entities, in one buffer that a peer can take whole: positions, velocities, dt. */
export function newMovers() {
  const floats = new Float32Array(2 * LANES + 1);
  const positions = floats.subarray(0, LANES);
  const velocities = floats.subarray(LANES, 2 * LANES);
  for (let entity = 0; entity < ENTITIES; entity++) velocities.set(velocityOf(entity), 3 * entity);
  floats[2 * LANES] = DT;
  return { bytes: new Uint8Array(floats.buffer), positions, velocities };
}

export interface Mover {
  tick(): unknown;
  /** The host's, after the ticks so far. */
  positions(): Float32Array;
}
