import { VehicleStats } from "modyard/sdk";

/** So large that it never holds anything back. */
const NO_LIMIT: f32 = 1000;

/** A handling preset's `assists`. One that it leaves out does nothing. */
export class AssistsSpec {
  readonly steerSpeedLock: f32;
  readonly steerRateRads: f32;
  readonly steerReturnRads: f32;
  readonly yawDamp: f32;
  readonly yawCapRads: f32;
  readonly handbrakeRearGrip: f32;
  readonly handbrakeGripReturnS: f32;
  readonly brakeRampS: f32;
  readonly governorMs: f32;
  readonly hasRolloverGuard: bool;
  readonly hasAbs: bool;
  readonly hasTcs: bool;

  readonly hasNitro: bool;
  readonly nitroForceMul: f32;
  readonly nitroTopMul: f32;
  readonly nitroDrainS: f32;
  readonly nitroRechargeS: f32;

  constructor(assists: VehicleStats) {
    const steerRateRads = assists.number("steerRateRads", NO_LIMIT);
    this.steerSpeedLock = assists.number("steerSpeedLock");
    this.steerRateRads = steerRateRads;
    this.steerReturnRads = assists.number("steerReturnRads", steerRateRads);
    this.yawDamp = assists.number("yawDamp", 0, 0, 5);
    this.yawCapRads = assists.number("yawCapRads", NO_LIMIT);
    this.handbrakeRearGrip = assists.number("handbrakeRearGrip", 1, 0, 1);
    this.handbrakeGripReturnS = assists.number("handbrakeGripReturnS", 0, 0.001);
    this.brakeRampS = assists.number("brakeRampS", 0, 0.001);
    this.governorMs = assists.number("governorMs", NO_LIMIT, 0.1, NO_LIMIT);
    this.hasRolloverGuard = assists.flag("rolloverGuard");
    this.hasAbs = assists.flag("abs");
    this.hasTcs = assists.flag("tcs");

    const nitro = assists.within("nitro");
    this.hasNitro = nitro.given.exists;
    this.nitroForceMul = nitro.number("forceMul", 0, 0, 10);
    this.nitroTopMul = nitro.number("topMul", 0, 0.1, 10);
    this.nitroDrainS = nitro.number("drainS", 0, 0.001);
    this.nitroRechargeS = nitro.number("rechargeS", 0, 0.001);
  }
}
