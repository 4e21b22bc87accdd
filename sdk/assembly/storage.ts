import { Scratch } from "./boundary/scratch";
import { RESULT, resultLength, resultPointer, resultTexts, Utf8 } from "./boundary/transfer";
import * as host from "./generated/host";

// The host shows a call the state before it, so the call's own changes are remembered here.
let changes: Map<string, ArrayBuffer | null> | null = null;
let changedInCall: u32 = 0;

function currentChanges(): Map<string, ArrayBuffer | null> {
  let current = changes;
  if (current === null || changedInCall !== Scratch.callNumber) {
    current = new Map<string, ArrayBuffer | null>();
  }
  changes = current;
  changedInCall = Scratch.callNumber;
  return current;
}

/** The mod's own keys and values, which survive faults and reloads. */
export namespace storage {
  /** Whether the key has a value. A key has at most 256 characters. */
  export function has(key: string): bool {
    if (currentChanges().has(key)) return currentChanges().get(key) !== null;
    const text = Utf8.of(key);
    const found = host.storageHas(text.pointer, text.length);
    text.release();
    return found;
  }

  /** A copy of the key's value, or null. */
  export function getBytes(key: string): ArrayBuffer | null {
    if (!has(key)) return null;
    if (currentChanges().has(key)) return (currentChanges().get(key) as ArrayBuffer).slice();
    const text = Utf8.of(key);
    host.storageGet(text.pointer, text.length, RESULT);
    const value = new ArrayBuffer(resultLength());
    memory.copy(changetype<usize>(value), resultPointer(), value.byteLength);
    Scratch.rewind(resultPointer());
    text.release();
    return value;
  }

  /** Stores a copy. Going past `storageKB` is a fault. */
  export function setBytes(key: string, value: ArrayBuffer): void {
    const text = Utf8.of(key);
    host.storageSet(text.pointer, text.length, changetype<usize>(value), value.byteLength);
    text.release();
    currentChanges().set(key, value.slice());
  }

  /** Without a value it gives `otherwise`. */
  export function getText(key: string, otherwise: string = ""): string {
    const value = getBytes(key);
    return value === null ? otherwise : String.UTF8.decode(value);
  }

  /** As UTF-8. */
  export function setText(key: string, text: string): void {
    setBytes(key, String.UTF8.encode(text, false, String.UTF8.ErrorMode.REPLACE));
  }

  /** Without a value it gives `otherwise`. */
  export function getNumber(key: string, otherwise: f64 = 0): f64 {
    const value = getBytes(key);
    if (value === null) return otherwise;
    if (value.byteLength !== 8) throw new TypeError(`"${key}" does not hold a number.`);
    return load<f64>(changetype<usize>(value));
  }

  /** As 8 bytes. */
  export function setNumber(key: string, number: f64): void {
    const value = new ArrayBuffer(8);
    store<f64>(changetype<usize>(value), number);
    setBytes(key, value);
  }

  /** It need not be there. */
  export function remove(key: string): void {
    const text = Utf8.of(key);
    host.storageRemove(text.pointer, text.length);
    text.release();
    currentChanges().set(key, null);
  }

  /** Sorted. */
  export function keys(): string[] {
    host.storageKeys(RESULT);
    const unchanged = resultTexts().filter((key: string): bool => !currentChanges().has(key));
    const changed = currentChanges().keys();
    return unchanged.concat(changed.filter((key: string): bool => has(key))).sort();
  }
}
