// Small mods and worlds, as maps from path to content.

import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { memoryFiles } from "../../../host/packages/files/mod-files.ts";
import { openOffer } from "../../../host/packages/mod/offer.ts";
import { readMod } from "../../../host/packages/mod/read-mod.ts";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { loadWorld } from "../../fixtures/load-world.ts";

export const bundle = installedBundle();

/** (module (memory (export "memory") 1) (func (export "run-system") (param i32))) */
export const SMALLEST_MODULE = Buffer.from(
  "0061736d0100000001050160017f00030201000503010001071702066d656d6f727902000a72756e2d73797374656d00000a040102000b",
  "hex",
);

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export function manifest(id, rest = {}) {
  const about = { title: id, authors: ["a"], license: "MIT", engine: "*", role: "always" };
  return { format: 1, kind: "mod", id, version: "1.0.0", ...about, ...rest };
}

export function world(mods, rest = {}) {
  const components = { rules: { preset: "rules12" } };
  return { format: 1, kind: "world", base: "core:world/flat", mods, components, ...rest };
}

export function dataMod(id, rest = {}) {
  return {
    "mod.json": json(manifest(id, rest)),
    "class/car.json": json({ format: 1, kind: "class", id: `${id}:prop/car` }),
  };
}

export function codeMod(id, wasm = {}, rest = {}) {
  const code = { module: "code.wasm", caps: [], fuelPerTick: 100_000, memMB: 1, ...wasm };
  const system = { id: `${id}:system/main`, phase: "systems", mode: "deterministic" };
  return {
    "mod.json": json(manifest(id, { wasm: code, ...rest })),
    "main.json": json({ format: 1, kind: "system", ...system }),
    "code.wasm": SMALLEST_MODULE,
  };
}

export const filesOf = (files, location = "") => memoryFiles(location, Object.entries(files));

export const read = (modFiles) => readMod(openOffer(modFiles));

/** `mods` is a map from a folder's name under mods/ to its files. */
export function load(document, mods, rest = {}) {
  const files = Object.entries(mods).map(([name, mod]) => filesOf(mod, `mods/${name}`));
  return loadWorld({ world: document, mods: files, bundle, ...rest });
}

/** The diagnostics that `action` throws. */
export function refusal(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics;
    throw error;
  }
  throw new Error("Nothing was refused.");
}

export const places = (diagnostics) =>
  diagnostics.map(({ severity, code, file, pointer }) => `${severity} ${code} ${file}#${pointer}`);
