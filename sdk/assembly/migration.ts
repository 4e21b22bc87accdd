import { RESULT, resultText, Utf8 } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

function lane(entity: Entity, label: string, index: u32): f64 {
  const key = Utf8.of(label);
  const value = host.migrationFormerNumber(entity.id, key.pointer, key.length, index);
  key.release();
  return value;
}

/** The major, minor or patch number of a version such as `1.2.0-beta`. */
function partOf(version: string, index: i32): i32 {
  const parts = version.split(".");
  return index < parts.length ? i32.parse(parts[index], 10) : 0;
}

/**
 * For the mod's one system in the `migrate` phase, which runs once when a save is opened by another
 * version of the mod. A label names a field that may have gone: `"chippy:portion.left"`.
 */
export namespace migration {
  /** The version that last had the mod's data. It may be later than this one. */
  export function fromVersion(): string {
    host.migrationFromVersion(RESULT);
    return resultText();
  }

  /** Whether the data is from before that release. Only the three numbers count. */
  export function isFromBefore(version: string): bool {
    const from = fromVersion();
    for (let index = 0; index < 3; index++) {
      const difference = partOf(from, index) - partOf(version, index);
      if (difference !== 0) return difference < 0;
    }
    return false;
  }

  /** Whether the entity has a former value for the field. */
  export function had(entity: Entity, label: string): bool {
    const key = Utf8.of(label);
    const isThere = host.migrationHad(entity.id, key.pointer, key.length);
    key.release();
    return isThere;
  }

  /** `item` is for lists. */
  export function formerNumber(entity: Entity, label: string, item: u32 = 0): f64 {
    return lane(entity, label, item);
  }

  /** False if there was none. */
  export function formerFlag(entity: Entity, label: string): bool {
    return lane(entity, label, 0) !== 0;
  }

  /** `Entity.NONE` if there was none. */
  export function formerEntity(entity: Entity, label: string): Entity {
    return changetype<Entity>(lane(entity, label, 0) as u32);
  }

  /** Zero if there was none. */
  export function formerVector(entity: Entity, label: string): Vec3 {
    const x = lane(entity, label, 0) as f32;
    const y = lane(entity, label, 1) as f32;
    const z = lane(entity, label, 2) as f32;
    return new Vec3(x, y, z);
  }

  /** A string, or the name of an enum's value. */
  export function formerText(entity: Entity, label: string): string {
    const key = Utf8.of(label);
    host.migrationFormerText(entity.id, key.pointer, key.length, RESULT);
    const value = resultText();
    key.release();
    return value;
  }
}
