// What a helicopter's class and upgrades say of it.
import { Entity, Vec3, VehicleBuild, VehicleStats } from "modyard/sdk";
import { Known } from "./generated";

export const GRAVITY_MS2: f32 = 9.81;
const DEFAULT_LIFT_G: f32 = 1.8;
const MAX_KEPT: i32 = 1024;

/** Positions in `blades`. */
export const MAIN_BLADE: i32 = 0;
export const TAIL_BLADE: i32 = 1;

export class Blade {
  constructor(
    readonly name: string,
    /** Its position in its class's `parts`. */
    readonly part: i32,
    private readonly hubM: Float32Array,
    private readonly along: Float32Array,
  ) {}

  get hub(): Vec3 {
    return new Vec3(this.hubM[0], this.hubM[1], this.hubM[2]);
  }

  get axis(): Vec3 {
    return new Vec3(this.along[0], this.along[1], this.along[2]);
  }
}

export class RotorSpec {
  readonly blades: Blade[] = [];
  readonly liftN: f32;
  readonly spoolS: f32;
  readonly climbMs: f32;
  readonly tiltRad: f32;
  readonly yawRads: f32;
  readonly topMs: f32;

  constructor(build: VehicleBuild, massKg: f32) {
    const rotor = VehicleStats.ofVehicle(build).within("rotor");
    this.liftN = rotor.number("liftN", DEFAULT_LIFT_G * massKg * GRAVITY_MS2);
    this.spoolS = rotor.number("spoolS", 3, 0.1, 60);
    this.climbMs = rotor.number("climbMs", 8, 0.5, 50);
    this.tiltRad = rotor.number("tiltRad", 0.45, 0, 1);
    this.yawRads = rotor.number("yawRads", 1.5, 0, 6);
    this.topMs = rotor.number("topMs", 35, 1, 120);

    const names: string[] = [];
    const parts = build.vehicle.lengthOf("/parts");
    for (let part = 0; part < parts; part++) names.push(build.vehicle.text(`/parts/${part}/name`));
    for (let index = 0; index < rotor.lengthOf("blades"); index++) {
      const blade = rotor.within("blades").item(index);
      const name = blade.text("part");
      const part = names.indexOf(name);
      if (part > 0)
        this.blades.push(new Blade(name, part, blade.numbers("hub"), blade.numbers("axis")));
    }
  }
}

const specs = new Map<u32, RotorSpec>();

/** From a cache, which a fresh instance fills again in `warm`. */
export function specOf(craft: Entity, massKg: f32): RotorSpec {
  if (specs.has(craft.id)) return specs.get(craft.id);
  if (specs.size === MAX_KEPT) specs.clear();
  specs.set(craft.id, new RotorSpec(new VehicleBuild(craft), massKg));
  return specs.get(craft.id);
}

/** One that is only just starting is left to `fly`, so that a fault in reading it happens there again. */
export function warm(craft: Known): void {
  while (craft.next()) if (craft.spin > 0) specOf(craft.entity, craft.massKg);
}

/** So that its next flight has whatever upgrades have been fitted by then. */
export function forgetSpec(craft: Entity): void {
  specs.delete(craft.id);
}
