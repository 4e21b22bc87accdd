import { vectorAt } from "./boundary/lanes";
import { RESULT, resultPointer, resultText, Utf8 } from "./boundary/transfer";
import * as host from "./generated/host";
import { Quat } from "./quat";
import { Vec3 } from "./vec3";

/** The world's clock, rules and spawn point, and what is left of the mod's limits. */
export namespace world {
  /** The tick under way, from 0. There are 60 a second. */
  export function tick(): u32 {
    return host.timeTick();
  }

  /** One of the world's rules, such as `pvp` or `language`, as text. */
  export function rule(name: string): string {
    const text = Utf8.of(name);
    host.settingsRule(text.pointer, text.length, RESULT);
    const value = resultText();
    text.release();
    return value;
  }

  /** Where the first player's feet are when they arrive. */
  export function spawnPosition(): Vec3 {
    host.playersSpawnPoint(RESULT);
    return vectorAt(resultPointer(), 0);
  }

  /** The way that the first player faces when they arrive. */
  export function spawnRotation(): Quat {
    host.playersSpawnPoint(RESULT);
    return changetype<Quat>(resultPointer() + offsetof<Vec3>());
  }

  /** How many more entities this call may spawn. */
  export function spawnsLeft(): i32 {
    return host.spawningLeft();
  }

  /** How many more events the mod may raise this tick. */
  export function eventsLeft(): i32 {
    return host.eventsLeft();
  }
}
