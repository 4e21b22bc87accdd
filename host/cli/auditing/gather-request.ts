// Finds on disk the zips that a hub would have been sent. Only the audit's process judges them.
import { dirname } from "node:path";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import type { AuditRequest } from "../../audit/request.ts";
import { type Place, readFile, statOf } from "../../disk/file-access.ts";
import { openModFiles } from "../../disk/find-mods.ts";
import { FolderFiles } from "../../disk/folder-files.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { shelfAround } from "../../disk/lone-mod.ts";
import { openMod } from "../../disk/open-world.ts";
import { MAX_ZIP_BYTES } from "../../packages/files/limits.ts";
import { MANIFEST_FILE } from "../../packages/files/mod-files.ts";
import { needsCompiling } from "../../packages/mod/code.ts";
import { isSource, type Offer, openOffer } from "../../packages/mod/offer.ts";
import { packMod } from "../../packages/mod/pack.ts";
import { Problems } from "../../packages/problems.ts";
import { mayBe } from "../../packages/world/candidates.ts";
import { chooseMods } from "../../packages/world/choose-mods.ts";
import { FLAT_WORLD, madeWorld } from "../../packages/world/flat-world.ts";
import { writeZip } from "../../packages/zip/write-zip.ts";
import { readModOrRefuse } from "../packages/read-or-refuse.ts";
import { compileLazily } from "../packages/toolchain.ts";

/** Of a source folder, the manifest is enough for the audit to say what it is. */
function zipAt(place: Place): Uint8Array {
  if (!statOf(place)?.isDirectory()) return readFile(place, MAX_ZIP_BYTES);
  const offer = openOffer(openModFiles(place, ""));
  return writeZip(offer.files.select((path) => !isSource(offer) || path === MANIFEST_FILE));
}

/** If no choice of them will do, it gives the candidates, so that the audit can say why. */
function dependenciesOf(place: Place): Offer[] {
  const subject = new Problems().attempt(() => openOffer(openModFiles(place, "")));
  if (!subject || isSource(subject)) return [];
  const bundle = installedBundle();
  const { id, version, depends = {} } = subject.manifest.value;
  const shelf = shelfAround(place, [subject], [], bundle);
  const world = madeWorld({ ...FLAT_WORLD, mods: [`${id}@${version}`] });
  const chosen = new Problems().attempt(() => chooseMods({ world, shelf, bundle }));
  const others = shelf.offers.filter((offer) => offer !== subject);
  if (chosen) return others.filter((offer) => chosen.includes(offer));

  const wanted = new Set(Object.keys(depends));
  const releasesOf = (one: string): Offer[] =>
    others.filter(({ manifest }) => manifest.value.id === one);
  for (const one of wanted) {
    for (const { manifest } of releasesOf(one))
      for (const next of Object.keys(manifest.value.depends ?? {})) wanted.add(next);
  }
  const absent = [...wanted].filter((one) => releasesOf(one).length === 0);
  const unreadable = shelf.broken.filter((offer) => absent.some((one) => mayBe(offer, one)));
  if (unreadable.length > 0)
    throw new InputError(unreadable.flatMap(({ diagnostics }) => diagnostics));
  return [...wanted].flatMap(releasesOf);
}

/** A dependency that is a source is built, as for any lone mod. */
async function packed(offer: Offer): Promise<Uint8Array> {
  const { files } = offer;
  if (!needsCompiling(offer) || !(files instanceof FolderFiles)) {
    return packMod(readModOrRefuse(offer)).zip;
  }
  const target = { kind: "mod", path: files.folder, label: files.location } as const;
  const { subject } = await openMod(target, { cwd: dirname(files.folder), compile: compileLazily });
  return packMod(subject).zip;
}

/** Throws InputError if a file cannot be read, or a dependency cannot be packed. */
export async function gatherRequest(place: Place, previous?: Place): Promise<AuditRequest> {
  const request = { zip: zipAt(place), previous: previous && zipAt(previous) };
  const dependencies: Uint8Array[] = [];
  for (const offer of [place, previous].flatMap((one) => (one ? dependenciesOf(one) : [])))
    dependencies.push(await packed(offer));
  return { ...request, dependencies };
}
