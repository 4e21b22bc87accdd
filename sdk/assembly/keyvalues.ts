import { RESULT, resultText, Utf8 } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

function lane(entity: Entity, name: string, item: i32, index: u32): f64 {
  const key = Utf8.of(name);
  const value = host.instancesKeyvalueNumber(entity.id, key.pointer, key.length, item, index);
  key.release();
  return value;
}

/**
 * What an entity's placement set, or else its class's default. `item` is for arrays. A name may go
 * on as a JSON pointer, as in "build/paint". There an object's items are its keys.
 */
export namespace keyvalues {
  /** How many items it has: 1 unless it is an array, and 0 if it has no value. */
  export function count(entity: Entity, name: string): i32 {
    const key = Utf8.of(name);
    const items = host.instancesKeyvalueCount(entity.id, key.pointer, key.length);
    key.release();
    return items;
  }

  /** True is 1, and no value is 0. */
  export function number(entity: Entity, name: string, item: i32 = 0): f32 {
    return lane(entity, name, item, 0) as f32;
  }

  /** No value is 0. */
  export function integer(entity: Entity, name: string, item: i32 = 0): i32 {
    return lane(entity, name, item, 0) as i32;
  }

  /** No value is false. */
  export function flag(entity: Entity, name: string, item: i32 = 0): bool {
    return lane(entity, name, item, 0) !== 0;
  }

  /** No value is zero. */
  export function vector(entity: Entity, name: string, item: i32 = 0): Vec3 {
    const x = lane(entity, name, item, 0) as f32;
    const y = lane(entity, name, item, 1) as f32;
    const z = lane(entity, name, item, 2) as f32;
    return new Vec3(x, y, z);
  }

  /** No value is empty. */
  export function text(entity: Entity, name: string, item: i32 = 0): string {
    const key = Utf8.of(name);
    host.instancesKeyvalueText(entity.id, key.pointer, key.length, item, RESULT);
    const value = resultText();
    key.release();
    return value;
  }
}
