// The state hash and the tick checksum, over a shared world and its instances.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { mix } from "../../../kernel/state/checksum/mixing.ts";
import { TickChecksum } from "../../../kernel/state/checksum/tick-checksum.ts";
import { stateHash } from "../../../kernel/state/state-hash.ts";
import { hashBytes } from "../../packages/hash.ts";
import type { Realm } from "../realm.ts";
import type { World } from "../world.ts";

/** With no instance open, it is the shared world's own. */
export function worldHash({ state, instances }: World): string {
  if (instances.size === 0) return stateHash(state);
  const lines = [...instances].map(([number, realm]) => `${number} ${stateHash(realm.state)}`);
  return hashBytes(utf8ToBytes([stateHash(state), ...lines].join("\n")));
}

/** A world has at most one in use. */
export class WorldChecksum {
  readonly #world: World;
  readonly #shared: TickChecksum;
  readonly #instances = new WeakMap<Realm, TickChecksum>();

  constructor(world: World) {
    this.#world = world;
    this.#shared = new TickChecksum(world.state);
  }

  /** Between ticks. */
  take(): number {
    let sum = this.#shared.take();
    if (this.#world.instances.size === 0) return sum;
    for (const [number, realm] of this.#world.instances) {
      const checksum = this.#instances.get(realm) ?? new TickChecksum(realm.state);
      this.#instances.set(realm, checksum);
      sum = mix(mix(sum, number), checksum.take());
    }
    return sum;
  }

  /** Stops the world from noting its changes. */
  end(): void {
    this.#shared.end();
    for (const realm of this.#world.instances.values()) this.#instances.get(realm)?.end();
  }
}
