import { Controls, Entity, present, ramp, ui, Vec3 } from "modyard/sdk";
import { Fill, Particles, Shown, Sounds, Wreck } from "./generated";

const KNOTS_PER_MS: f32 = 1.94384;
const DIAL_KNOTS: f32 = 30;
const WAKE_FROM_MS: f32 = 1.5;
const FULL_WAKE_MS: f32 = 10;

export function show(boats: Shown): void {
  while (boats.next()) {
    if (!boats.isManned) continue;
    const speedMs = abs(
      boats.velocity.subtract(boats.flow).dot(boats.rotation.rotate(Vec3.FORWARD)),
    );
    const power = Wreck.of(boats.entity).power;
    const effort = abs(boats.throttle) * power;
    if (power > 0) Sounds.engine.loop(boats.entity, 0.5 + 0.5 * effort, 0.7 + 1.1 * effort);
    if (boats.submerged > 0 && speedMs > WAKE_FROM_MS && boats.massKg > 0)
      throwSpray(boats, speedMs);
    const skipper = Controls.of(boats.entity).player;
    if (!skipper.isNone) showInstruments(boats, skipper, speedMs, power);
  }
}

function throwSpray(boat: Shown, speedMs: f32): void {
  const lengthM = Mathf.sqrt((12 * boat.inertiaY) / boat.massKg);
  const strength = ramp(speedMs, 0, FULL_WAKE_MS);
  const ahead = boat.rotation.rotate(Vec3.FORWARD);
  const keel = boat.position.addScaled(Vec3.UP, 0.04 * lengthM);
  present.follow(boat.entity);
  Particles.wake.stream(keel.addScaled(ahead, -0.55 * lengthM), Vec3.UP, strength, 0.1 * lengthM);
  for (let side: f32 = -1; side <= 1; side += 2) {
    const out = ahead.cross(Vec3.UP).scale(side);
    const shoulder = keel.addScaled(ahead, 0.25 * lengthM).addScaled(out, 0.18 * lengthM);
    Particles.wake.stream(shoulder, out.add(Vec3.UP).normalised(), 0.6 * strength, 0.1);
  }
}

function showInstruments(boat: Shown, skipper: Entity, speedMs: f32, power: f32): void {
  const knots = speedMs * KNOTS_PER_MS;
  const order = boat.throttle === 0 ? "stop" : boat.throttle > 0 ? "ahead" : "astern";
  ui.dial(skipper, `${Mathf.round(knots) as i32}`, `knots\n${order}`, knots / DIAL_KNOTS);
  if (power === 0) ui.text(skipper, "Engine dead");
  const fill = Fill.of(boat.entity).amount;
  if (fill > 0) ui.bar(skipper, "Flooding", fill);
}
