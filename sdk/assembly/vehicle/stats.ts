import { catalogue } from "../catalogue";
import { clamp } from "../maths";
import { Value } from "../value";
import { Change, VehicleBuild } from "./build";

/** Documents allow any finite number. Past this one, products of a few would overflow. */
const LARGEST: f32 = 1e7;

/**
 * One object in a vehicle's documents, for as long as a `Value` lasts. A number is its class's,
 * times its upgrades', and then its tune's.
 */
export class VehicleStats {
  private constructor(
    /** The object as its document has it, before any upgrade or tuning. */
    readonly given: Value,
    private readonly depth: i32,
    /** Those whose paths lead here. */
    private readonly changes: Change[],
  ) {}

  /** The class's `vehicle` component. */
  static ofVehicle(build: VehicleBuild): VehicleStats {
    return new VehicleStats(build.vehicle.read("/components/vehicle"), 0, build.changes);
  }

  /** The preset that a vehicle names. */
  get handling(): VehicleStats {
    return this.enter("handling", catalogue.find(this.given.get("handling").text).read(""));
  }

  /** The object or list under a key. */
  within(key: string): VehicleStats {
    return this.enter(key, this.given.get(key));
  }

  /** One of a list's objects. */
  item(index: i32): VehicleStats {
    return this.enter(index.toString(), this.given.at(index));
  }

  /** Whether the document gives the key. */
  has(key: string): bool {
    return this.given.get(key).exists;
  }

  /** As the document has it. */
  text(key: string): string {
    return this.given.get(key).text;
  }

  /** How many items the key's list has. */
  lengthOf(key: string): i32 {
    return this.given.get(key).length;
  }

  /** A list, as the document has it. Pass each through `adjusted`. */
  numbers(key: string): Float32Array {
    const list = this.given.get(key);
    const numbers = new Float32Array(list.length);
    for (let index = 0; index < list.length; index++) numbers[index] = list.at(index).number();
    return numbers;
  }

  /** As the document has it. */
  flag(key: string): bool {
    return this.given.get(key).flag;
  }

  /** After upgrades and tuning, and within the bounds. */
  number(key: string, otherwise: f32 = 0, least: f32 = 0, most: f32 = LARGEST): f32 {
    return this.adjusted(key, this.given.get(key).number(otherwise), least, most);
  }

  /** For a stat that is not one number of the document's. */
  adjusted(key: string, given: f32, least: f32 = 0, most: f32 = LARGEST): f32 {
    let value = clamp(given, least, most);
    for (let index = 0; index < this.changes.length; index++) {
      const change = this.changes[index];
      if (!change.allows(this.depth, key)) continue;
      const amount = min(change.amount, LARGEST);
      value = clamp(change.isTuning ? amount : value * amount, least, most);
    }
    return value;
  }

  private enter(step: string, given: Value): VehicleStats {
    const changes = this.changes.length === 0 ? this.changes : ([] as Change[]);
    for (let index = 0; index < this.changes.length; index++) {
      if (this.changes[index].allows(this.depth, step)) changes.push(this.changes[index]);
    }
    return new VehicleStats(given, this.depth + 1, changes);
  }
}
