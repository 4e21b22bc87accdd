import { type ChildProcess, fork } from "node:child_process";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { INSTALL_ROOT } from "./install-root.ts";

const EXTENSION = extname(import.meta.url);
const LOADER = EXTENSION === ".ts" ? ["--import", "tsx"] : [];

/** Runs one of our modules, named without its extension, in a process for strangers' files. */
export function forkModule(module: URL, args: string[], heapMB: number): ChildProcess {
  return fork(fileURLToPath(module) + EXTENSION, args, {
    cwd: INSTALL_ROOT,
    // A hub's environment holds its secrets.
    env: {},
    execArgv: [...LOADER, `--max-old-space-size=${Math.ceil(heapMB)}`],
    serialization: "advanced",
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
}
