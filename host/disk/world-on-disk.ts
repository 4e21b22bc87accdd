// A world file, with the lock and the mods folder beside it.
import { dirname, join } from "node:path";
import { InputError } from "../../kernel/formats/diagnostic.ts";
import type { Lockfile } from "../../kernel/formats/documents.ts";
import { MAX_DOCUMENT_BYTES, type ParsedFile } from "../packages/documents/parse.ts";
import { MAX_UNPACKED_BYTES } from "../packages/files/limits.ts";
import { LOCK_FILE } from "../packages/lock/make-lock.ts";
import type { WorldInput } from "../packages/world/choose-mods.ts";
import { readDocument, type WorldFile } from "../packages/world/world-file.ts";
import { type Place, readFile, statOf } from "./file-access.ts";
import { findMods, MODS_FOLDER } from "./find-mods.ts";
import type { Target } from "./find-target.ts";
import { cachedSupply, supplied } from "./home/hub-supply.ts";
import { installedBundle } from "./installed-bundle.ts";

function beside(world: Place, name: string): Place {
  return { path: join(dirname(world.path), name), label: name };
}

export function lockPlace(world: Place): Place {
  return beside(world, LOCK_FILE);
}

/** What loading a world needs besides the world and its lock. */
export function surroundingsOf(world: Place): Omit<WorldInput, "world" | "lock"> {
  return {
    shelf: findMods(beside(world, MODS_FOLDER)),
    bundle: installedBundle(),
    readBeside(path) {
      const place = beside(world, path);
      return statOf(place) && readFile(place, MAX_UNPACKED_BYTES);
    },
  };
}

/** With what this machine already has from the world's hub. */
export function inputOf(target: Target, world: WorldFile, lock?: ParsedFile<Lockfile>): WorldInput {
  const input = { world, ...surroundingsOf(target), lock: lock?.value };
  return supplied(input, cachedSupply(target, input, lock));
}

export function readLock(world: Place): ParsedFile<Lockfile> | undefined {
  const place = lockPlace(world);
  if (!statOf(place)) return undefined;
  const bytes = readFile(place, MAX_DOCUMENT_BYTES);
  try {
    return readDocument(place.label, bytes, "lock");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [first] = error.diagnostics;
    if (first.code === "newer-format") throw error;
    const message = `the lock is damaged: ${first.message} Restore it, or delete it and run \`modyard lock\`.`;
    throw new InputError([{ ...first, message }]);
  }
}
