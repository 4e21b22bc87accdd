// What one mod may ask of a player's graphics card. The base's scenery has limits of its own.

export interface ModelLimits {
  /** Counting a mesh again each time that a node or an instance repeats it. */
  triangles: number;
  /** Likewise, of glTF primitives. */
  pieces: number;
  materials: number;
  /** From the origin to the farthest vertex. */
  reachM: number;
}

export const CLASS_MODEL: ModelLimits = {
  triangles: 250_000,
  pieces: 4096,
  materials: 64,
  reachM: 200,
};

export const SCENERY_MODEL: ModelLimits = {
  triangles: 6_000_000,
  pieces: 200_000,
  materials: 256,
  reachM: 150_000,
};

export const WEAR = {
  /** For one level of detail of one item. */
  triangles: 3000,
  vertices: 2000,
  materials: 8,
  /** From the mannequin's middle, and from the ground. */
  sideM: 0.9,
  topM: 2.3,
  /** For all of one wearer's accessories. */
  accessoryVertices: 4000,
  /** For everyone in sight. */
  calls: 16,
};

export const MAX_IMAGE_SIDE = 4096;

/** For a mod's assets together, as they are held in memory. */
export const MOD_PIXELS = 64 * 1024 * 1024;
export const MOD_MODEL_NUMBERS = 64_000_000;
export const MOD_VERTICES = 6_000_000;
export const MOD_VARIANTS = 4096;

/** For a mod's things in one frame. The nearest are drawn. */
export const MOD_FRAME = { triangles: 1_500_000, instances: 20_000, batches: 160 };

/** On one thing. */
export const MAX_DENTS = 16;

/** For welding, denting and liveries, which remake a mod's meshes while the world runs. */
export const REWORK = {
  /** A level of detail with more is drawn as it was made. */
  modelTriangles: 40_000,
  /** Added to one thing to give its dents a shape. */
  splits: 4000,
  trianglesAtOnce: 60_000,
  trianglesPerFrame: 500,
  heldTriangles: 800_000,
};

export const MAX_LIGHT_RANGE_M = 100;

/** The brightest that a material may glow, where the sky is about 1. */
export const MAX_GLOW = 8;
