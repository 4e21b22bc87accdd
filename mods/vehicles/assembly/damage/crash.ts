// What a blow does to a vehicle, beyond the health that the kernel takes for it.
import { bodies, Entity, Signals, Vec3 } from "modyard/sdk";
import {
  Car,
  Contact,
  Damaged,
  Dynamics,
  Kerbed,
  Running,
  Transform,
  Vehicle,
  Wreck,
} from "../generated";
import { specOf } from "../specs/spec-cache";
import { Breaker } from "./breaking";
import { dent } from "./dents";
import { puncture, punctureNear, puncturePart } from "./punctures";

/** For each mod's vehicles. The kernel reports the hardest first. */
const BLOWS_PER_TICK: i32 = 4;
const DENTING_MS: f32 = 3;
/** These are changes of the whole vehicle's speed. */
const HOLING_MS: f32 = 13;
const PUNCTURING_MS: f32 = 7;
const TOPPLING_MS: f32 = 4;
const THROWING_MS: f32 = 7;
const UNBALANCED_S: f32 = 2;
/** A thrown rider goes up as well as on. */
const PITCHED_MS: f32 = 6;
/** The cosine within which a blow counts as head-on, or from straight behind. */
const SQUARE_ON: f32 = 0.7;

export function crash(contacts: Contact, harms: Damaged, signals: Signals, cars: Kerbed): void {
  if (contacts.length > 0) takeBlows(contacts);
  while (harms.next()) if (harms.part > 0) puncturePart(harms.entity, harms.part);
  while (signals.next()) puncture(signals.entity, signals.integer);
  while (cars.next()) {
    if (cars.kerbedWheel >= 0) puncture(cars.entity, cars.kerbedWheel);
    cars.kerbedWheel = -1;
  }
}

function takeBlows(contacts: Contact): void {
  const taken = new Map<string, i32>();
  const breaker = new Breaker();
  while (contacts.next()) {
    const vehicle = contacts.entity;
    if (contacts.speedMs < DENTING_MS || !Vehicle.isOn(vehicle) || !bodies.mayBreak(vehicle))
      continue;
    const owner = contacts.sender;
    const count = taken.has(owner) ? taken.get(owner) : 0;
    if (count === BLOWS_PER_TICK) continue;
    taken.set(owner, count + 1);
    takeBlow(vehicle, contacts, breaker);
  }
}

function takeBlow(vehicle: Entity, blow: Contact, breaker: Breaker): void {
  const loose = bodies.looseParts(vehicle);
  if (loose.includes(blow.part)) return;
  const frame = Transform.of(vehicle);
  const toLocal = frame.rotation.inverse();
  const point = toLocal.rotate(blow.position.subtract(frame.position));
  const way = toLocal.rotate(blow.normal);
  const severityMs = sqrt<f32>((2 * blow.energyJ) / max<f32>(Dynamics.of(vehicle).massKg, 1));

  dent(vehicle, blow.part, point, way, severityMs);
  breaker.strike(vehicle, loose, point, blow.energyJ);
  if (severityMs > PUNCTURING_MS) punctureNear(vehicle, point);
  if (severityMs > TOPPLING_MS && Running.isOn(vehicle)) topple(vehicle, blow, severityMs);
  if (severityMs < HOLING_MS || !Wreck.isOn(vehicle)) return;
  // A blow on the nose pushes it back, towards +z.
  if (way.z > SQUARE_ON) Wreck.of(vehicle).radiatorHoled = true;
  if (way.z < -SQUARE_ON) Wreck.of(vehicle).tankHoled = true;
}

/** A two-wheeler goes over. After a hard blow its riders carry on as it was going before. */
function topple(vehicle: Entity, blow: Contact, severityMs: f32): void {
  if (!specOf(vehicle, Car.of(vehicle).fingerprint).leans) return;
  Running.of(vehicle).unbalancedS = UNBALANCED_S;
  if (severityMs < THROWING_MS) return;
  const velocity = Dynamics.of(vehicle).velocity;
  const reboundMs = velocity.subtract(Dynamics.of(blow.other).velocity).dot(blow.normal);
  const before = velocity.addScaled(blow.normal, -blow.speedMs - reboundMs);
  bodies.throwRiders(vehicle, new Vec3(before.x, PITCHED_MS, before.z));
}
