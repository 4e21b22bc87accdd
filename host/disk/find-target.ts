// What a command's WORLD or PATH argument names.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { quoteList } from "../packages/documents/quote.ts";
import { MANIFEST_FILE } from "../packages/files/mod-files.ts";
import { type Place, statOf } from "./file-access.ts";
import { bundledWorlds, WORLDS_FOLDER } from "./installed-bundle.ts";

const DEFAULT_WORLD = "town";
export const WORLD_FILE = "world.json";

export interface Target extends Place {
  kind: "world" | "bundled-world" | "mod";
}

function at(kind: Target["kind"], path: string): Target {
  return { kind, path, label: basename(path) };
}

function inFolder(folder: string): Target | undefined {
  if (existsSync(join(folder, MANIFEST_FILE))) return at("mod", folder);
  const world = join(folder, WORLD_FILE);
  return existsSync(world) ? at("world", world) : undefined;
}

function asFile(path: string): Target {
  if (basename(path) === MANIFEST_FILE) return at("mod", dirname(path));
  return at(/\.zip$/i.test(path) ? "mod" : "world", path);
}

/** A mod or world on disk wins over a bundled world of the same name. Throws InputError. */
export function findTarget(given: string | undefined, cwd: string): Target {
  const name = given ?? DEFAULT_WORLD;
  const path = resolve(cwd, name);
  const stats = statOf({ path, label: name });
  if (stats && !stats.isDirectory()) return asFile(path);
  const found = stats && inFolder(path);
  if (found) return found;

  const bundled = bundledWorlds();
  if (bundled.includes(name)) return at("bundled-world", join(WORLDS_FOLDER, `${name}.json`));
  if (stats) return at("mod", path);
  const cause =
    given === undefined
      ? `no world was named, and the default, "${name}", is not installed.`
      : `there is no file, folder or bundled world "${name}".`;
  const message = `${cause} Name a world file, a mod's folder or zip, or a bundled world: ${quoteList(bundled)}.`;
  throw new InputError([fileError(name, "not-found", message)]);
}

/** As `findTarget`, where a mod will not do. */
export function findWorld(name: string, cwd: string): Target {
  const target = findTarget(name, cwd);
  if (target.kind !== "mod") return target;
  const message = `this is not a world. Name a world file, or a bundled world: ${quoteList(bundledWorlds())}.`;
  throw new InputError([fileError(name, "not-a-world", message)]);
}
