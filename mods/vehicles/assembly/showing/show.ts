// What changes from tick to tick on a vehicle that is running.
import { Audience, Controls, ramp, Vec3 } from "modyard/sdk";
import { Dented, Particles, Shown, Sounds, Transform } from "../generated";
import { specOf } from "../specs/spec-cache";
import { showDashboard } from "./dashboard";
import { shineLamps } from "./lamps";
import { showSkid, soundEngine } from "./noise";
import { poseWheels, WHEELS_SEEN_M } from "./wheel-poses";

export function show(cars: Shown, dents: Dented): void {
  while (dents.next()) crunch(dents);
  if (cars.length === 0) return;
  const audience = new Audience();
  while (cars.next()) {
    const controls = Controls.of(cars.entity);
    if (controls.player.isNone && !audience.isWithin(WHEELS_SEEN_M, cars.position)) continue;
    const spec = specOf(cars.entity, cars.fingerprint);
    poseWheels(cars.entity, spec, cars.lostWheels, cars.steerRad, cars.dropsM, cars.turnsRad);
    showSkid(cars, spec);

    if (controls.player.isNone) continue;
    soundEngine(cars, spec);
    shineLamps(cars, spec);
    showDashboard(cars, spec, controls.player);
  }
}

function crunch(dent: Dented): void {
  const frame = Transform.of(dent.entity);
  const point = frame.position.add(frame.rotation.rotate(dent.point));
  Sounds.crash.play(point, 0.3 + 0.7 * ramp(dent.depthM, 0, 0.2));
  Particles.sparks.burst(point, Vec3.UP);
}
