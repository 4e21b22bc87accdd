// A mod named by itself runs in a world made for it: flat, with its dependencies.
import { realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type Diagnostic, InputError } from "../../kernel/formats/diagnostic.ts";
import type { WorldDocument } from "../../kernel/formats/documents.ts";
import { namespaceOf } from "../../kernel/formats/names.ts";
import type { Bundle } from "../packages/bundle.ts";
import { diagnosticAt } from "../packages/documents/parse.ts";
import { type Offer, openOffer, type Shelf, stockShelf } from "../packages/mod/offer.ts";
import { checkDocumentsAlone } from "../packages/mod/read-source.ts";
import { Problems } from "../packages/problems.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { checkAnyway } from "../packages/world/check-anyway.ts";
import type { WorldInput } from "../packages/world/choose-mods.ts";
import { FLAT_WORLD, flatWorldWith, madeWorld } from "../packages/world/flat-world.ts";
import { parseRequest } from "../packages/world/world-file.ts";
import type { Place } from "./file-access.ts";
import { findMods, MODS_FOLDER, openModFiles } from "./find-mods.ts";
import { officialSources } from "./installed-bundle.ts";

export interface LoneModOptions {
  cwd: string;
  /** Replaces keys of the world that is made for the mod. Its `mods` are loaded as well. */
  world?: Partial<WorldDocument>;
  /** Folders or zips to load as well. */
  extraMods?: string[];
  /** Mods that may be loaded, in preference to those beside the mod. */
  offers?: readonly Offer[];
}

interface LoneModWorld {
  input: WorldInput;
  subject: Offer;
  notes: string[];
}

export function openNamedMod(place: Place, location: string): Offer {
  const offer = openOffer(openModFiles(place, location));
  const isOfficial = officialSources().includes(realpathSync(place.path));
  return isOfficial ? { ...offer, officialSource: true } : offer;
}

/** A neighbour that cannot be read, or that takes a name already spoken for, is passed over. */
export function shelfAround(
  place: Place,
  named: Offer[],
  wanted: string[],
  bundle: Bundle,
  spares: readonly Offer[] = [],
): Shelf {
  const namedIds = new Set(named.map(({ manifest }) => manifest.value.id));
  const isFree = (id: string): boolean => !namedIds.has(id) && !bundle.reserves(id);
  const needed = [
    ...wanted,
    ...named.flatMap(({ manifest }) => Object.keys(manifest.value.depends ?? {})),
  ];
  const folders = [
    { path: join(place.path, MODS_FOLDER), label: MODS_FOLDER },
    { path: dirname(place.path), label: ".." },
  ];
  const shelves = (needed.some(isFree) ? folders : []).map(
    (folder) => new Problems().attempt(() => findMods(folder, place.path)) ?? stockShelf([]),
  );
  const neighbours = shelves.flatMap(({ offers }) => offers);
  const spareIds = new Set(spares.map(({ manifest }) => manifest.value.id));
  const others = [
    ...spares,
    ...neighbours.filter(({ manifest }) => !spareIds.has(manifest.value.id)),
  ];
  return {
    offers: [...named, ...others.filter(({ manifest }) => isFree(manifest.value.id))],
    broken: shelves.flatMap(({ broken }) => broken),
    where: "beside this mod or in its mods folder",
    holdsUnrelated: true,
  };
}

function worldAround(
  place: Place,
  bundle: Bundle,
  { cwd, world: overrides, extraMods = [], offers }: LoneModOptions,
): LoneModWorld {
  const subject = openNamedMod(place, "");
  const extras = extraMods.map((name) => {
    const path = resolve(cwd, name);
    const label = relative(place.path, path).replaceAll(sep, "/");
    return openNamedMod({ path, label }, label);
  });
  const named = [subject, ...extras];
  // A mod that is named takes the place of whichever release the world asks for.
  const isNamed = (id: string): boolean => named.some(({ manifest }) => manifest.value.id === id);
  const mods = (overrides?.mods ?? []).filter((entry) => !isNamed(parseRequest(entry).id));
  const wanted = mods.map((entry) => parseRequest(entry).id);
  const shelf = shelfAround(place, named, wanted, bundle, offers);
  return { ...flatWorldWith(named, shelf, bundle, { ...overrides, mods }), subject };
}

/** What is wrong in the documents of a mod that cannot be given a world. */
function checkWithoutWorld(place: Place, bundle: Bundle): Diagnostic[] {
  const { offers, broken } = stockShelf([["", () => openModFiles(place, "")]]);
  const subject = offers.at(0) ?? broken[0].mended;
  if (!subject || bundle.reserves(subject.manifest.value.id)) {
    const files = subject?.files ?? broken[0].files;
    return files ? checkDocumentsAlone(files) : [];
  }
  const world = madeWorld({ ...FLAT_WORLD, mods: [subject.manifest.value.id] });
  return checkAnyway({ world, shelf: shelfAround(place, [subject], [], bundle), bundle });
}

/** If there can be no such world, the error also has what is wrong in the mod's documents. */
export function worldForMod(place: Place, bundle: Bundle, options: LoneModOptions): LoneModWorld {
  const problems = new Problems();
  const world = problems.attempt(() => worldAround(place, bundle, options));
  if (world) return world;
  throw new InputError([...problems.diagnostics, ...checkWithoutWorld(place, bundle)]);
}

/** Dialogue loads without a mod to run it, so its author would meet only silence. */
export function unspokenDialogue(loaded: LoadedWorld, { manifest }: Offer): Diagnostic[] {
  const { id } = manifest.value;
  const isRun = loaded.mods.some((mod) => mod.manifest.value.provides?.includes("speaker"));
  if (isRun || loaded.bundle.reserves(id)) return [];
  const rules = loaded.modSet.catalogue.ofKind("rule");
  if (!rules.some((rule) => namespaceOf(rule.id) === id)) return [];
  const message =
    'no mod here provides "speaker", so this mod\'s dialogue rules will not be used. ' +
    'Add "dialogue": "*" to "depends".';
  return [diagnosticAt(manifest, "", "unspoken-dialogue", message, "warning")];
}
