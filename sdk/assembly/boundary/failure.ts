// Stand-ins for the functions that AssemblyScript would import from JavaScript.
import * as host from "../generated/host";
import { log } from "../log";
import { Utf8 } from "./transfer";

/** The host takes this message for a `stack` fault. */
const STACK_OVERFLOW = "calls are nested too deeply.";

function reportAbort(message: usize, fileName: usize, line: u32): void {
  const text = Utf8.of(message === 0 ? "" : changetype<string>(message));
  const file = Utf8.of(fileName === 0 ? "" : changetype<string>(fileName));
  host.logAbort(text.pointer, text.length, file.pointer, file.length, line);
}

/** It passes on addresses, not objects, so as to need no room on the collector's stack. */
export function abortCall(
  message: string | null = null,
  fileName: string | null = null,
  line: u32 = 0,
  _column: u32 = 0,
): void {
  if (__stack_pointer < __data_end) {
    // That stack has overflowed, and AssemblyScript's own message for this is unreadable.
    __stack_pointer = __heap_base;
    reportAbort(changetype<usize>(STACK_OVERFLOW), 0, 0);
  }
  reportAbort(changetype<usize>(message), changetype<usize>(fileName), line);
  unreachable();
}

export function traceToLog(
  message: string,
  count: i32 = 0,
  a: f64 = 0,
  b: f64 = 0,
  c: f64 = 0,
  d: f64 = 0,
  e: f64 = 0,
): void {
  log(count > 0 ? `${message} ${[a, b, c, d, e].slice(0, count).join(", ")}` : message);
}
