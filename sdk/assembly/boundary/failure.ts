// Stand-ins for the functions that AssemblyScript would import from JavaScript.
import * as host from "../generated/host";
import { log } from "../log";
import { Utf8 } from "./transfer";

export function abortCall(
  message: string | null = null,
  fileName: string | null = null,
  line: u32 = 0,
  _column: u32 = 0,
): void {
  const text = Utf8.of(message === null ? "" : message);
  const file = Utf8.of(fileName === null ? "" : fileName);
  host.logAbort(text.pointer, text.length, file.pointer, file.length, line);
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
