import { type FileSet, MANIFEST_FILE, SIGNATURE_FILE } from "../files/mod-files.ts";
import { jsonBytes } from "../files/text.ts";
import { hashBytes } from "../hash.ts";
import type { SigningKey } from "../signing/keys.ts";
import { signatureFile } from "../signing/signature.ts";
import { zipFiles } from "../zip/read-zip.ts";
import { writeZip } from "../zip/write-zip.ts";
import { modulePath } from "./code.ts";
import type { Mod } from "./mod.ts";
import { isSource } from "./offer.ts";
import { ASSET_KIND, manifestHash } from "./read-package.ts";

/** The bytes of the `mod.json` that a mod's package has. */
function packedManifest(mod: Mod): Uint8Array {
  if (!isSource(mod)) return mod.manifestBytes;
  const { manifest, content, documents } = mod;
  const module = modulePath(manifest.value);
  const code = content.get(module ?? "");
  const table = [...content]
    .filter(([path]) => path !== module)
    .map(([path, bytes]) => ({
      path,
      kind: Object(documents.get(path)?.value).kind ?? ASSET_KIND,
      hash: hashBytes(bytes),
    }));
  return jsonBytes({
    ...manifest.value,
    // It names a file on the author's machine.
    $schema: undefined,
    wasm: code && { ...manifest.value.wasm, module, hash: hashBytes(code) },
    content: table,
  });
}

/** The hash that locks pin and signatures cover. A source has that of the package it packs to. */
export function packageHash(mod: Mod): string {
  return manifestHash(packedManifest(mod));
}

/** The mod with a new signature, in place of any that it had. */
export function signMod(mod: Mod, key: SigningKey): Mod & Required<Pick<Mod, "signature">> {
  return {
    ...mod,
    signature: { file: signatureFile(packageHash(mod), key), signer: key.publicKey },
  };
}

/** Every file of the mod's package. */
export function packedFiles(mod: Mod): FileSet {
  const files = new Map(mod.content).set(MANIFEST_FILE, packedManifest(mod));
  return mod.signature ? files.set(SIGNATURE_FILE, mod.signature.file) : files;
}

/** The mod as a zip. Throws InputError if that is past a limit, so that nobody could load it. */
export function packMod(mod: Mod): { zip: Uint8Array; hash: string } {
  const files = packedFiles(mod);
  const zip = writeZip(files);
  zipFiles(mod.manifest.file, zip);
  return { zip, hash: manifestHash(files.get(MANIFEST_FILE) as Uint8Array) };
}
