// What a car's class and upgrades say of it.
import { clamp, Entity, VehicleBuild, VehicleStats } from "modyard/sdk";
import { VectorList } from "../track/vector-list";

const MAX_KEPT: i32 = 1024;
export const MAX_SPEED_MS: f32 = 100;

/** Looking along the car's own -z. */
export enum Sides {
  Left = 1,
  Right = 2,
  Both = 3,
}

export class Door {
  constructor(
    readonly name: string,
    readonly part: i32,
    readonly side: Sides,
  ) {}
}

export class CarSpec {
  readonly doors: Door[] = [];
  /** One for each door. */
  readonly slides: VectorList = new VectorList();
  readonly parts: i32;
  readonly canRun: bool;
  readonly isElectric: bool;
  /** Ahead of its middle, so the rear one's is negative. */
  readonly frontBogieM: f32;
  readonly rearBogieM: f32;
  readonly lengthM: f32;
  readonly tractionN: f32;
  readonly brakeN: f32;
  readonly powerW: f32;
  readonly topMs: f32;
  readonly rolling: f32;
  readonly dragM2: f32;

  constructor(build: VehicleBuild) {
    const document = build.vehicle;
    const vehicle = VehicleStats.ofVehicle(build);
    const rail = vehicle.within("rail");
    const bogies = rail.numbers("bogiesM");
    const hasBogies = bogies.length === 2;
    const frontM = hasBogies ? clamp(-min(bogies[0], bogies[1]), 0.5, 25) : 0;
    const rearM = hasBogies ? clamp(-max(bogies[0], bogies[1]), -25, -0.5) : 0;
    this.parts = document.lengthOf("/parts");
    this.canRun = hasBogies && document.text("/motion") === "kinematic";
    this.isElectric = document.has("/components/powered");
    this.frontBogieM = frontM;
    this.rearBogieM = rearM;
    this.lengthM = rail.number("lengthM", 1.5 * (frontM - rearM), 4, 60);
    this.tractionN = rail.number("tractionN");
    this.brakeN = rail.number("brakeN");
    this.powerW = rail.number("powerW", 1e7);
    this.topMs = rail.number("topMs", 22, 1, MAX_SPEED_MS);
    this.rolling = rail.number("rolling", 0.003, 0, 1);
    this.dragM2 = vehicle.number("dragM2", 6, 0, 1000);
    this.readDoors(build, rail);
  }

  private readDoors(build: VehicleBuild, rail: VehicleStats): void {
    const count = rail.lengthOf("doors");
    if (count === 0) return;
    const names: string[] = [];
    for (let part = 0; part < this.parts; part++)
      names.push(build.vehicle.text(`/parts/${part}/name`));
    for (let index = 0; index < count; index++) {
      const door = rail.within("doors").item(index);
      const name = door.text("part");
      if (names.indexOf(name) < 1) continue;
      const side = door.text("side") === "left" ? Sides.Left : Sides.Right;
      this.doors.push(new Door(name, names.indexOf(name), side));
      this.slides.push(door.given.get("slide").vector);
    }
  }
}

const byBuild = new Map<string, CarSpec>();
const byCar = new Map<u32, CarSpec>();

export function hasSpec(car: Entity): bool {
  return byCar.has(car.id);
}

/** From a cache, which a fresh instance fills again. */
export function specOf(car: Entity): CarSpec {
  return byCar.has(car.id) ? byCar.get(car.id) : readSpec(car);
}

/** It sees upgrades that have been fitted since the last time. */
export function readSpec(car: Entity): CarSpec {
  if (byCar.size >= MAX_KEPT) byCar.clear();
  if (byBuild.size >= MAX_KEPT) byBuild.clear();
  const build = new VehicleBuild(car);
  const spec = byBuild.has(build.key) ? byBuild.get(build.key) : new CarSpec(build);
  // A quarantined mod's documents read as empty, but only for a while.
  if (spec.parts === 0) return spec;
  byBuild.set(build.key, spec);
  byCar.set(car.id, spec);
  return spec;
}
