import type { Frame } from "./frames.ts";

export interface Trap {
  kind: "fuel" | "memory" | "stack" | "trap";
  message: string;
  /** Innermost first. */
  frames: Frame[];
  /**
   * Set if the engine's own stack ran out before the sandbox's limit. Alone among traps, this one
   * may not recur on another run, so record it as an input, like a timeout.
   */
  unrepeatable?: true;
}

/** Thrown by `charge`. The guest cannot catch it, because exceptions are refused. */
export class OutOfFuel extends Error {
  override readonly name = "OutOfFuel";
}

/** Engines tell traps apart only by their text. The first match wins. */
const CAUSES: [RegExp, string][] = [
  [/unreachable/i, "reached unreachable code"],
  [/by zero/i, "division by zero"],
  [/divide result unrepresentable|integer overflow/i, "integer overflow"],
  [/unrepresentable|invalid conversion|trunc/i, "a float does not fit the integer type"],
  [/table|null|signature|indirect/i, "call through a bad function pointer"],
  [/out of bounds/i, "memory access out of bounds"],
];

export function causeOf({ message }: WebAssembly.RuntimeError): string {
  return CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? message;
}

/** Whether the engine's own stack ran out: a RangeError, or Firefox's InternalError. */
export function isNativeOverflow(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof RangeError) return error.message.startsWith("Maximum call stack size");
  return error.name === "InternalError" && error.message === "too much recursion";
}

/** The message of the one trap that is `unrepeatable`. A replay looks for it. */
export const NATIVE_OVERFLOW = "overflowed the engine's stack";
