// What a blow does to a vehicle, beyond the health that the kernel takes for it.
import { bodies, catalogue, Entity, Signals, Vec3 } from "modyard/sdk";
import { Contact, Damaged, Dynamics, Running, Transform, Vehicle, Wreck } from "../generated";
import { Part, partsOf } from "../specs/parts";
import { dent } from "./dents";
import { puncture, punctureNear, puncturePart } from "./punctures";

/** For each mod's vehicles. The kernel reports the hardest first. */
const BLOWS_PER_TICK: i32 = 4;
const DENTING_MS: f32 = 3;
/** A blow's force is its energy spent over this much crumpling. */
const CRUMPLE_M: f32 = 0.5;
/** A joint feels less of a blow with distance, and none from this far. */
const REACH_M: f32 = 2;
/** These are changes of the whole vehicle's speed. */
const HOLING_MS: f32 = 13;
const PUNCTURING_MS: f32 = 7;
const UNSEATING_MS: f32 = 4;
const UNBALANCED_S: f32 = 2;
/** The cosine within which a blow counts as head-on, or from straight behind. */
const SQUARE_ON: f32 = 0.7;

export function crash(contacts: Contact, harms: Damaged, signals: Signals): void {
  if (contacts.length > 0) takeBlows(contacts);
  while (harms.next()) if (harms.part > 0) puncturePart(harms.entity, harms.part);
  while (signals.next()) puncture(signals.entity, signals.integer);
}

function takeBlows(contacts: Contact): void {
  const taken = new Map<string, i32>();
  while (contacts.next()) {
    const vehicle = contacts.entity;
    if (contacts.speedMs < DENTING_MS || !Vehicle.isOn(vehicle) || !bodies.mayBreak(vehicle))
      continue;
    const owner = contacts.sender;
    const count = taken.has(owner) ? taken.get(owner) : 0;
    if (count === BLOWS_PER_TICK) continue;
    taken.set(owner, count + 1);
    takeBlow(vehicle, contacts);
  }
}

function takeBlow(vehicle: Entity, blow: Contact): void {
  const loose = bodies.looseParts(vehicle);
  if (loose.includes(blow.part)) return;
  const frame = Transform.of(vehicle);
  const toLocal = frame.rotation.inverse();
  const point = toLocal.rotate(blow.position.subtract(frame.position));
  const way = toLocal.rotate(blow.normal);
  const severityMs = sqrt<f32>((2 * blow.energyJ) / max<f32>(Dynamics.of(vehicle).massKg, 1));

  dent(vehicle, blow.part, point, way, severityMs);
  const weakest = mostStrained(
    partsOf(catalogue.classOf(vehicle)),
    loose,
    point,
    blow.energyJ / CRUMPLE_M,
  );
  if (weakest) bodies.breakOff(vehicle, weakest.index);
  if (severityMs > PUNCTURING_MS) punctureNear(vehicle, point);
  if (severityMs > UNSEATING_MS && Running.isOn(vehicle))
    Running.of(vehicle).unbalancedS = UNBALANCED_S;
  // A blow on the nose pushes it back, towards +z.
  if (severityMs > HOLING_MS && way.z > SQUARE_ON) Wreck.of(vehicle).radiatorHoled = true;
  if (severityMs > HOLING_MS && way.z < -SQUARE_ON) Wreck.of(vehicle).tankHoled = true;
}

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
