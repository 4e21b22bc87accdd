// Whole columns of a query or an inbox. Each function that reads returns the column's address.
import * as host from "../generated/host";
import { RESULT, resultPointer, resultText } from "./transfer";

export function readEntities(query: u32): usize {
  host.queriesEntities(query, RESULT);
  return resultPointer();
}

export function readColumn(query: u32, column: u32): usize {
  host.queriesRead(query, column, RESULT);
  return resultPointer();
}

export function readEventColumn(column: u32): usize {
  host.eventsRead(column, RESULT);
  return resultPointer();
}

export function senderOf(event: u32, index: i32): string {
  host.eventsSender(event, index, RESULT);
  return resultText();
}

/**
 * Where a cursor is outside a loop. It is a fifth of the address space, so for values of 1, 4, 8, 12
 * or 16 bytes that row lies far past any mod's memory, and using it traps. A test in each accessor
 * would double a loop's fuel.
 */
export const NO_ROW: i32 = 0x33333333;

/** For accessors that do not simply load or store. */
export function requireRow(row: i32): i32 {
  if (row === NO_ROW) throw new RangeError("a cursor has values only after next() has given true.");
  return row;
}

export function failRow(row: i32, count: i32): void {
  throw new RangeError(`There is no row ${row}: there are ${count}.`);
}
