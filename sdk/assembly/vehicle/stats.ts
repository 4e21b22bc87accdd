import { catalogue, Document } from "../catalogue";
import { clamp } from "../maths";
import { VehicleBuild } from "./build";

/** Documents allow any finite number. Past this one, products of a few would overflow. */
const LARGEST: f32 = 1e7;

/** One object in a vehicle's documents. A number is its class's, times its upgrades', then its tune's. */
export class VehicleStats {
  private constructor(
    private readonly build: VehicleBuild,
    private readonly document: Document,
    private readonly pointer: string,
    private readonly steps: string[],
  ) {}

  /** The class's `vehicle` component. */
  static ofVehicle(build: VehicleBuild): VehicleStats {
    return new VehicleStats(build, build.vehicle, "/components/vehicle/", []);
  }

  /** Its handling preset, whose stats' paths start with `handling`. */
  static ofHandling(build: VehicleBuild): VehicleStats {
    const preset = catalogue.find(build.vehicle.text("/components/vehicle/handling"));
    return new VehicleStats(build, preset, "/", ["handling"]);
  }

  within(key: string): VehicleStats {
    return new VehicleStats(
      this.build,
      this.document,
      `${this.pointer}${key}/`,
      this.steps.concat([key]),
    );
  }

  has(key: string): bool {
    return this.document.has(this.pointer + key);
  }

  flag(key: string): bool {
    return this.document.flag(this.pointer + key);
  }

  text(key: string): string {
    return this.document.text(this.pointer + key);
  }

  lengthOf(key: string): i32 {
    return this.document.lengthOf(this.pointer + key);
  }

  /** As the document has them. Pass each through `adjusted`. */
  numbers(key: string): Float32Array {
    return this.document.numbers(this.pointer + key);
  }

  number(key: string, otherwise: f32 = 0, least: f32 = 0, most: f32 = LARGEST): f32 {
    return this.adjusted(key, this.document.number(this.pointer + key, otherwise), least, most);
  }

  adjusted(key: string, given: f32, least: f32 = 0, most: f32 = LARGEST): f32 {
    const multipliers = this.build.multipliers;
    const tunings = this.build.tunings;
    let value = clamp(given, least, most);
    if (multipliers.length + tunings.length === 0) return value;

    const stat = this.steps.concat(key.split("."));
    for (let index = 0; index < multipliers.length; index++) {
      if (!multipliers[index].appliesTo(stat)) continue;
      value = clamp(value * min(multipliers[index].amount, LARGEST), least, most);
    }
    for (let index = 0; index < tunings.length; index++) {
      if (tunings[index].appliesTo(stat)) value = tunings[index].amount;
    }
    return clamp(value, least, most);
  }
}
