// The fields of `core` that the page draws, whichever mods provide them.

/** Each has `core`'s default, which stands until the first frame comes. */
export const FIELD_DEFAULTS = {
  sun_altitude: 0.9,
  sun_azimuth: Math.PI,
  moon_altitude: -0.9,
  moon_azimuth: 0,
  moon_phase: 0.5,
  star_angle: 0,
  pole_altitude: 0.96,
  ambient_light: 10_000,
  leaf_cover: 1,
  leaf_colour: 0,
  visibility: 20_000,
  cloud: 0.95,
  cloud_high: 0,
  rain: 0,
  snowfall: 0,
  lightning: 0,
  wind_east: 0,
  wind_south: 0,
  wet: 0,
  puddle: 0,
  snow_cover: 0,
  snow_depth: 0,
  ice: 0,
  mains: 1,
  water_rise: 0,
  wave_height: 0.1,
  flow_east: 0,
  flow_south: 0,
};

export type ShownField = keyof typeof FIELD_DEFAULTS;
export type FieldValues = Record<ShownField, number>;

export const SHOWN_FIELDS = Object.keys(FIELD_DEFAULTS) as ShownField[];

export function isShown(name: string): name is ShownField {
  return Object.hasOwn(FIELD_DEFAULTS, name);
}

export interface ShownTile {
  field: ShownField;
  x: number;
  z: number;
  cellM: number;
  /** Absent if the tile has gone. */
  cells?: Float32Array;
}

export interface FieldChanges {
  /** The tiles of earlier frames no longer count, as after a load or a seek. */
  isFresh: boolean;
  backgrounds: Partial<FieldValues>;
  tiles: ShownTile[];
}
