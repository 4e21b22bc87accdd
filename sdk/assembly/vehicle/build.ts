// A placed vehicle's `kv.build`: the upgrades that are fitted to it, and how it is tuned.
import { catalogue, Document } from "../catalogue";
import { Entity } from "../entity";
import { keyvalues } from "../keyvalues";
import { clamp } from "../maths";
import { Value } from "../value";

/** A change to every stat whose path starts with its own. `*` stands for any one step. */
export class Change {
  private readonly steps: string[];

  /** A tuning replaces the stat, and an upgrade multiplies it. */
  constructor(
    path: string,
    readonly amount: f32,
    readonly isTuning: bool,
  ) {
    this.steps = path.replaceAll("/", ".").split(".");
  }

  /** Whether a path that has matched so far still does, with this step. */
  allows(depth: i32, step: string): bool {
    return depth >= this.steps.length || this.steps[depth] === "*" || this.steps[depth] === step;
  }
}

function sharesATag(accepted: Value, offered: Value): bool {
  for (let one = 0; one < offered.length; one++) {
    const tag = offered.at(one).text;
    for (let other = 0; other < accepted.length; other++)
      if (accepted.at(other).is(tag)) return true;
  }
  return false;
}

/** The upgrades that are fitted to one vehicle, and how it is tuned. */
export class VehicleBuild {
  /** Its class. */
  readonly vehicle: Document;
  /** @internal Upgrades first, and then tunings. */
  readonly changes: Change[] = [];
  /** The same for any two vehicles that drive alike. */
  key: string;

  /** Reads the entity's `kv.build`. Needs `entity.read` and `catalogue.read`. */
  constructor(entity: Entity) {
    const vehicle = catalogue.classOf(entity);
    this.vehicle = vehicle;
    this.key = `${vehicle.handle}`;
    const fitted = keyvalues.count(entity, "build/slots");
    for (let item = 0; item < fitted; item++) {
      const slot = keyvalues.text(entity, "build/slots", item);
      this.fit(slot, catalogue.find(keyvalues.text(entity, `build/slots/${slot}`)));
    }
    const tuned = keyvalues.count(entity, "build/tune");
    for (let item = 0; item < tuned; item++) {
      const path = keyvalues.text(entity, "build/tune", item);
      this.tune(path, keyvalues.number(entity, `build/tune/${path.replaceAll("/", "~1")}`));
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
    const part = upgrade.read("/components/vpart");
    const accepted = this.vehicle.read(`/components/vehicle/slots/${slot}/fits`);
    if (!sharesATag(accepted, part.get("fits"))) return;
    const mods = part.get("mods");
    for (let index = 0; index < mods.length; index++) {
      this.changes.push(new Change(mods.at(index).key, mods.at(index).number(), false));
    }
    this.key += ` ${upgrade.handle}`;
  }

  private tune(path: string, wanted: f32): void {
    const range = this.vehicle.read("/components/vehicle/tune").get(path);
    if (!range.exists) return;
    const value = clamp(wanted, range.at(0).number(), range.at(1).number());
    this.changes.push(new Change(path, value, true));
    this.key += ` ${path}=${reinterpret<u32>(value)}`;
  }
}
