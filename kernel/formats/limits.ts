/** In bytes, wherever a limit or a message says MB. */
export const MB = 1024 * 1024;

/** What one mod may use. Each is `min(request, ceiling)`, and a world may raise a mod's ceiling. */
export interface ModLimits {
  /** Shared by all the mod's systems. */
  fuelPerTick: number;
  fuelToStart: number;
  /** Fuel a tick that the mod's entities may cost the providers of their components. */
  carrierFuel: number;
  memMB: number;
  /** Live entities that the mod's code has spawned. */
  spawnMax: number;
  storageKB: number;
  ioPerTick: number;
  eventsPerTick: number;
  /** Field tiles that the mod has caused to exist. */
  fieldTiles: number;
  /** Live components that the mod has added to entities whose class lacks them. */
  attachments: number;
  /** Overlay entries. */
  placements: number;
}

export const DEFAULT_CEILINGS: Readonly<ModLimits> = {
  fuelPerTick: 5_000_000,
  fuelToStart: 50_000_000,
  carrierFuel: 5_000_000,
  memMB: 64,
  spawnMax: 256,
  storageKB: 1024,
  ioPerTick: 256,
  eventsPerTick: 256,
  fieldTiles: 4096,
  attachments: 16_384,
  placements: 20_000,
};

/** How far a world may raise a ceiling. Sums and multiples of one must stay whole numbers. */
export const MAX_CEILING = 1e12;

/** The most that all of a world's mods may spend in a tick, unless the world raises it. */
export const DEFAULT_TOTAL_FUEL_PER_TICK = 100_000_000;

/** A Chromium page holds about 124 WebAssembly memories, and physics and the float scanner need some. */
export const MAX_WASM_INSTANCES = 120;

/** Calling a system and holding a column cost the host something, however little the mod does. */
export const MAX_SYSTEMS_PER_MOD = 64;
export const MAX_COMPONENT_FIELDS_PER_MOD = 1024;

/** The bytes of one component row or one event. */
export const MAX_RECORD_BYTES = 1024;

/** Of a mission as JSON without spaces. Each run copies its layer into the world, and into saves. */
export const MAX_MISSION_KB = 256;

/** A mod's `modify`, `remove` and `building` entries for one target. Undoing one merges the rest. */
export const MAX_CHANGES_PER_TARGET = 64;

/** Of all a world's placements' keyvalues and connections: half of what a save's section holds. */
export const MAX_SAVED_WIRING_BYTES = 16 * MB;
