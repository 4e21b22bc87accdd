// The work of `keygen`, `sign` and `verify`.
import { join } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { placeAt, statOf } from "../../disk/file-access.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { openPackage } from "../../disk/open-package.ts";
import { createKey, readKey } from "../../disk/signing-key.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { SIGNATURE_FILE } from "../../packages/files/mod-files.ts";
import { packageHash, packMod, signMod } from "../../packages/mod/pack.ts";
import { isPublicKey } from "../../packages/signing/keys.ts";
import type { Outcome } from "../outcome.ts";

export function makeKey(file: string, cwd: string): Outcome {
  const { publicKey } = createKey(placeAt(cwd, file));
  const lines = [
    `Wrote a secret key to ${file}. Keep it private, and keep a copy. Its public key is:`,
    publicKey,
  ];
  return { warnings: [], lines, details: { file, publicKey } };
}

export function signPackage(name: string, keyFile: string, cwd: string): Outcome {
  const place = placeAt(cwd, name);
  const { mod, diagnostics } = openPackage(place, { ignoreSignature: true });
  const signed = signMod(mod, readKey(placeAt(cwd, keyFile)));
  const { file, signer } = signed.signature;
  if (statOf(place)?.isDirectory()) writeFiles([[placeAt(cwd, join(name, SIGNATURE_FILE)), file]]);
  else writeFiles([[place, packMod(signed).zip]]);

  const { id, version } = mod.manifest.value;
  const lines = [`Signed "${id}" ${version} with ${signer}.`];
  return { warnings: diagnostics, lines, details: { id, version, hash: packageHash(mod), signer } };
}

export function verifyPackage(name: string, expected: string | undefined, cwd: string): Outcome {
  if (expected !== undefined && !isPublicKey(expected)) {
    // It is not quoted, in case it is the secret half.
    const message =
      '--signer takes a public key as `modyard keygen` prints it: "ed25519:" and 64 hex digits.';
    throw new InputError([fileError(name, "bad-signer", message)]);
  }
  const { mod, diagnostics } = openPackage(placeAt(cwd, name));
  const bundle = installedBundle();
  const refusals = bundle.checkName(mod);
  const signer = mod.signature?.signer;
  const standing = signer ? `signed by ${signer}` : "not signed";
  if (expected !== undefined && signer !== expected) {
    const message = `the package should be signed by ${expected}, but it is ${standing}.`;
    refusals.push(fileError(SIGNATURE_FILE, "wrong-signer", message));
  }
  if (refusals.length > 0) throw new InputError(refusals);

  const { id, version } = mod.manifest.value;
  const hash = packageHash(mod);
  const official = bundle.isOfficial(mod);
  const lines = [
    `"${id}" ${version} is intact, ${standing}, and ${official ? "" : "not "}official.`,
    hash,
  ];
  return {
    warnings: diagnostics,
    lines,
    details: { id, version, hash, signer: signer ?? null, official },
  };
}
