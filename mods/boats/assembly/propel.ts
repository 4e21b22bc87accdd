// The propeller, the rudder and the keel. The water's own lift and drag are another mod's business.
import { physics, Vec3 } from "modyard/sdk";
import { Boats, Wreck } from "./generated";

const ASTERN: f32 = 0.4;
/** Its own weight. Much more, so far under its middle, would turn it over backwards. */
const MOST_THRUST_NPKG: f32 = 9.81;
/** The wheel gives half as much rudder at this speed. */
const HALF_LOCK_MS: f32 = 6;
/** The share of their sideways speed that each takes from the boat, for each metre that it goes. */
const RUDDER_PER_M: f32 = 0.12;
const KEEL_PER_M: f32 = 0.4;
/** In one tick. Any more at the stern would overshoot. */
const MOST_BITE: f32 = 0.2;
/** The propeller and rudder, from the centre of mass, in boat lengths. Being low, they lift the bow and bank a turn. */
const STERN = new Vec3(0, -0.1, 0.45);

export function propel(boat: Boats, dt: f32): void {
  if (boat.massKg === 0) return;
  const ahead = boat.rotation.rotate(Vec3.FORWARD);
  const right = ahead.cross(Vec3.UP);
  const lengthM = Mathf.sqrt((12 * boat.inertiaY) / boat.massKg);
  const arm = boat.rotation.rotate(STERN.scale(lengthM));
  const throughWater = boat.velocity.subtract(boat.flow);
  const aheadMs = throughWater.dot(ahead);
  const wayM = abs(aheadMs) * dt;

  const throttle = boat.throttle < 0 ? ASTERN * boat.throttle : boat.throttle;
  const fullN = min(boat.thrustN, MOST_THRUST_NPKG * boat.massKg);
  const thrustNs = throttle * fullN * Wreck.of(boat.entity).power * dt;
  const rudderRad = (boat.wheel * boat.rudderRad) / (1 + abs(aheadMs) / HALF_LOCK_MS);
  const sternMs = throughWater.add(boat.angularVelocity.cross(arm)).dot(right);
  const biteKg = boat.massKg * min(RUDDER_PER_M * wayM, MOST_BITE);
  // The propeller's wash meets the rudder too, which turns a boat that has no way on.
  const sideNs = -biteKg * (sternMs + aheadMs * rudderRad) - thrustNs * Mathf.sin(rudderRad);
  const stern = boat.position.add(boat.rotation.rotate(boat.centreOfMass)).add(arm);
  const level = Vec3.UP.cross(right);
  physics.pushAt(
    boat.entity,
    level.scale(thrustNs * Mathf.cos(rudderRad)).addScaled(right, sideNs),
    stern,
  );

  const keelKg = boat.massKg * min(KEEL_PER_M * wayM, MOST_BITE);
  physics.push(boat.entity, right, -keelKg * throughWater.dot(right));
}
