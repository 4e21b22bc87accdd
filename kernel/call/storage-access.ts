import { withCommas } from "../formats/figures.ts";
import { invalid, overLimit } from "../mod/fault.ts";
import { entryBytes } from "../mod/storage.ts";
import { type Pending, requireLasting, type Scope } from "./scope.ts";

export const MAX_KEY_LENGTH = 256;

/** A call's changes to its mod's storage. */
export class StorageAccess implements Pending {
  readonly #scope: Scope;
  readonly #changes = new Map<string, Uint8Array | undefined>();
  #growthBytes = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** An undefined value removes the key. */
  set(key: string, value: Uint8Array | undefined): void {
    const { system, mod } = this.#scope;
    requireLasting(system, "change storage");
    if (key.length > MAX_KEY_LENGTH) {
      throw invalid(`a storage key may have ${MAX_KEY_LENGTH} characters, not ${key.length}.`);
    }
    const previous = this.#changes.has(key) ? this.#changes.get(key) : mod.storage.get(key);
    const growth = entryBytes(key, value) - entryBytes(key, previous);
    const usedBytes = mod.storage.usedBytes + this.#growthBytes + growth;
    if (growth > 0 && usedBytes > mod.limits.storageKB * 1024) {
      throw overLimit(
        `its storage is full (limit ${withCommas(mod.limits.storageKB)} KB). Remove some keys, or raise wasm.storageKB in mod.json.`,
      );
    }
    this.#scope.enlist(this);
    this.#growthBytes += growth;
    this.#changes.set(key, value?.slice());
  }

  commit(): void {
    for (const [key, value] of this.#changes) this.#scope.mod.storage.set(key, value);
  }

  reset(): void {
    this.#changes.clear();
    this.#growthBytes = 0;
  }
}
