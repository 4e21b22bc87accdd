// A placed vehicle's `kv.build`: the upgrades that are fitted to it, and how it is tuned.
import { catalogue, Document } from "../catalogue";
import { Entity } from "../entity";
import { keyvalues } from "../keyvalues";
import { clamp } from "../maths";

/** A change to every stat whose path starts with its own. `*` stands for any one step. */
export class Change {
  constructor(
    readonly steps: string[],
    readonly amount: f32,
  ) {}

  static of(path: string, amount: f32): Change {
    return new Change(path.replaceAll("/", ".").split("."), amount);
  }

  appliesTo(stat: string[]): bool {
    if (this.steps.length > stat.length) return false;
    for (let index = 0; index < this.steps.length; index++) {
      if (this.steps[index] !== "*" && this.steps[index] !== stat[index]) return false;
    }
    return true;
  }
}

/** A key as one step of a JSON pointer. */
function escaped(key: string): string {
  return key.replaceAll("/", "~1");
}

function sharesATag(vehicle: Document, slot: string, upgrade: Document): bool {
  const accepted = `/components/vehicle/slots/${slot}/fits`;
  const offered = "/components/vpart/fits";
  const tags = new Set<string>();
  for (let index = vehicle.lengthOf(accepted) - 1; index >= 0; index--) {
    tags.add(vehicle.text(`${accepted}/${index}`));
  }
  for (let index = upgrade.lengthOf(offered) - 1; index >= 0; index--) {
    if (tags.has(upgrade.text(`${offered}/${index}`))) return true;
  }
  return false;
}

export class VehicleBuild {
  readonly multipliers: Change[] = [];
  readonly tunings: Change[] = [];
  /** The same for any two vehicles that drive alike. */
  key: string;

  readonly vehicle: Document;

  constructor(entity: Entity) {
    const vehicle = catalogue.classOf(entity);
    this.vehicle = vehicle;
    this.key = `${vehicle.handle}`;
    for (let item = keyvalues.count(entity, "build/slots") - 1; item >= 0; item--) {
      const slot = keyvalues.text(entity, "build/slots", item);
      this.fit(slot, catalogue.find(keyvalues.text(entity, `build/slots/${slot}`)));
    }
    const tuned = keyvalues.count(entity, "build/tune");
    for (let item = 0; item < tuned; item++) {
      const path = keyvalues.text(entity, "build/tune", item);
      this.tune(path, keyvalues.number(entity, `build/tune/${escaped(path)}`));
    }
  }

  /** A short form of the key, which a component can keep. */
  get fingerprint(): i32 {
    let hash = 0;
    for (let index = 0; index < this.key.length; index++) {
      hash = hash * 31 + this.key.charCodeAt(index);
    }
    return hash;
  }

  /** An upgrade that does not fit, or whose mod is not loaded, does nothing. */
  private fit(slot: string, upgrade: Document): void {
    if (!sharesATag(this.vehicle, slot, upgrade)) return;
    const paths = upgrade.keys("/components/vpart/mods");
    for (let index = 0; index < paths.length; index++) {
      const factor = upgrade.number(`/components/vpart/mods/${escaped(paths[index])}`);
      this.multipliers.push(Change.of(paths[index], factor));
    }
    this.key += ` ${upgrade.handle}`;
  }

  private tune(path: string, wanted: f32): void {
    const range = this.vehicle.numbers(`/components/vehicle/tune/${escaped(path)}`);
    if (range.length !== 2) return;
    const value = clamp(wanted, range[0], range[1]);
    this.tunings.push(Change.of(path, value));
    this.key += ` ${path}=${reinterpret<u32>(value)}`;
  }
}
