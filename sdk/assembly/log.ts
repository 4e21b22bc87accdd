import { Utf8 } from "./boundary/transfer";
import * as host from "./generated/host";

/** Writes a line to the world's log. `console.log` does the same. */
export function log(text: string): void {
  const line = Utf8.of(text);
  host.logWrite(line.pointer, line.length);
  line.release();
}
