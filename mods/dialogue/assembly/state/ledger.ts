// What the whole world remembers, in the mod's storage: rules that are resting, and shuffle bags.
import { storage } from "modyard/sdk";
import { textTerm } from "../term";

/** As the quota counts an entry: 32 bytes, its key and its value. */
const ENTRY_BYTES = 32 + 2 * 16;
const AUTHOR_BYTES = 32 + 2 * 80 + 8;
/** A mod's share shrinks once most of the quota has gone, so that some is left for every other. */
const MOST_BYTES = 300_000;
const LEAST_BYTES = 4000;
const COMMON_BYTES = 800_000;
const QUOTA_BYTES = 1_000_000;
const USED = "used";

function keyOf(id: string): string {
  return textTerm(id).toString(16);
}

function reserve(author: string, bytes: i32): bool {
  const authorKey = `${USED}/${author}`;
  const total = storage.getNumber(USED);
  const used = storage.getNumber(authorKey);
  const limit = total < COMMON_BYTES ? MOST_BYTES : LEAST_BYTES;
  const added = bytes + (used === 0 ? AUTHOR_BYTES : 0);
  if (used + added > limit || total + added > QUOTA_BYTES) return false;
  storage.setNumber(USED, total + added);
  storage.setNumber(authorKey, used + added);
  return true;
}

export namespace ledger {
  export function get(id: string): ArrayBuffer | null {
    return storage.getBytes(keyOf(id));
  }

  /** False if the document's author has no room left. An entry keeps its size. */
  export function set(id: string, value: ArrayBuffer): bool {
    const key = keyOf(id);
    const author = id.slice(0, id.indexOf(":"));
    if (!storage.has(key) && !reserve(author, ENTRY_BYTES + value.byteLength)) return false;
    storage.setBytes(key, value);
    return true;
  }

  export function restEndS(rule: string): f64 {
    return storage.getNumber(keyOf(rule));
  }

  export function setRestEndS(rule: string, endS: f64): bool {
    const value = new Float64Array(1);
    value[0] = endS;
    return set(rule, value.buffer);
  }
}
