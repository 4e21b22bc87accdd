// Nothing here is named after a file or a folder, so a report is the same wherever it is made.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import type { Bundle } from "../../packages/bundle.ts";
import { diagnosticAt } from "../../packages/documents/parse.ts";
import {
  isSource,
  type Offer,
  openOffer,
  type Shelf,
  stockShelf,
} from "../../packages/mod/offer.ts";
import { manifestHash } from "../../packages/mod/read-package.ts";
import { Problems } from "../../packages/problems.ts";
import { zipFiles } from "../../packages/zip/read-zip.ts";
import { admit } from "../../runtime/recording/provenance.ts";
import type { Release } from "../report.ts";

/** What the names of other mods' files start with, in diagnostics. */
export const OTHERS_FILES = /^(mods|bundle)\//;

/** Reads only its manifest. Throws InputError. */
export function openSubject(zip: Uint8Array, bundle: Bundle): Offer {
  const offer = openOffer(zipFiles("package.zip", zip, ""));
  if (!isSource(offer)) return admit(offer, bundle)[0] ?? offer;
  const message =
    'this mod is a source: it has no "content" table of hashes. An audit compiles nothing, so run `modyard pack` on it, and audit the zip.';
  throw new InputError([diagnosticAt(offer.manifest, "", "not-a-package", message)]);
}

export function releaseOf({ manifest, manifestBytes }: Offer): Release {
  const { id, version } = manifest.value;
  return { id, version, hash: manifestHash(manifestBytes) };
}

function openDependency(zip: Uint8Array): Offer {
  const { id, version } = openOffer(zipFiles("dependency.zip", zip)).manifest.value;
  return openOffer(zipFiles(`mods/${id}-${version}`, zip));
}

/** As beside any lone mod, one that cannot be read or that takes a name in use is passed over. */
export function shelfFor(subject: Offer, zips: readonly Uint8Array[], bundle: Bundle): Shelf {
  const isFree = ({ manifest: { value } }: Offer): boolean =>
    value.id !== subject.manifest.value.id && !bundle.reserves(value.id);
  const others = zips
    .flatMap((zip) => new Problems().attempt(() => openDependency(zip)) ?? [])
    .filter(isFree)
    .sort((a, b) => byCodeUnit(releaseOf(a).hash, releaseOf(b).hash));
  return {
    ...stockShelf([]),
    offers: [subject, ...others],
    where: "beside this package, or on the hub that audits it",
    holdsUnrelated: true,
  };
}
