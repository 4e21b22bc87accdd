import { clamp, ramp, VehicleStats } from "modyard/sdk";
import { RADS_PER_RPM } from "../units";

const FASTEST_RPM: f32 = 100_000;

/** Speeds are in rad/s. A vehicle without an engine has one that gives no torque. */
export class EngineSpec {
  readonly inertiaKgM2: f32;
  readonly idleRads: f32;
  readonly redlineRads: f32;
  readonly limiterRads: f32;
  readonly brakingNm: f32;
  readonly isElectric: bool;
  /** Pairs of a speed and a torque. */
  private readonly curve: Float32Array;
  peakNm: f32 = 0;

  constructor(engine: VehicleStats) {
    const idleRpm = engine.number("idleRpm", 0, 0, FASTEST_RPM);
    const redlineRpm = engine.number("redlineRpm", 0, idleRpm + 10, FASTEST_RPM + 10);
    const limiterRpm = engine.number("limiterRpm", redlineRpm, idleRpm + 10, FASTEST_RPM + 10);
    const torques = engine.given.get("torque");
    const curve = new Float32Array(2 * torques.length);
    this.inertiaKgM2 = engine.number("inertiaKgM2", 0, 0.001);
    this.idleRads = idleRpm * RADS_PER_RPM;
    this.redlineRads = redlineRpm * RADS_PER_RPM;
    this.limiterRads = limiterRpm * RADS_PER_RPM;
    this.brakingNm = engine.number("brakeNm");
    this.isElectric = engine.flag("electric");
    this.curve = curve;
    const strength = engine.adjusted("torque", 1, 0, 100);
    for (let index = 0; index < curve.length; index += 2) {
      const pair = torques.at(index / 2);
      curve[index] = min(pair.at(0).number(), FASTEST_RPM) * RADS_PER_RPM;
      curve[index + 1] = strength * min<f32>(pair.at(1).number(), 1e6);
      this.peakNm = max(this.peakNm, curve[index + 1]);
    }
  }

  /** It burns fuel, so it idles, makes a noise, and needs a clutch to pull away. */
  get idles(): bool {
    return this.idleRads > 0 && !this.isElectric;
  }

  torqueAt(speedRads: f32): f32 {
    const curve = this.curve;
    if (curve.length === 0) return 0;
    let above = 0;
    while (above < curve.length - 2 && curve[above] < speedRads) above += 2;
    if (above === 0 || curve[above] <= speedRads) return curve[above + 1];
    const share = ramp(speedRads, curve[above - 2], curve[above]);
    return curve[above - 1] + share * (curve[above + 1] - curve[above - 1]);
  }
}

export const REVERSE: i32 = -1;

export class GearboxSpec {
  readonly topGear: i32;
  readonly shiftS: f32;
  readonly isAutomatic: bool;
  private readonly ratios: Float32Array;
  private readonly reverse: f32;
  private readonly finalDrive: f32;

  constructor(gearbox: VehicleStats) {
    const listed = gearbox.within("ratios");
    const ratios = new Float32Array(max(listed.given.length, 1));
    for (let index = 0; index < ratios.length; index++) {
      const given = listed.given.at(index).number(1);
      ratios[index] = listed.adjusted(index.toString(), given, 0.01, 100);
    }
    this.ratios = ratios;
    this.topGear = ratios.length;
    this.reverse = max<f32>(abs(gearbox.number("reverse", ratios[0], -100, 100)), 0.01);
    this.finalDrive = gearbox.number("final", 1, 0.01, 100);
    this.shiftS = gearbox.number("shiftS");
    this.isAutomatic = gearbox.flag("auto") || !gearbox.given.exists;
  }

  /** The engine's turns for one of the wheels'. Gears count from 1. */
  ratioOf(gear: i32): f32 {
    if (gear === REVERSE) return -this.reverse * this.finalDrive;
    return this.ratios[min(max(gear, 1), this.topGear) - 1] * this.finalDrive;
  }
}

const DEFAULT_BIAS: f32 = 2.5;

/**
 * The share of the torque through a differential that it can move between its outputs, or infinity.
 * `place` is "front", "rear" or "centre".
 */
export function lockingOf(all: VehicleStats, place: string): f32 {
  const diff = all.has(place) ? all.within(place) : all;
  const type = diff.given.get("type");
  if (type.is("locked")) return Infinity;
  if (!type.is("lsd")) return 0;
  const bias = clamp(diff.number("bias", DEFAULT_BIAS), 1, 100);
  return (bias - 1) / (bias + 1);
}

export class AxleSpec {
  /** Those that are driven, as positions in the vehicle's. */
  readonly wheels: i32[] = [];

  constructor(
    readonly z: f32,
    readonly locking: f32,
  ) {}
}
