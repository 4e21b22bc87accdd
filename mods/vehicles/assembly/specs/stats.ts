import { catalogue, Value } from "modyard/sdk";
import { clamp } from "../maths";
import { Build, Change } from "./build";

/** Documents allow any finite number. Past this one, products of a few would overflow. */
const LARGEST: f32 = 1e7;

/**
 * One object in a vehicle's documents, while its spec is being read. A number is its class's, times
 * its upgrades', and then its tune's.
 */
export class Stats {
  private constructor(
    readonly given: Value,
    private readonly depth: i32,
    /** Those whose paths lead here. */
    private readonly changes: Change[],
  ) {}

  /** The class's `vehicle` component. */
  static of(build: Build): Stats {
    return new Stats(build.vehicle.read("/components/vehicle"), 0, build.changes);
  }

  /** The preset that a vehicle names. */
  get handling(): Stats {
    return this.enter("handling", catalogue.find(this.given.get("handling").text).read(""));
  }

  within(key: string): Stats {
    return this.enter(key, this.given.get(key));
  }

  item(index: i32): Stats {
    return this.enter(index.toString(), this.given.at(index));
  }

  flag(key: string): bool {
    return this.given.get(key).flag;
  }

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

  private enter(step: string, given: Value): Stats {
    const changes = this.changes.length === 0 ? this.changes : ([] as Change[]);
    for (let index = 0; index < this.changes.length; index++) {
      if (this.changes[index].allows(this.depth, step)) changes.push(this.changes[index]);
    }
    return new Stats(given, this.depth + 1, changes);
  }
}
