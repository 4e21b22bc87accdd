// The engine, the clutch and the driven wheels, solved together in each substep.
import { clamp, limit, ramp } from "modyard/sdk";
import { Cars, Powered } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { EngineSpec, REVERSE } from "../specs/drivetrain-spec";
import { Axles } from "./axles";
import { Wheels } from "./wheels";

/** The clutch works itself. It is fully in by this share of the way from idle to the redline. */
const BITING_POINT: f32 = 0.4;
/** The governor eases off over this much speed. */
const GOVERNOR_BAND_MS: f32 = 0.3;
/** Reverse is governed too, since it is steered from the wrong end. */
const REVERSE_MS: f32 = 11;

/** What is left of its strength, after damage and the supply of electricity. */
function conditionOf(car: Cars, engine: EngineSpec): f32 {
  if (!engine.isElectric) return car.power;
  const supply = Powered.of(car.entity);
  return supply.on ? car.power * supply.level : 0;
}

/** Traction control closes the throttle as a driven wheel spins past its best slip. */
function tractionShare(wheels: Wheels, direction: f32): f32 {
  let worst: f32 = 0;
  for (let index = 0; index < wheels.count; index++) {
    const wheel = wheels.at(index);
    if (wheel.driveShare > 0) worst = max(worst, direction * wheel.slipAlong);
  }
  return clamp(1.8 - worst, 0, 1);
}

@unmanaged
export class Drivetrain {
  private readonly axles: Axles = new Axles();
  private ratio: f32 = 1;
  private throttle: f32 = 0;
  private fullTorqueNm: f32 = 0;
  private clutchNm: f32 = 0;

  /** Settles what holds for the whole tick. */
  begin(car: Cars, spec: CarSpec, wheels: Wheels, forwardMs: f32): void {
    this.axles.connect(spec, wheels);
    const assists = spec.assists;
    const boost: f32 = car.isBoosting ? assists.nitroForceMul : 1;
    let topMs = assists.governorMs * (car.isBoosting ? assists.nitroTopMul : 1);
    if (car.gear === REVERSE) topMs = min(topMs, REVERSE_MS);
    const isShifting = car.shiftingS > 0;
    const governed = ramp(abs(forwardMs), topMs, topMs - GOVERNOR_BAND_MS);
    car.engineRads = max(car.engineRads, spec.engine.idleRads);
    this.ratio = spec.gearbox.ratioOf(car.gear);
    this.throttle = isShifting ? 0 : car.throttle * governed;
    this.fullTorqueNm =
      spec.engine.torqueAt(car.engineRads) * boost * conditionOf(car, spec.engine);
    this.clutchNm = isShifting ? 0 : spec.clutchNm * boost;
  }

  /** Sets each wheel's `driveNms`. */
  turn(car: Cars, spec: CarSpec, wheels: Wheels, h: f32): void {
    const engine = spec.engine;
    const input = this.axles.input;
    const traction: f32 = spec.assists.hasTcs ? tractionShare(wheels, Mathf.sign(this.ratio)) : 1;
    let speedRads = this.rev(engine, car.engineRads, this.throttle * traction, h);

    if (input.driveShare > 0) {
      this.axles.feel(wheels);
      const slipRads = speedRads - this.ratio * input.coastingRads;
      const wheelsEase = (this.ratio * this.ratio * input.driveShare) / input.heaviness;
      const ease: f32 = 1 / engine.inertiaKgM2 + wheelsEase;
      const mostNms = this.clutchNm * engagement(engine, speedRads) * h;
      const clutchNms = min(limit(slipRads / ease, mostNms), mostNms * traction);
      speedRads -= clutchNms / engine.inertiaKgM2;
      this.axles.turn(clutchNms * this.ratio);
    }
    car.engineRads = clamp(speedRads, engine.idleRads, 2 * engine.limiterRads);
  }

  /** The engine's speed after a substep with nothing to drive. */
  private rev(engine: EngineSpec, speedRads: f32, throttle: f32, h: f32): f32 {
    const open: f32 = speedRads < engine.limiterRads ? throttle : 0;
    const dragNm: f32 = ((1 - open) * engine.brakingNm * speedRads) / engine.redlineRads;
    return max<f32>(speedRads + ((open * this.fullTorqueNm - dragNm) * h) / engine.inertiaKgM2, 0);
  }
}

function engagement(engine: EngineSpec, speedRads: f32): f32 {
  if (!engine.idles) return 1;
  const bitingRads = engine.idleRads + BITING_POINT * (engine.redlineRads - engine.idleRads);
  const share = ramp(speedRads, engine.idleRads, bitingRads);
  return share * share;
}
