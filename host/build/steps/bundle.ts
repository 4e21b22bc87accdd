// Packs and signs the official mods, with the meshes of `core`'s wardrobe.
// It runs last, because checking and compiling them needs what the other steps generate.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { compileLazily } from "../../cli/packages/toolchain.ts";
import { buildWorld } from "../../disk/build-world.ts";
import type { Place } from "../../disk/file-access.ts";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { BUNDLE_FOLDER, officialSources, PUBLIC_KEY_FILE } from "../../disk/installed-bundle.ts";
import { openNamedMod } from "../../disk/lone-mod.ts";
import { createKey, readKey } from "../../disk/signing-key.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { wardrobeFiles } from "../../maps/wardrobe/wardrobe.ts";
import { Bundle } from "../../packages/bundle.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import { stockShelf } from "../../packages/mod/offer.ts";
import { packMod, signMod } from "../../packages/mod/pack.ts";
import { readKeyFile } from "../../packages/signing/key-file.ts";
import type { SigningKey } from "../../packages/signing/keys.ts";
import { flatWorldWith } from "../../packages/world/flat-world.ts";
import { writeGenerated } from "../write-file.ts";

function placeOf(path: string): Place {
  return { path, label: relative(INSTALL_ROOT, path).replaceAll(sep, "/") };
}

function officialKey(): SigningKey {
  const given = process.env.MODYARD_SIGNING_KEY;
  if (given) return readKeyFile("MODYARD_SIGNING_KEY", Buffer.from(given));
  const place = placeOf(join(INSTALL_ROOT, ".signing-key"));
  return existsSync(place.path) ? readKey(place) : createKey(place);
}

export default async function bundleOfficialMods(): Promise<void> {
  for (const [path, bytes] of await wardrobeFiles()) writeGenerated(path, bytes);
  const key = officialKey();
  const sources = officialSources().map(placeOf);
  const offers = sources.map((place) => openNamedMod(place, place.label));
  const bundle = new Bundle(key.publicKey, offers);

  const outputs = new Map<string, Uint8Array | string>([[PUBLIC_KEY_FILE, `${key.publicKey}\n`]]);
  for (const offer of offers) {
    const { input } = flatWorldWith([offer], stockShelf([]), bundle);
    const { mods } = await buildWorld(input, { compile: compileLazily });
    const mod = mods.find(({ files }) => files === offer.files) as Mod;
    outputs.set(`${mod.manifest.value.id}.zip`, packMod(signMod(mod, key)).zip);
  }

  writeFiles([...outputs].map(([name, content]) => [placeOf(join(BUNDLE_FOLDER, name)), content]));
  for (const name of readdirSync(BUNDLE_FOLDER)) {
    if (name.endsWith(".zip") && !outputs.has(name)) rmSync(join(BUNDLE_FOLDER, name));
  }
}
