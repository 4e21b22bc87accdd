import { byCodeUnit } from "../formats/names.ts";
import { mixBytes, mixText } from "../state/checksum/mixing.ts";

/** Charged for each entry, so that the quota also bounds how many there are. */
const ENTRY_OVERHEAD_BYTES = 32;

/** What an entry counts against `storageKB`. A key counts two bytes a UTF-16 code unit. */
export function entryBytes(key: string, value: Uint8Array | undefined): number {
  return value ? ENTRY_OVERHEAD_BYTES + 2 * key.length + value.length : 0;
}

function entrySum(key: string, value: Uint8Array | undefined): number {
  return value ? mixBytes(mixText(1, key), value) : 0;
}

/** One mod's durable keys and values. A stored value is never changed in place. */
export class Storage {
  readonly #values = new Map<string, Uint8Array>();
  usedBytes = 0;
  /** Cached by the state hash; cleared by any change. */
  digest: Uint8Array | undefined;
  /** Its share of the tick checksum. */
  checksum = 0;

  get size(): number {
    return this.#values.size;
  }

  get(key: string): Uint8Array | undefined {
    return this.#values.get(key);
  }

  /** An undefined value removes the key. */
  set(key: string, value: Uint8Array | undefined): void {
    const before = this.#values.get(key);
    this.usedBytes += entryBytes(key, value) - entryBytes(key, before);
    this.checksum = (this.checksum + entrySum(key, value) - entrySum(key, before)) | 0;
    if (value) this.#values.set(key, value);
    else this.#values.delete(key);
    this.digest = undefined;
  }

  sortedEntries(): [string, Uint8Array][] {
    return [...this.#values].sort(([a], [b]) => byCodeUnit(a, b));
  }
}
