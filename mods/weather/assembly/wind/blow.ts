import { physics } from "modyard/sdk";
import { Caught } from "../generated";
import { dragOn, windAt } from "./drag";
import { openWind } from "./raise-wind";

export function blow(sails: Caught, dt: f32): void {
  if (sails.length === 0) return;
  const wind = openWind();
  const pushes = physics.pushes(sails.length);
  while (sails.next()) {
    const centre = sails.position.add(sails.rotation.rotate(sails.centre));
    const felt = windAt(centre.y, wind, sails.exposure).subtract(sails.velocity);
    // Drag can bring a light thing up to the wind's speed in a tick, but never past it.
    const impulse = dragOn(sails.dragAreaM2, felt)
      .scale(dt)
      .limit(sails.massKg * felt.length);
    pushes.add(sails.entity, impulse, centre, sails.part);
  }
  pushes.apply();
}
