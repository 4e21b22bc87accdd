// A vehicle is one body, so the physics puts no load on its joints. This does, for a blow.
import { bodies, catalogue, Entity, Vec3 } from "modyard/sdk";
import { Part, partsOf } from "../specs/parts";

/** A blow's force is its energy spent over this much crumpling. */
const CRUMPLE_M: f32 = 0.5;
/** A joint feels less of a blow with distance, and none from this far. */
const REACH_M: f32 = 2;
const PARTS_PER_BLOW: i32 = 3;
/** Each costs fuel for every part that its vehicle has. This is a tick's worth of those. */
const PARTS_REFITTED: i32 = 150;

/** The part whose joint is furthest past its `breakForce`, if any is. */
function mostStrained(parts: Part[], loose: i32[], point: Vec3, forceN: f32): Part | null {
  let found: Part | null = null;
  let worst: f32 = 1;
  for (let index = 1; index < parts.length; index++) {
    const part = parts[index];
    if (part.breakForceN === 0 || loose.includes(index)) continue;
    const nearness = max<f32>(1 - part.anchor.point.distanceTo(point) / REACH_M, 0);
    const strain = (forceN * nearness * nearness) / part.breakForceN;
    if (strain <= worst) continue;
    worst = strain;
    found = part;
  }
  return found;
}

/** Breaks parts off, for one tick. */
export class Breaker {
  private refitsLeft: i32 = PARTS_REFITTED;

  /** `point` is in the vehicle's frame. What comes off is added to `loose`. */
  strike(vehicle: Entity, loose: i32[], point: Vec3, energyJ: f32): void {
    const parts = partsOf(catalogue.classOf(vehicle));
    for (let count = 0; count < PARTS_PER_BLOW && parts.length <= this.refitsLeft; count++) {
      const part = mostStrained(parts, loose, point, energyJ / CRUMPLE_M);
      if (!part) return;
      bodies.breakOff(vehicle, part.index);
      loose.push(part.index);
      this.refitsLeft -= parts.length;
    }
  }
}
