// The official mods and worlds that are installed with Modyard.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Bundle, damagedBundle } from "../packages/bundle.ts";
import { MANIFEST_FILE } from "../packages/files/mod-files.ts";
import { accessing } from "./file-access.ts";
import { INSTALL_ROOT } from "./install-root.ts";

/** Holds `ID.zip` for each official mod, and the public key. */
export const BUNDLE_FOLDER: string = join(INSTALL_ROOT, "content", "generated");
export const PUBLIC_KEY_FILE = "official-key.txt";
export const WORLDS_FOLDER: string = join(INSTALL_ROOT, "content", "worlds");

function namesIn(folder: string, ending = ""): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(ending) && !name.startsWith(".")).sort();
}

export function bundledWorlds(): string[] {
  return namesIn(WORLDS_FOLDER, ".json").map((name) => basename(name, ".json"));
}

/** The folders that the bundle is built from. */
export function officialSources(): string[] {
  return ["content", "mods"]
    .map((name) => join(INSTALL_ROOT, name))
    .flatMap((parent) => namesIn(parent).map((name) => join(parent, name)))
    .filter((folder) => existsSync(join(folder, MANIFEST_FILE)));
}

function read(name: string): Buffer {
  return accessing(`bundle/${name}`, "read", () => readFileSync(join(BUNDLE_FOLDER, name)));
}

export function bundledZip(id: string): Uint8Array {
  return read(`${id}.zip`);
}

export function installedBundle(): Bundle {
  if (!existsSync(join(BUNDLE_FOLDER, PUBLIC_KEY_FILE))) {
    throw damagedBundle("it has not been built");
  }
  return Bundle.fromZips(
    read(PUBLIC_KEY_FILE).toString().trim(),
    namesIn(BUNDLE_FOLDER, ".zip").map((name) => [basename(name, ".zip"), read(name)]),
  );
}
