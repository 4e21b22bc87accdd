// One entity's values. The host shows a call the state before it, so what the call has set is
// remembered here: otherwise `health -= 1` twice over would take off only 1.
import { Entity } from "../entity";
import * as host from "../generated/host";
import { Scratch } from "./scratch";
import { RESULT, resultLength, resultPointer } from "./transfer";

let written: Map<u64, usize> | null = null;
let writtenInCall: u32 = 0;

function keyOf(entity: Entity, column: u32): u64 {
  return ((entity.id as u64) << 32) | column;
}

/** The address of the value. */
export function getValue(entity: Entity, column: u32, bytes: usize): usize {
  const values = written;
  const key = keyOf(entity, column);
  if (values !== null && writtenInCall === Scratch.callNumber) {
    if (values.has(key)) return values.get(key);
  }
  host.entitiesGet(entity.id, column, RESULT);
  if (resultLength() !== 0) return resultPointer();
  // The component's mod is not loaded.
  const zeros = Scratch.allocate(bytes);
  memory.fill(zeros, 0, bytes);
  return zeros;
}

/** `value` is in scratch memory, and is not changed afterwards. */
export function setValue(entity: Entity, column: u32, value: usize, bytes: i32): void {
  host.entitiesSet(entity.id, column, value, bytes);
  let values = written;
  if (values === null || writtenInCall !== Scratch.callNumber) values = new Map<u64, usize>();
  values.set(keyOf(entity, column), value);
  written = values;
  writtenInCall = Scratch.callNumber;
}

export function loadText(address: usize, maxBytes: i32): string {
  return String.UTF8.decodeUnsafe(address, maxBytes, true);
}

export function storeText(address: usize, maxBytes: i32, text: string): void {
  const bytes = String.UTF8.byteLength(text);
  if (bytes > maxBytes) {
    throw new RangeError(`"${text}" takes ${bytes} bytes, and this field holds ${maxBytes}.`);
  }
  memory.fill(address, 0, maxBytes);
  const mode = String.UTF8.ErrorMode.REPLACE;
  String.UTF8.encodeUnsafe(changetype<usize>(text), text.length, address, false, mode);
}
