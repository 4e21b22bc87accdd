// Packages to upload, and a stand-in for their audit.
import { createHash } from "node:crypto";
import { conclude } from "../../../host/audit/conclude.ts";
import { openOffer } from "../../../host/packages/mod/offer.ts";
import { packageHash, packMod, signMod } from "../../../host/packages/mod/pack.ts";
import { keyFromSecret } from "../../../host/packages/signing/keys.ts";
import { zipFiles } from "../../../host/packages/zip/read-zip.ts";
import { dataMod, filesOf, read } from "../packages/sample-mods.ts";

export const keyNumbered = (number: number) => keyFromSecret(new Uint8Array(32).fill(number));
export const AUTHOR = keyNumbered(1);

/** `files` is a source, as an object or a Map from path to content. */
export function signedZip(files, key = AUTHOR): Uint8Array {
  const { mod } = read(filesOf(files instanceof Map ? Object.fromEntries(files) : files));
  return packMod(signMod(mod, key)).zip;
}

/** A mod with no code. `rest` goes into its manifest. */
export const modZip = (id: string, rest = {}, key = AUTHOR) => signedZip(dataMod(id, rest), key);

/** A mod of one asset that does not compress, so that its zip is a little over this size. */
export function heavyZip(id: string, bytes: number, more = {}): Uint8Array {
  const noise = createHash("shake256", { outputLength: bytes }).update(id).digest();
  return signedZip({ "mod.json": dataMod(id)["mod.json"], "noise.bin": noise, ...more });
}

export const manifestIn = (zip: Uint8Array) => openOffer(zipFiles("zip", zip)).manifest.value;

/** What an audit would give if it found these and no more. */
export function auditFinding(zip: Uint8Array, findings = [], recordings = new Map()) {
  const { mod } = read(zipFiles("zip", zip));
  const { id, version, title } = mod.manifest.value;
  const about = { id, version, title, hash: packageHash(mod) };
  return { report: conclude({ package: about, findings }), recordings };
}

export const passEverything = async ({ zip }) => auditFinding(zip);
