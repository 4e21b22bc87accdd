import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";

// From its makers' PyPI package. npm's `wasmtime` is someone else's, and has no fuel.
// 36 is a long-term release. Later ones add length prices of their own to bulk memory and growth.
const VERSION = "36.0.0";
const TOOLS = join(import.meta.dirname, "../../.tools");
const INSTALLED = join(TOOLS, `wasmtime-${VERSION}`);

function install() {
  mkdirSync(TOOLS, { recursive: true });
  // Renamed when whole, so that an interrupted install is never taken for a finished one.
  const partial = mkdtempSync(`${INSTALLED}-partial-`);
  const pip = ["-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", partial];
  execFileSync("python3", [...pip, `wasmtime==${VERSION}`], { stdio: "pipe" });
  renameSync(partial, INSTALLED);
}

/** An environment in which `python3` can import Wasmtime, which is installed if need be. */
export function wasmtimeEnvironment() {
  if (spawnSync("python3", ["--version"]).error) {
    throw new Error("Comparing with Wasmtime needs python3, with pip, and it is not on the PATH.");
  }
  if (!existsSync(INSTALLED)) install();
  return { ...process.env, PYTHONPATH: INSTALLED };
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
