import { VehicleBuild, VehicleStats } from "modyard/sdk";
import { AssistsSpec } from "./assists-spec";
import { AxleSpec, EngineSpec, GearboxSpec, lockingOf } from "./drivetrain-spec";
import { partNamed, partsOf, Spot } from "./parts";
import { TyreSpec } from "./tyre-spec";
import { WheelSpec } from "./wheel-spec";

/** Wheels whose mounts are this near along the car share an axle. */
const AXLE_M: f32 = 0.15;
/** The default `dragM2`, for each square metre of track. */
const DRAG_BY_TRACK: f32 = 0.32;
/** Without `brakes`, each wheel can take this much for each metre of its radius. */
const DEFAULT_BRAKE_N: f32 = 5000;

function readWheels(
  build: VehicleBuild,
  vehicle: VehicleStats,
  handling: VehicleStats,
): WheelSpec[] {
  const tyres = new Map<string, TyreSpec>();
  const wheels: WheelSpec[] = [];
  const parts = partsOf(build.vehicle);
  const listed = vehicle.within("wheels");
  for (let index = 0; index < listed.given.length; index++) {
    const wheel = listed.item(index);
    const tyre = wheel.text("tyre");
    const part = partNamed(parts, wheel.given.get("part"));
    if (!tyres.has(tyre)) tyres.set(tyre, new TyreSpec(handling.within("tyres").within(tyre)));
    if (part) wheels.push(new WheelSpec(part, wheel, tyres.get(tyre)));
  }
  return wheels;
}

/** A road vehicle's final stats. */
export class CarSpec {
  readonly wheels: WheelSpec[];
  readonly engine: EngineSpec;
  readonly gearbox: GearboxSpec;
  readonly assists: AssistsSpec;
  /** It has two wheels. */
  readonly leans: bool;
  /** Null if its parts decide. */
  readonly centreOfMass: Spot | null;
  readonly substeps: i32;
  readonly blendBelowMs: f32;
  readonly centreLocking: f32;
  readonly drivenAxles: AxleSpec[] = [];

  clutchNm: f32 = 0;
  brakesNm: f32 = 0;
  /** For each wheel that has one. */
  handbrakeNm: f32 = 0;
  dragM2: f32 = 0;
  lockRad: f32 = 0;
  /** Of its mounts. The front is at the lower z. */
  frontZ: f32 = 0;
  rearZ: f32 = 0;
  halfTrackM: f32 = 0;

  constructor(build: VehicleBuild) {
    const vehicle = VehicleStats.ofVehicle(build);
    const handling = vehicle.handling;
    const com = vehicle.given.get("com");
    this.wheels = readWheels(build, vehicle, handling);
    this.engine = new EngineSpec(vehicle.within("engine"));
    this.gearbox = new GearboxSpec(vehicle.within("gearbox"));
    this.assists = new AssistsSpec(handling.within("assists"));
    this.leans = vehicle.given.get("base").is("twowheel");
    this.centreOfMass = com.exists ? new Spot(com.vector) : null;
    this.substeps = handling.number("substeps", 4, 1, 16) as i32;
    this.blendBelowMs = handling.number("blendBelowMs", 3, 0.5);
    this.centreLocking = lockingOf(vehicle.within("diff"), "centre");

    this.measureAxles();
    this.readBrakes(vehicle.within("brakes"));
    this.clutchNm = vehicle.within("clutch").number("maxNm", 2 * this.engine.peakNm);
    const trackM = max<f32>(2 * this.halfTrackM, 1.1);
    this.dragM2 = vehicle.number("dragM2", DRAG_BY_TRACK * trackM * trackM, 0, 100);
    const frontShare = vehicle.within("diff").number("frontShare", -1, -1, 1);
    if (frontShare >= 0) this.splitDrive(frontShare);
    this.findDrivenAxles(vehicle.within("diff"));
  }

  get wheelbaseM(): f32 {
    return max<f32>(this.rearZ - this.frontZ, 0.2);
  }

  isFront(wheel: WheelSpec): bool {
    return wheel.mount.z < (this.frontZ + this.rearZ) / 2;
  }

  private measureAxles(): void {
    const wheels = this.wheels;
    if (wheels.length > 0) this.frontZ = this.rearZ = wheels[0].mount.z;
    for (let index = 0; index < wheels.length; index++) {
      const wheel = wheels[index];
      this.frontZ = min(this.frontZ, wheel.mount.z);
      this.rearZ = max(this.rearZ, wheel.mount.z);
      this.halfTrackM = max(this.halfTrackM, abs(wheel.mount.x));
      this.lockRad = max(this.lockRad, abs(wheel.lockRad));
      for (let other = 0; other < wheels.length; other++) {
        const mount = wheels[other].mount;
        const isOpposite = mount.x * wheel.mount.x < 0 && abs(mount.z - wheel.mount.z) < AXLE_M;
        if (isOpposite) wheel.partner = other;
      }
    }
  }

  private readBrakes(brakes: VehicleStats): void {
    let defaultNm: f32 = 0;
    let handbraked: f32 = 0;
    for (let index = 0; index < this.wheels.length; index++) {
      defaultNm += DEFAULT_BRAKE_N * this.wheels[index].radiusM;
      if (this.wheels[index].hasHandbrake) handbraked++;
    }
    this.brakesNm = brakes.number("maxNm", defaultNm);
    this.handbrakeNm = brakes.number("handbrakeNm", this.brakesNm / 2) / max<f32>(handbraked, 1);
  }

  private findDrivenAxles(diff: VehicleStats): void {
    for (let index = 0; index < this.wheels.length; index++) {
      const wheel = this.wheels[index];
      if (wheel.driveShare > 0) this.axleOf(wheel, diff).wheels.push(index);
    }
  }

  private axleOf(wheel: WheelSpec, diff: VehicleStats): AxleSpec {
    const axles = this.drivenAxles;
    for (let index = 0; index < axles.length; index++) {
      if (abs(axles[index].z - wheel.mount.z) < AXLE_M) return axles[index];
    }
    const locking = lockingOf(diff, this.isFront(wheel) ? "front" : "rear");
    const axle = new AxleSpec(wheel.mount.z, locking);
    axles.push(axle);
    return axle;
  }

  /** Rescales the wheels' shares, if both ends are driven. */
  private splitDrive(frontShare: f32): void {
    let front: f32 = 0;
    let rear: f32 = 0;
    for (let index = 0; index < this.wheels.length; index++) {
      const wheel = this.wheels[index];
      if (this.isFront(wheel)) front += wheel.driveShare;
      else rear += wheel.driveShare;
    }
    if (front === 0 || rear === 0) return;
    for (let index = 0; index < this.wheels.length; index++) {
      const wheel = this.wheels[index];
      const end = this.isFront(wheel) ? frontShare / front : (1 - frontShare) / rear;
      wheel.driveShare *= end * (front + rear);
    }
  }
}
