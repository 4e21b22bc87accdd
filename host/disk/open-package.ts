import { InputError } from "../../kernel/formats/diagnostic.ts";
import { diagnosticAt } from "../packages/documents/parse.ts";
import { type ModFiles, SIGNATURE_FILE } from "../packages/files/mod-files.ts";
import type { ModReading } from "../packages/mod/mod.ts";
import { isSource, openOffer } from "../packages/mod/offer.ts";
import { readMod } from "../packages/mod/read-mod.ts";
import { Problems } from "../packages/problems.ts";
import type { Place } from "./file-access.ts";
import { openModFiles } from "./find-mods.ts";

function withoutSignature(files: ModFiles): ModFiles {
  return {
    location: files.location,
    select: (wanted) => files.select((path) => path !== SIGNATURE_FILE && wanted(path)),
  };
}

/** Reads a package by itself and holds it to its hashes. Throws InputError; returns warnings. */
export function openPackage(place: Place, { ignoreSignature = false } = {}): ModReading {
  const files = openModFiles(place, "");
  const offer = openOffer(ignoreSignature ? withoutSignature(files) : files);
  if (isSource(offer)) {
    const message =
      'this mod is a source: it has no "content" table of hashes to sign or verify. ' +
      "Run `modyard pack` on it first.";
    throw new InputError([diagnosticAt(offer.manifest, "", "not-a-package", message)]);
  }
  const reading = readMod(offer);
  const problems = new Problems();
  problems.add(reading.diagnostics);
  problems.stopOnError();
  return reading;
}
