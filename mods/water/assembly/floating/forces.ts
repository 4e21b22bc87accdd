// Lift and drag as impulses. Each is solved for the end of the step, so that a beach ball is as steady as a barge.
import { physics, Vec3 } from "modyard/sdk";
import { Floaters } from "../generated";
import { GRAVITY_MS2 } from "../surface/water";
import { Hull } from "./hull";
import { Immersion, WATER_KG_M3 } from "./immersion";

/** Drag coefficients, over the cross-section that is under water. */
const BLUNT: f32 = 1;
const BOW: f32 = 0.3;
/** Drag is as if the thing went this much faster, so that it does come to a stop. */
const CREEP_MS: f32 = 0.2;
/** Bobbing and rocking make waves, which damp them by this share of critical. */
const DAMPING: f32 = 0.5;
/** How quickly the water stops a spin, and how much quicker for each rad/s. */
const SPIN_DRAG_PER_S: f32 = 0.5;
const SPIN_DRAG_PER_RAD: f32 = 0.3;
/** A push acts at once, and gravity over the step, so a body ends this share of a step's fall below its mean speed. */
const BOUNCE: f32 = 0.375;

/** Solves v × (1 + linear + quadratic × |v|) = speed. */
function damped(speed: f32, linear: f32, quadratic: f32): f32 {
  const base = linear + 1;
  return (2 * speed) / (base + Mathf.sqrt(base * base + 4 * quadratic * abs(speed)));
}

/** The `linear` of a spring, where `squared` is its stiffness over its inertia, times the step squared. */
function sprung(squared: f32): f32 {
  return squared + 2 * DAMPING * Mathf.sqrt(squared);
}

function dragged(speedMs: f32, perM: f32): f32 {
  return damped(speedMs, CREEP_MS * perM, perM);
}

export function heave(thing: Floaters, hull: Hull, size: Vec3, water: Immersion, dt: f32): void {
  const massKg = thing.massKg;
  const fallMs = GRAVITY_MS2 * dt;
  const before = thing.velocity.subtract(thing.current).addScaled(Vec3.UP, BOUNCE * fallMs);
  const lifted = before.addScaled(Vec3.UP, (water.liftN / massKg) * dt - fallMs);

  const drag = (WATER_KG_M3 * water.displacedM3 * dt) / (2 * massKg);
  const own = thing.rotation.inverse().rotate(lifted);
  const slowed = thing.rotation.rotate(
    new Vec3(
      dragged(own.x, (BLUNT * drag) / size.x),
      dragged(own.y, (BLUNT * drag) / size.y),
      dragged(own.z, ((hull.isBoat ? BOW : BLUNT) * drag) / size.z),
    ),
  );
  const risingMs = slowed.y / (1 + sprung((water.stiffnessNpm / massKg) * dt * dt));
  const after = new Vec3(slowed.x, risingMs + fallMs, slowed.z);
  physics.push(thing.entity, after.subtract(before), massKg);
}

export function rock(thing: Floaters, hull: Hull, water: Immersion, dt: f32): void {
  const spin = thing.rotation.inverse().rotate(thing.angularVelocity);
  const dragS = ((WATER_KG_M3 * water.displacedM3) / thing.massKg) * dt;
  const torque = water.torqueNm;
  const stiffness = water.stiffnessNmPerRad;
  const impulseNms = new Vec3(
    turn(spin.x, thing.inertiaX, torque.x, stiffness.x, dragS, dt),
    turn(spin.y, thing.inertiaY, torque.y, stiffness.y, dragS, dt),
    turn(spin.z, thing.inertiaZ, torque.z, stiffness.z, dragS, dt),
  );
  physics.twist(thing.entity, thing.rotation.rotate(impulseNms).scale(hull.twistShare));
}

/** The angular impulse about one axis. */
function turn(rads: f32, inertia: f32, torqueNm: f32, stiffness: f32, dragS: f32, dt: f32): f32 {
  const kgM2 = max<f32>(inertia, 1e-9);
  const linear = sprung((stiffness / kgM2) * dt * dt) + SPIN_DRAG_PER_S * dragS;
  return kgM2 * (damped(rads + (torqueNm / kgM2) * dt, linear, SPIN_DRAG_PER_RAD * dragS) - rads);
}
