import { bodies, Controls, Entity, present, Quat, ui } from "modyard/sdk";
import { Shown, Sounds } from "./generated";
import { RotorSpec, specOf } from "./rotor-spec";

const MPH_PER_MS: f32 = 2.23694;

export function show(craft: Shown): void {
  while (craft.next()) {
    if (craft.spin === 0) continue;
    const spec = specOf(craft.entity, craft.massKg);
    turnBlades(craft, spec);
    Sounds.rotor.loop(craft.entity, craft.spin * (0.6 + 0.4 * craft.load), 0.3 + 0.7 * craft.spin);
    const pilot = Controls.of(craft.entity).player;
    if (!pilot.isNone) showInstruments(craft, spec, pilot);
  }
}

function turnBlades(craft: Shown, spec: RotorSpec): void {
  const loose = bodies.looseParts(craft.entity);
  for (let index = 0; index < spec.blades.length; index++) {
    const blade = spec.blades[index];
    if (loose.includes(blade.part)) continue;
    const turn = Quat.around(blade.axis, craft.bladeRad);
    present.posePart(craft.entity, blade.name, blade.hub.subtract(turn.rotate(blade.hub)), turn);
  }
}

function showInstruments(craft: Shown, spec: RotorSpec, pilot: Entity): void {
  const speedMs = Mathf.hypot(craft.velocityX, craft.velocityZ);
  const label = `mph\n${Mathf.round(craft.positionY) as i32} m up`;
  ui.dial(pilot, `${Mathf.round(speedMs * MPH_PER_MS) as i32}`, label, speedMs / spec.topMs);
  ui.bar(pilot, "Rotor", craft.spin);
}
