import { Orbits } from "../sky/orbits";
import { WAVES } from "./north-shields";
import { WOBBLES } from "./wave";

/** The tide at the river's mouth, above its mean level, as the sun and moon alone would make it. */
export function predictedM(timeS: f64): f64 {
  const orbits = new Orbits(timeS);
  for (let index = 0; index < WOBBLES.length; index++) WOBBLES[index].update(orbits);
  let heightM: f64 = 0;
  for (let index = 0; index < WAVES.length; index++) heightM += WAVES[index].heightM(orbits);
  return heightM;
}
