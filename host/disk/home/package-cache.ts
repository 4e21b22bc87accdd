// Zips from hubs, by package hash. Each is verified again whenever it is read.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { MAX_ZIP_BYTES } from "../../packages/files/limits.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import { hubLocation, isSource, openOffer } from "../../packages/mod/offer.ts";
import { readMod } from "../../packages/mod/read-mod.ts";
import { manifestHash } from "../../packages/mod/read-package.ts";
import { Problems } from "../../packages/problems.ts";
import { zipFiles } from "../../packages/zip/read-zip.ts";
import { type Place, readFile, statOf } from "../file-access.ts";
import { removeAbandoned, writeFiles } from "../write-files.ts";
import { hexOf, inHome } from "./home-folder.ts";

/** One package, as a lock or a list of approvals names it. */
export interface Pinned {
  id: string;
  version: string;
  hash: string;
  /** The key that must have signed it. */
  publisher?: string;
}

export interface HubPackage {
  pinned: Pinned;
  mod: Mod;
  zip: Uint8Array;
}

function placeOf({ hash }: Pinned): Place {
  return inHome("packages", `${hexOf(hash)}.zip`);
}

/** The package, or else a sentence that says how the zip differs from what is pinned. */
export function openPinned(pinned: Pinned, zip: Uint8Array): HubPackage | string {
  const problems = new Problems();
  const offer = problems.attempt(() => openOffer(zipFiles(hubLocation(pinned.id), zip)));
  if (offer && (isSource(offer) || manifestHash(offer.manifestBytes) !== pinned.hash)) {
    return `Its package hash is not ${pinned.hash}.`;
  }
  const reading = offer && problems.attempt(() => readMod(offer));
  problems.add(reading?.diagnostics ?? []);
  const fault = problems.diagnostics.find(({ severity }) => severity === "error");
  if (fault || !reading) return `${fault?.file} fails its check, ${fault?.code}.`;

  const { mod } = reading;
  const { id, version } = mod.manifest.value;
  if (id !== pinned.id || version !== pinned.version) return `It is "${id}" ${version}.`;
  if (!mod.signature || mod.signature.signer !== pinned.publisher) {
    return `It is not signed by its publisher, ${pinned.publisher ?? "who is not named"}.`;
  }
  return { pinned, mod, zip };
}

/** Undefined if the cache lacks it. Throws InputError if the copy is damaged. */
export function readCached(pinned: Pinned): HubPackage | undefined {
  const place = placeOf(pinned);
  if (!statOf(place)) return undefined;
  const opened = openPinned(pinned, readFile(place, MAX_ZIP_BYTES));
  if (typeof opened !== "string") return opened;
  const message =
    `this copy of "${pinned.id}" ${pinned.version} is not what was locked or installed. ` +
    `${opened} Run \`modyard fetch\` on the world to get it again.`;
  throw new InputError([fileError(place.label, "damaged-cache", message)]);
}

export function addToCache(packages: readonly HubPackage[]): void {
  for (const { pinned, zip } of packages) {
    removeAbandoned(placeOf(pinned));
    writeFiles([[placeOf(pinned), zip]]);
  }
}
