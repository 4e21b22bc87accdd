// `modyard hub` as an operator runs it: the built command, in a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { INSTALL_ROOT } from "../../../host/disk/install-root.ts";

const CLI = join(INSTALL_ROOT, "dist", "host", "cli", "main.js");

/** `env` is its whole environment, so that it cannot meet a database that is not the test's. */
export function hubProcess(args: string[], env = {}) {
  const child = spawn(process.execPath, [CLI, "hub", "--json", ...args], { env });
  const log = createInterface({ input: child.stderr });
  const lines: string[] = [];
  log.on("line", (line) => lines.push(line));
  const ended = once(child, "close").then(([code, signal]) => code ?? signal);
  const printed = once(createInterface({ input: child.stdout }), "line");
  return {
    pid: child.pid,
    /** What it printed on starting, or on failing to. */
    started: Promise.race([
      printed.then(([line]) => JSON.parse(line)),
      ended.then(() => Promise.reject(new Error(lines.join("\n")))),
    ]),
    ended,
    lines,
    /** Throws if any line of its log is not JSON. */
    events: (name: string) =>
      lines.map((line) => JSON.parse(line)).filter(({ event }) => event === name),
    kill(signal: NodeJS.Signals) {
      child.kill(signal);
      return ended;
    },
  };
}
