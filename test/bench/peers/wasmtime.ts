import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { wasmtimeEnvironment } from "../../conformance/wasmtime.ts";

/** One instance in a Python process, which sleeps between calls. See wasmtime-timer.py. */
export function startInWasmtime(bytes: Uint8Array) {
  const child = spawn("python3", [join(import.meta.dirname, "wasmtime-timer.py")], {
    env: wasmtimeEnvironment(),
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write(`${Buffer.from(bytes).toString("base64")}\n`);
  return {
    async run(size: number): Promise<{ ms: number; result: number; used: number }> {
      child.stdin.write(`${size}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error("Wasmtime stopped without answering.");
      return JSON.parse(value);
    },
    close: () => child.stdin.end(),
  };
}
