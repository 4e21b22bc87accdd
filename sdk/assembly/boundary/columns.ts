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

export function failRow(row: i32, count: i32): void {
  throw new RangeError(`There is no row ${row}: there are ${count}.`);
}
