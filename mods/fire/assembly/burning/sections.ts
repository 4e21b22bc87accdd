// Where a thing's sections are. Each takes a row of any query with `transform` and `fire:blaze`.
import { Vec3 } from "modyard/sdk";

/** Half way up. A section's number need not be whole. */
export function placeOf<Row>(thing: Row, section: f32): Vec3 {
  const local = thing.first.addScaled(thing.stride, section).addScaled(Vec3.UP, thing.heightM / 2);
  return thing.position.add(thing.rotation.rotate(local));
}

export function middleOf<Row>(thing: Row): Vec3 {
  return placeOf(thing, ((thing.sections - 1) as f32) / 2);
}

/** How far a section's flames reach from its middle, over the ground. */
export function reachOf<Row>(thing: Row): f32 {
  return max<f32>(thing.widthM, thing.stride.length) / 2;
}
