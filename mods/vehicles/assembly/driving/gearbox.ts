import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { REVERSE } from "../specs/drivetrain-spec";
import { Driver } from "./driver";

/** Where an automatic changes up, as shares of the way from idle to the redline. */
const GENTLE_SHIFT: f32 = 0.45;
const FULL_SHIFT: f32 = 0.93;
/** It changes down only if it would not soon change up again. */
const DOWNSHIFT_MARGIN: f32 = 0.8;

/** It goes by the road's speed and not the engine's, so that wheelspin does not change gear. */
function automaticShift(car: Cars, spec: CarSpec, wheelRads: f32): i32 {
  const engine = spec.engine;
  const share = GENTLE_SHIFT + (FULL_SHIFT - GENTLE_SHIFT) * max(car.throttle, car.brake);
  const topRads = min(engine.redlineRads, engine.limiterRads);
  const shiftRads = engine.idleRads + share * (topRads - engine.idleRads);
  if (wheelRads * spec.gearbox.ratioOf(car.gear) > shiftRads) return 1;
  const lowerRads = wheelRads * spec.gearbox.ratioOf(max(car.gear - 1, 1));
  return lowerRads < DOWNSHIFT_MARGIN * shiftRads ? -1 : 0;
}

export function changeGear(
  car: Cars,
  spec: CarSpec,
  driver: Driver,
  wheelRads: f32,
  dt: f32,
): void {
  const gearbox = spec.gearbox;
  car.shiftingS = max<f32>(car.shiftingS - dt, 0);
  if (car.gear === REVERSE || (gearbox.isAutomatic && car.shiftingS > 0)) return;
  const shift = gearbox.isAutomatic ? automaticShift(car, spec, wheelRads) : driver.shift;
  const gear = min(max(car.gear + shift, 1), gearbox.topGear);
  if (gear === car.gear) return;
  car.gear = gear;
  car.shiftingS = gearbox.shiftS;
}
