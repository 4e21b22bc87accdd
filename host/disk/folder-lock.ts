// Keeps two processes out of one folder of data, where each would destroy the other's.
import { readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { accessing, type Place } from "./file-access.ts";

const LOCK_NAME = /^in-use\.(\d+)\.(.*)$/;

/** A file with this process's id may be left from another, as in a container. These are ours. */
const held = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function inUse({ label }: Place, name: string, user: string, advice: string): InputError {
  const [, pid, host] = LOCK_NAME.exec(name) ?? [];
  const message =
    `another ${user} is using this folder (process ${pid} on ${host}). Stop it, ` +
    `or give another --data.${advice} If that ${user} is gone, delete "${name}" in the folder.`;
  return new InputError([fileError(label, "data-in-use", message)]);
}

/**
 * Each process leaves its own file before it looks for others', so that two can never both go on,
 * even while they clear up after one that was killed. Gives what unlocks it. Throws InputError.
 */
export function lockFolder(folder: Place, user: string, advice = ""): () => void {
  return accessing(folder.label, "write", () => {
    const host = encodeURIComponent(hostname());
    const ownName = `in-use.${process.pid}.${host}`;
    const own = join(realpathSync(folder.path), ownName);
    if (held.has(own)) throw inUse(folder, ownName, user, advice);
    writeFileSync(own, "");
    for (const name of readdirSync(folder.path)) {
      const other = LOCK_NAME.exec(name);
      if (!other || name === ownName) continue;
      if (other[2] !== host || isRunning(Number(other[1]))) {
        rmSync(own);
        throw inUse(folder, name, user, advice);
      }
      rmSync(join(folder.path, name), { force: true });
    }
    held.add(own);
    return () => {
      held.delete(own);
      rmSync(own, { force: true });
    };
  });
}
