/** No lower than `low`, and no higher than `high`. */
export function clamp(value: f32, low: f32, high: f32): f32 {
  return min(max(value, low), high);
}

/** Within `most` either side of zero. */
export function limit(value: f32, most: f32): f32 {
  return clamp(value, -most, most);
}

/** Moved towards `target` by at most `step`. */
export function approach(value: f32, target: f32, step: f32): f32 {
  return value + limit(target - value, step);
}

/** 0 at `from` and 1 at `to`, and no further either way. */
export function ramp(value: f32, from: f32, to: f32): f32 {
  return clamp((value - from) / (to - from), 0, 1);
}
