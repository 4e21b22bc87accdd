// Turns a world on disk into what a browser downloads: a world document and zips.
import { basename, dirname, join, resolve } from "node:path";
import { type Diagnostic, fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { type OfferedPackage, type Offering, packagePath } from "../../client/offering.ts";
import { buildWorld } from "../../disk/build-world.ts";
import { type Place, statOf } from "../../disk/file-access.ts";
import { findMods, MODS_FOLDER } from "../../disk/find-mods.ts";
import { findTarget, type Target } from "../../disk/find-target.ts";
import { bundledZip } from "../../disk/installed-bundle.ts";
import { openNamedMod } from "../../disk/lone-mod.ts";
import { openWorld } from "../../disk/open-world.ts";
import type { Bundle } from "../../packages/bundle.ts";
import { needsCompiling } from "../../packages/mod/code.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import { type Offer, stockShelf } from "../../packages/mod/offer.ts";
import { packMod } from "../../packages/mod/pack.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { flatWorldWith } from "../../packages/world/flat-world.ts";
import { parseRequest } from "../../packages/world/world-file.ts";
import { readModOrRefuse } from "../packages/read-or-refuse.ts";
import { compileLazily, requireSoundCode } from "../packages/toolchain.ts";

export interface StockOptions {
  cwd: string;
  /** Mods to load as well. */
  with?: string[];
  /** Folders of mods to list, switched off. */
  offer?: string[];
}

export interface Stock {
  offering: Offering;
  /** By path. */
  zips: Map<string, Uint8Array>;
  warnings: Diagnostic[];
  notes: string[];
}

function idOf({ manifest }: Offer): string {
  return manifest.value.id;
}

function nameOf(target: Target): string {
  const isGeneric = target.label === "world.json";
  return isGeneric ? basename(dirname(target.path)) : target.label.replace(/\.(json|zip)$/i, "");
}

function offeredFolders(target: Target, { cwd, offer = [] }: StockOptions): Place[] {
  const named = offer.map((label) => ({ path: resolve(cwd, label), label }));
  const absent = named.find((place) => !statOf(place)?.isDirectory());
  if (absent) {
    const message = "there is no such folder. Give --offer a folder that holds mods.";
    throw new InputError([fileError(absent.label, "not-found", message)]);
  }
  const beside = { path: join(dirname(target.path), MODS_FOLDER), label: MODS_FOLDER };
  return target.kind === "world" ? [beside, ...named] : named;
}

/** The world with more mods, which are granted what they ask for, as a mod by itself is. */
async function extended(
  { world, mods, bundle, verdicts }: LoadedWorld,
  extras: Offer[],
  spares: Offer[],
): Promise<{ loaded: LoadedWorld; notes: string[] }> {
  const taken = new Set(extras.map(idOf));
  const kept = mods.filter((mod) => !taken.has(idOf(mod)) && !bundle.offers.has(idOf(mod)));
  const listed = world.value.mods.filter((entry) => !taken.has(parseRequest(entry).id));
  for (const mod of kept) taken.add(idOf(mod));
  const offers = [...extras, ...kept, ...spares.filter((offer) => !taken.has(idOf(offer)))];
  const shelf = { ...stockShelf([]), offers, holdsUnrelated: true };
  const { input, notes } = flatWorldWith(extras, shelf, bundle, { ...world.value, mods: listed });
  return { loaded: await buildWorld({ ...input, verdicts }, { compile: compileLazily }), notes };
}

/** A mod that the world does not load yet, ready to pack. Throws InputError. */
async function prepared(offer: Offer, others: Offer[], bundle: Bundle): Promise<Mod> {
  if (!needsCompiling(offer)) return readModOrRefuse(offer);
  const shelf = { ...stockShelf([]), offers: [offer, ...others], holdsUnrelated: true };
  const { input } = flatWorldWith([offer], shelf, bundle);
  const { mods } = await buildWorld(input, { compile: compileLazily });
  return mods.find(({ files }) => files === offer.files) as Mod;
}

/** Adds a spare to `mods` if it can be built, and otherwise says why not. */
async function addSpares(
  mods: Map<string, Mod>,
  spares: Offer[],
  bundle: Bundle,
  { warnings, notes }: Pick<Stock, "warnings" | "notes">,
): Promise<void> {
  for (const offer of spares) {
    if (mods.has(idOf(offer))) continue;
    try {
      const others = [...mods.values(), ...spares].filter((other) => idOf(other) !== idOf(offer));
      mods.set(idOf(offer), await prepared(offer, others, bundle));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const first = error.diagnostics.find(({ severity }) => severity === "error") as Diagnostic;
      const message = `"${idOf(offer)}" is left off the mods screen: ${first.message}`;
      // Not everyone has the compiler for a mod in another language, so that is no cause for alarm.
      if (first.code === "missing-module") notes.push(message);
      else warnings.push({ ...first, severity: "warning", message });
    }
  }
}

/** By id. */
export function unbundledMods({ mods, bundle }: LoadedWorld): Map<string, Mod> {
  const unbundled = mods.filter((mod) => !bundle.standsFor(mod));
  return new Map(unbundled.map((mod) => [idOf(mod), mod]));
}

/** The bundle, and `mods` packed. */
export function stockOf(
  name: string,
  { world, bundle, verdicts = new Map() }: LoadedWorld,
  mods: Map<string, Mod>,
): Stock {
  const zips = new Map<string, Uint8Array>();
  const packages: OfferedPackage[] = [];
  const add = (id: string, isBundled: boolean, zip: Uint8Array): void => {
    zips.set(packagePath({ id, isBundled }), zip);
    packages.push({ id, isBundled, bytes: zip.length });
  };
  for (const id of bundle.offers.keys()) add(id, true, bundledZip(id));
  for (const [id, mod] of mods) add(id, false, packMod(mod).zip);

  const offering = {
    name,
    world: world.value,
    publicKey: bundle.publicKey,
    packages,
    verdicts: [...verdicts],
  };
  return { offering, zips, warnings: [], notes: [] };
}

export interface Playable extends Pick<Stock, "warnings" | "notes"> {
  name: string;
  loaded: LoadedWorld;
  /** Mods that are at hand, whether or not it loads them. */
  spares: Offer[];
}

/** Builds sources as needed. Throws InputError if the world would not load. */
export async function openPlayable(
  name: string | undefined,
  options: StockOptions,
): Promise<Playable> {
  const { cwd } = options;
  const target = findTarget(name, cwd);
  const folders = offeredFolders(target, options);
  const opened = await openWorld(name, { cwd, compile: compileLazily });
  const { bundle } = opened;
  const spares = folders
    .flatMap((folder) => findMods(folder).offers)
    .filter((offer) => !bundle.reserves(idOf(offer)));
  const extras = (options.with ?? []).map((label) =>
    openNamedMod({ path: resolve(cwd, label), label }, label),
  );
  const { loaded, notes } =
    extras.length > 0 ? await extended(opened, extras, spares) : { loaded: opened, notes: [] };
  const warnings = await requireSoundCode(loaded);
  return { name: nameOf(target), loaded, spares, warnings, notes: [...opened.notes, ...notes] };
}

/** As `openPlayable`. */
export async function stockWorld(world: string | undefined, options: StockOptions): Promise<Stock> {
  const { name, loaded, spares, warnings, notes } = await openPlayable(world, options);
  const mods = unbundledMods(loaded);
  await addSpares(mods, spares, loaded.bundle, { warnings, notes });
  return { ...stockOf(name, loaded, mods), warnings, notes };
}
