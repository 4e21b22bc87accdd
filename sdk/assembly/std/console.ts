// Replaces AssemblyScript's own `console`, which would call JavaScript.
import { log as write } from "modyard/sdk";

export namespace console {
  export function log(message: string = ""): void {
    write(message);
  }

  export function debug(message: string = ""): void {
    write(message);
  }

  export function info(message: string = ""): void {
    write(message);
  }

  export function warn(message: string = ""): void {
    write(`warning: ${message}`);
  }

  export function error(message: string = ""): void {
    write(`error: ${message}`);
  }

  export function assert<T>(condition: T, message: string = ""): void {
    if (!condition) write(`assertion failed: ${message}`);
  }
}
