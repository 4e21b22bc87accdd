import { Action, approach, bodies, Controls, physics, Vec3 } from "modyard/sdk";
import { steer } from "./attitude";
import { Aircraft, Wreck } from "./generated";
import { drag, lift } from "./lift";
import { MAIN_BLADE, RotorSpec, specOf, TAIL_BLADE } from "./rotor-spec";
import { WINDMILL_MS } from "./wake";

const CLIMB = Action.Jump;
const DESCEND = Action.Crouch;
const FULL_SPIN_RADS: f32 = 44;
/** A rotor takes this many times as long to stop as to start. */
const RUN_DOWN: f32 = 3;
const LANDED_M: f32 = 0.15;
const GROUND_SEEN_M: f32 = 20;
const EYE_M: f32 = 0.5;
/** With no pilot, or no engine. */
const GLIDE_MS: f32 = 3;
/** It sinks no faster than this at the ground, and this much faster for each metre above it. */
const TOUCHDOWN_MS: f32 = 1.2;
const FLARE_PER_S: f32 = 0.7;

export function fly(craft: Aircraft, dt: f32): void {
  while (craft.next()) {
    const spec = specOf(craft.entity, craft.massKg);
    const pilot = Controls.of(craft.entity);
    const loose = bodies.looseParts(craft.entity);
    const power: f32 = pilot.player.isNone ? 0 : Wreck.of(craft.entity).power;
    const hasRotor = !isLost(spec, MAIN_BLADE, loose);
    spool(craft, spec, hasRotor && (power > 0 || craft.velocityY < -WINDMILL_MS), dt);

    const heightM = heightOf(craft);
    const climbMs = power > 0 ? collective(pilot) * spec.climbMs * power : -GLIDE_MS;
    craft.load = 0;
    if (!hasRotor || (heightM < LANDED_M && climbMs <= 0)) continue;
    lift(craft, spec, max(climbMs, -TOUCHDOWN_MS - FLARE_PER_S * heightM), dt);
    if (heightM < LANDED_M) continue;
    drag(craft, spec, dt);
    steer(craft, spec, pilot, isLost(spec, TAIL_BLADE, loose), dt);
  }
}

function isLost(spec: RotorSpec, blade: i32, loose: i32[]): bool {
  return blade < spec.blades.length && loose.includes(spec.blades[blade].part);
}

function spool(craft: Aircraft, spec: RotorSpec, isDriven: bool, dt: f32): void {
  const step = dt / spec.spoolS;
  craft.spin = isDriven ? approach(craft.spin, 1, step) : approach(craft.spin, 0, step / RUN_DOWN);
  craft.bladeRad = (craft.bladeRad + craft.spin * FULL_SPIN_RADS * dt) % (2 * Mathf.PI);
}

/** Of its origin, which is under its skids. */
function heightOf(craft: Aircraft): f32 {
  const eye = craft.position.addScaled(Vec3.UP, EYE_M);
  const ground = physics.ray(eye, Vec3.DOWN, GROUND_SEEN_M, craft.entity);
  return ground.hit ? max<f32>(ground.distanceM - EYE_M, 0) : Infinity;
}

/** From -1 to 1. With neither key down it holds its height. */
function collective(pilot: Controls): f32 {
  return f32(pilot.isDown(CLIMB)) - f32(pilot.isDown(DESCEND));
}
