import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { installedTool } from "./tools.ts";

// From its makers' PyPI package. npm's `wasmtime` is someone else's, and has no fuel.
// 36 is a long-term release. Later ones add length prices of their own to bulk memory and growth.
const VERSION = "36.0.0";

function install(folder: string) {
  const pip = ["-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", folder];
  execFileSync("python3", [...pip, `wasmtime==${VERSION}`], { stdio: "pipe" });
}

/** An environment in which `python3` can import Wasmtime, which is installed if need be. */
export function wasmtimeEnvironment() {
  if (spawnSync("python3", ["--version"]).error) {
    throw new Error("Comparing with Wasmtime needs python3, with pip, and it is not on the PATH.");
  }
  return { ...process.env, PYTHONPATH: installedTool(`wasmtime-${VERSION}`, install) };
}

/** The outcome of instantiating, then of each call in turn. See wasmtime-driver.py. */
export function runInWasmtime(bytes: Uint8Array, calls: { name: string; args: number[] }[]) {
  const output = execFileSync("python3", [join(import.meta.dirname, "wasmtime-driver.py")], {
    input: JSON.stringify({ wasm: Buffer.from(bytes).toString("base64"), calls }),
    env: wasmtimeEnvironment(),
    encoding: "utf8",
  });
  const infinities = new Map([
    ["inf", Infinity],
    ["-inf", -Infinity],
  ]);
  return JSON.parse(output, (_, value) => infinities.get(value) ?? value);
}
