// A dent is announced as an event, and kept in the `bodywork` component for as long as the vehicle lasts.
import { Entity, Floats, present, Vec3, world } from "modyard/sdk";
import { Bodywork, Dented } from "../generated";

const DEPTH_M_PER_MS: f32 = 0.018;
const SHALLOWEST_M: f32 = 0.02;
const DEEPEST_M: f32 = 0.35;
/** A blow this near to a dent deepens it. */
const SAME_DENT_M: f32 = 0.5;
const LEAST_RADIUS_M: f32 = 0.45;
const RADIUS_PER_DEPTH: f32 = 2.5;

function vectorAt(floats: Floats, slot: i32): Vec3 {
  return new Vec3(floats.get(3 * slot), floats.get(3 * slot + 1), floats.get(3 * slot + 2));
}

function setVector(floats: Floats, slot: i32, vector: Vec3): void {
  floats.set(3 * slot, vector.x);
  floats.set(3 * slot + 1, vector.y);
  floats.set(3 * slot + 2, vector.z);
}

/** A dent nearby, or else the shallowest, which an unused slot is. */
function slotFor(points: Floats, pushes: Floats, point: Vec3): i32 {
  let shallowest = 0;
  for (let slot = 0; slot < points.length / 3; slot++) {
    const depthM = vectorAt(pushes, slot).length;
    if (depthM > 0 && vectorAt(points, slot).distanceTo(point) < SAME_DENT_M) return slot;
    if (depthM < vectorAt(pushes, shallowest).length) shallowest = slot;
  }
  return shallowest;
}

/** The point and the way are in the vehicle's frame. */
export function dent(vehicle: Entity, part: i32, point: Vec3, way: Vec3, severityMs: f32): void {
  const depthM = min(severityMs * DEPTH_M_PER_MS, DEEPEST_M);
  if (depthM < SHALLOWEST_M) return;
  if (world.eventsLeft() > 0) Dented.raise(vehicle, part, point, way, depthM);

  const bodywork = Bodywork.addTo(vehicle);
  const points = bodywork.dentPoints;
  const pushes = bodywork.dentPushes;
  const slot = slotFor(points, pushes, point);
  const before = vectorAt(pushes, slot);
  if (vectorAt(points, slot).distanceTo(point) < SAME_DENT_M) {
    setVector(pushes, slot, before.addScaled(way, depthM).limit(DEEPEST_M));
  } else if (depthM > before.length) {
    setVector(points, slot, point);
    setVector(pushes, slot, way.scale(depthM));
  }
  bodywork.dentPoints = points;
  bodywork.dentPushes = pushes;
}

export function showDents(vehicle: Entity, points: Floats, pushes: Floats): void {
  for (let slot = 0; slot < points.length / 3; slot++) {
    const push = vectorAt(pushes, slot);
    const radiusM = LEAST_RADIUS_M + RADIUS_PER_DEPTH * push.length;
    if (push.length > 0) present.dent(vehicle, vectorAt(points, slot), push, radiusM);
  }
}
