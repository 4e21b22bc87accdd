// How a recording finds its mods. It holds every package that is not the official bundle's own, and
// names those that are by the hashes in its lock.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile, WorldDocument } from "../../../kernel/formats/documents.ts";
import type { Bundle } from "../../packages/bundle.ts";
import { jsonBytes } from "../../packages/files/text.ts";
import { compareLocks } from "../../packages/lock/compare-locks.ts";
import { makeLock } from "../../packages/lock/make-lock.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import { type Offer, openOffer, stockShelf } from "../../packages/mod/offer.ts";
import { packageHash, packedFiles } from "../../packages/mod/pack.ts";
import { readMod } from "../../packages/mod/read-mod.ts";
import { manifestHash } from "../../packages/mod/read-package.ts";
import { activate, type LoadedWorld } from "../../packages/world/activate.ts";
import { MOD_TABLES, planWorld } from "../../packages/world/plan-world.ts";
import { readDocument } from "../../packages/world/world-file.ts";
import { zipFiles } from "../../packages/zip/read-zip.ts";
import { PRICE_TABLE_VERSION } from "../../sandbox/prices.ts";
import { checkCode } from "../check-code.ts";
import { ENGINE_ID } from "../saves/engine.ts";
import type { Recording } from "./recording.ts";
import type { Provenance } from "./recording-file.ts";

/** A lock pins these files, but no world reads them, so a recording does without. */
const UNREAD_FILES = ["/world/build", "/world/registry"];

export interface RecordedMods {
  loaded: LoadedWorld;
  /** How this installation differs from the one that made the recording, as clauses. */
  changes: string[];
}

export function provenanceOf(loaded: LoadedWorld): Provenance {
  const { world, bundle, mods } = loaded;
  const isBundled = ({ manifest, files }: Mod): boolean =>
    bundle.offers.get(manifest.value.id)?.files === files;
  const others = mods.filter((mod) => !isBundled(mod));
  return {
    world: jsonBytes({ ...world.value, $schema: undefined }),
    lock: jsonBytes(makeLock(loaded, PRICE_TABLE_VERSION)),
    packages: new Map(others.map((mod) => [mod.manifest.value.id, packedFiles(mod)])),
  };
}

function bundledHash({ offers }: Bundle, id: string): string | undefined {
  const offer = offers.get(id);
  return offer && manifestHash(offer.manifestBytes);
}

/**
 * An unsigned package may have an official name only if it is, byte for byte, the bundle's: it was
 * run from its source folder. Any other gives way to the bundle's own.
 */
export function admit(offer: Offer, bundle: Bundle): Offer[] {
  if (bundle.checkName(offer).length === 0) return [offer];
  const isSame = packageHash(readMod(offer).mod) === bundledHash(bundle, offer.manifest.value.id);
  return isSame ? [{ ...offer, officialSource: true }] : [];
}

function load({ world, lock, file }: Recording, offers: Offer[], bundle: Bundle): LoadedWorld {
  const held = new Map(offers.map(({ manifest: { value } }) => [value.id, value.version]));
  const ids = lock.order.filter((id) => held.has(id) || bundle.offers.has(id));
  const mods = ids.map((id) => (held.has(id) ? `${id}@${held.get(id)}` : id));
  // A recording shows what did run, whatever a hub has said of it since.
  const document: WorldDocument = { ...world, engine: undefined, curated: undefined, mods };
  if (!ids.includes(world.gamemode ?? "")) document.gamemode = undefined;
  for (const table of MOD_TABLES) {
    const entries = Object.entries(world[table] ?? {}).filter(([id]) => ids.includes(id));
    document[table] = Object.fromEntries(entries);
  }
  const plan = planWorld({
    world: readDocument(`${file}/world`, jsonBytes(document), "world"),
    shelf: { ...stockShelf([]), offers, where: "in the recording" },
    bundle,
    readBeside: () => new Uint8Array(),
  });
  const loaded = activate(plan);
  const refusals = checkCode(loaded.modSet).filter(({ severity }) => severity === "error");
  if (refusals.length > 0) throw new InputError(refusals);
  return loaded;
}

function isOtherBundle({ mods }: Lockfile, offers: Offer[], bundle: Bundle): boolean {
  const held = new Set(offers.map(({ manifest }) => manifest.value.id));
  return mods.some(({ id, hash }) => !held.has(id) && hash !== bundledHash(bundle, id));
}

function changesSince(lock: Lockfile, loaded: LoadedWorld): string[] {
  const changes = compareLocks(lock, makeLock(loaded, PRICE_TABLE_VERSION));
  return changes.filter(({ pointer }) => !UNREAD_FILES.includes(pointer)).map(({ text }) => text);
}

/** Its packages are verified like any stranger's. Throws `InputError`. */
export function loadRecordedMods(recording: Recording, bundle: Bundle): RecordedMods {
  const { file, engine, lock, packages } = recording;
  const offers = [...packages].flatMap(([name, zip]) =>
    admit(openOffer(zipFiles(`${file}/${name}`, zip)), bundle),
  );
  const changes =
    engine !== ENGINE_ID ? [`it was made by Modyard ${engine}, and this is ${ENGINE_ID}`] : [];
  let loaded: LoadedWorld;
  try {
    loaded = load(recording, offers, bundle);
  } catch (error) {
    const isOtherInstallation = engine !== ENGINE_ID || isOtherBundle(lock, offers, bundle);
    if (!(error instanceof InputError) || !isOtherInstallation || offers.length === 0) throw error;
    // Its keyframes still open, with those mods' data dormant.
    const [first] = error.diagnostics.filter(({ severity }) => severity === "error");
    changes.push(`the mods that it holds do not load here (${first.file}: ${first.message})`);
    loaded = load(recording, [], bundle);
  }
  return { loaded, changes: [...changes, ...changesSince(lock, loaded)] };
}
