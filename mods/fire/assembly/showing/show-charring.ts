import { Audience, damage, lastRowOfOwner, present, Quota, ramp, Vec3 } from "modyard/sdk";
import { Charrable } from "../generated";

const SEEN_M: f32 = 150;
const SHOWN_PER_OWNER: i32 = 64;
/** The shares of fuel left at which it starts to darken, and is as black as it gets. */
const SINGED: f32 = 0.99;
const BLACKENED: f32 = 0.8;
const CLEAN = new Vec3(1, 1, 1);
const SOOT = new Vec3(0.04, 0.035, 0.03);

/** A machine's paint is left to the provider of `wreck`. */
export function showCharring(things: Charrable): void {
  const audience = new Audience();
  const quota = new Quota(SHOWN_PER_OWNER);
  for (let row = 0; row < things.length; row++) {
    const thing = things.at(row);
    if (thing.fuelLeft > SINGED || !audience.isWithin(SEEN_M, thing.position)) continue;
    if (!quota.take(thing.entity)) row = lastRowOfOwner(things, row);
    else if (damage.mayDeal(thing.entity)) {
      present.paint(thing.entity, CLEAN.lerp(SOOT, ramp(thing.fuelLeft, SINGED, BLACKENED)));
    }
  }
}
