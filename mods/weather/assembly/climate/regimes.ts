// The kinds of hour that the weather is made of. The figures are estimates, and fit/fit.mjs reads
// them: run it again after changing the cloud or the rain.

export class Regime {
  name!: string;
  lowCloud!: f32;
  midCloud!: f32;
  highCloud!: f32;
  /** The mean, snow included. */
  fallMmH!: f32;
  /** The mean, 10 m up. */
  windMs!: f32;
  /** How far the dew point is below the day's mean temperature. */
  drynessC!: f32;
  /** Before anything that falls is counted. */
  visibilityM!: f32;
}

/** In the order of `outlook`'s kinds. */
// biome-ignore format: a table
export const REGIMES: Regime[] = [
  { name: "clear",    lowCloud: 0,   midCloud: 0,   highCloud: 0.1, fallMmH: 0,    windMs: 2.5, drynessC: 5,   visibilityM: 40_000 },
  { name: "fair",     lowCloud: 0.3, midCloud: 0.1, highCloud: 0.3, fallMmH: 0,    windMs: 4.5, drynessC: 4,   visibilityM: 30_000 },
  { name: "overcast", lowCloud: 0.9, midCloud: 0.5, highCloud: 0,   fallMmH: 0,    windMs: 4,   drynessC: 3,   visibilityM: 20_000 },
  { name: "drizzle",  lowCloud: 1,   midCloud: 0.5, highCloud: 0,   fallMmH: 0.25, windMs: 3.5, drynessC: 0.5, visibilityM: 4000 },
  { name: "rain",     lowCloud: 1,   midCloud: 1,   highCloud: 0.5, fallMmH: 1.4,  windMs: 6,   drynessC: 0.5, visibilityM: 12_000 },
  { name: "showers",  lowCloud: 0.6, midCloud: 0.3, highCloud: 0.2, fallMmH: 1.6,  windMs: 6.5, drynessC: 2,   visibilityM: 25_000 },
  { name: "thunder",  lowCloud: 1,   midCloud: 1,   highCloud: 1,   fallMmH: 12,   windMs: 8,   drynessC: 0.5, visibilityM: 12_000 },
  { name: "gale",     lowCloud: 0.8, midCloud: 0.6, highCloud: 0.5, fallMmH: 0,    windMs: 19,  drynessC: 3,   visibilityM: 15_000 },
  { name: "fog",      lowCloud: 1,   midCloud: 0,   highCloud: 0,   fallMmH: 0,    windMs: 0.8, drynessC: -5,  visibilityM: 150 },
  { name: "haar",     lowCloud: 0.9, midCloud: 0,   highCloud: 0,   fallMmH: 0,    windMs: 4,   drynessC: 3,   visibilityM: 25_000 },
];

/** How much colder it is inside the haar than inland of it. */
export const HAAR_CHILL_C: f32 = 4;

export function regimeNamed(name: string): i32 {
  for (let index = 0; index < REGIMES.length; index++) {
    if (REGIMES[index].name === name) return index;
  }
  return -1;
}

/** The layers overlap by chance, and high cloud hides little. */
export function cloudOf(regime: Regime): f32 {
  return 1 - (1 - regime.lowCloud) * (1 - regime.midCloud) * (1 - 0.3 * regime.highCloud);
}

/** Cloud keeps the day cool and the night warm. This multiplies the month's daily swing. */
export function swingUnder(cloud: f32): f32 {
  return 1.4 - 0.8 * cloud;
}
