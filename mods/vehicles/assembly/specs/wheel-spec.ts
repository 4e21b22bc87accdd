import { VehicleStats } from "modyard/sdk";
import { Part, Spot } from "./parts";
import { TyreSpec } from "./tyre-spec";

export class WheelSpec {
  readonly part: Part;
  /** Where its suspension meets the chassis. */
  readonly mount: Spot;
  readonly radiusM: f32;
  readonly inertiaKgM2: f32;
  readonly lockRad: f32;
  readonly brakeShare: f32;
  readonly hasHandbrake: bool;
  driveShare: f32;

  readonly restM: f32;
  readonly travelM: f32;
  readonly stiffnessNpm: f32;
  readonly bumpNspm: f32;
  readonly reboundNspm: f32;
  readonly antiRollNpm: f32;
  /** 0 if the class leaves it to the mod. */
  readonly maxN: f32;
  /** The wheel at the other end of its axle, or -1. */
  partner: i32 = -1;

  constructor(
    part: Part,
    wheel: VehicleStats,
    readonly tyre: TyreSpec,
  ) {
    const radiusM = wheel.number("radiusM", 0, 0.02, 5);
    this.part = part;
    this.mount = part.anchor;
    this.radiusM = radiusM;
    this.inertiaKgM2 = 0.5 * part.massKg * radiusM * radiusM;
    this.lockRad = wheel.number("steer", 0, -1.4, 1.4);
    this.driveShare = wheel.number("drive", 0, 0, 1);
    this.brakeShare = wheel.number("brake", 0, 0, 1);
    this.hasHandbrake = wheel.flag("handbrake");

    const suspension = wheel.within("suspension");
    const bumpNspm = suspension.number("dampingNspm");
    this.restM = suspension.number("restM", 0, 0.01, 5);
    this.travelM = suspension.number("travelM", 0, 0, 5);
    this.stiffnessNpm = suspension.number("stiffnessNpm");
    this.bumpNspm = bumpNspm;
    this.reboundNspm = suspension.number("reboundNspm", bumpNspm);
    this.antiRollNpm = suspension.number("antiRollNpm");
    this.maxN = suspension.number("maxN");
  }
}
