import type { WorldOptions } from "../world.ts";
import type { ConsoleLine } from "./protocol.ts";

/** Turns what a world says of its mods into console lines. */
export function consoleListeners(add: (line: ConsoleLine) => void): WorldOptions {
  return {
    onLog: (line) => add({ ...line, kind: "log" }),
    onFault: (mod, { tick, lines }) => add({ kind: "fault", tick, mod, text: lines.join("\n") }),
    onSuspend: (mod, tick) => {
      const text = "Its code has been stopped. The rest of the world plays on.";
      add({ kind: "suspension", tick, mod, text });
    },
  };
}
