// How often each kind of item is sent, by its distance from the player, and how far it is sent at all.

/** Nearest first. Past the last band, the item is not sent. */
export type Cadence = readonly { withinM: number; everyTicks: number }[];

const ANYWHERE = Number.POSITIVE_INFINITY;

function cadence(...bands: [withinM: number, hz: number][]): Cadence {
  return bands.map(([withinM, hz]) => ({ withinM, everyTicks: 60 / hz }));
}

export const BODY = cadence([50, 30], [200, 20], [ANYWHERE, 5]);
export const WALKER = cadence([50, 30], [120, 20], [ANYWHERE, 5]);
/** They move with their seat, so only their gaze and their speed change. */
export const RIDER = cadence([3, 30], [25, 10], [ANYWHERE, 1]);
export const PROMPT = cadence([ANYWHERE, 30]);

export const PART_POSE = cadence([25, 30], [60, 10], [250, 2]);
export const FINISH = cadence([60, 15], [ANYWHERE, 2]);
export const GLEAM = cadence([40, 30], [120, 10], [500, 3]);
/** Lightning is drawn with lines, and a beacon shows over roofs. */
export const LANDMARK = cadence([40, 30], [200, 10], [ANYWHERE, 5]);

/** Components are for prediction, so only what a player sits in or touches is urgent. */
export const COMPONENT_RANGE_M = 24;
export const COMPONENT = cadence([6, 10], [COMPONENT_RANGE_M, 2]);

export function loopWithin(rangeM: number): Cadence {
  return cadence([Math.min(25, rangeM), 15], [rangeM, 5]);
}

export function onceWithin(rangeM: number): Cadence {
  return cadence([rangeM, 30]);
}

export function tileWithin(rangeM: number): Cadence {
  return cadence([Math.min(16, rangeM), 3], [rangeM, 0.5]);
}
