// A package lists every file with its hash, and is held to that list exactly.
import { type Diagnostic, fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { diagnosticAt, type ParsedFile, parseDocument } from "../documents/parse.ts";
import { valueAt } from "../documents/pointer.ts";
import { limitJson } from "../files/limits.ts";
import { type FileSet, fileLabel, MANIFEST_FILE, SIGNATURE_FILE } from "../files/mod-files.ts";
import { checkPaths, foldCase, pathProblem } from "../files/paths.ts";
import { withLineFeeds, withoutByteOrderMark } from "../files/text.ts";
import { hashBytes } from "../hash.ts";
import { Problems } from "../problems.ts";
import { verifiedSigner } from "../signing/signature.ts";
import { modulePath } from "./code.ts";
import type { Mod, ModReading } from "./mod.ts";
import type { Offer } from "./offer.ts";

export const ASSET_KIND = "asset";
const RAW_KINDS = new Set([ASSET_KIND, "script"]);

const LINE_ENDS_DIFFER =
  "only its line ends differ from the packed file: they are now CRLF, which Git on Windows " +
  'often does. Restore it, and put "* -text" in .gitattributes or keep the package as a zip.';

/** A file that the manifest promises. */
interface Listing {
  path: string;
  kind: string;
  hash: string | undefined;
  pointer: string;
}

export function manifestHash(manifestBytes: Uint8Array): string {
  return hashBytes(withoutByteOrderMark(manifestBytes));
}

function listingsOf({ manifest }: Offer): Listing[] {
  const listings: Listing[] = (manifest.value.content ?? []).map(({ path, kind, hash }, index) => ({
    path: path.normalize("NFC"),
    kind,
    hash,
    pointer: `/content/${index}/path`,
  }));
  const path = modulePath(manifest.value);
  if (path === undefined) return listings;
  const hash = manifest.value.wasm?.hash;
  return [...listings, { path, kind: ASSET_KIND, hash, pointer: "/wasm/module" }];
}

function checkHash(file: string, bytes: Uint8Array, expected: string): Diagnostic[] {
  if (hashBytes(bytes) === expected) return [];
  if (hashBytes(withLineFeeds(bytes)) === expected) {
    return [fileError(file, "line-ends", LINE_ENDS_DIFFER)];
  }
  const cause =
    hashBytes(withLineFeeds(withoutByteOrderMark(bytes))) === expected
      ? "an editor has added a byte-order mark, so it no longer matches its hash in mod.json."
      : "this file does not match its hash in mod.json.";
  const message = `${cause} Get a fresh copy of the package, or edit the mod's source and pack it again.`;
  return [fileError(file, "hash-mismatch", message)];
}

/** A diagnostic for each difference between the list and the files. */
function checkListings(offer: Offer, listings: Listing[], found: FileSet): Diagnostic[] {
  const { manifest, files } = offer;
  const diagnostics: Diagnostic[] = [];
  const spellings = new Map([...found.keys()].map((path) => [foldCase(path), path]));
  const unlisted = new Set(found.keys());
  const hashes = new Map<string, string | undefined>();

  for (const { path, hash, pointer } of listings) {
    const refuse = (code: string, message: string): void => {
      diagnostics.push(diagnosticAt(manifest, pointer, code, message));
    };
    const bytes = found.get(path);
    const real = bytes ? path : spellings.get(foldCase(path));
    const problem = pathProblem(path);
    unlisted.delete(real ?? path);
    if (hash === undefined) {
      const message =
        'a manifest with a "content" table is a package\'s, so "wasm" needs "module" and ' +
        '"hash". Add them, or remove "content" and use `modyard pack`.';
      diagnostics.push(diagnosticAt(manifest, "/wasm", "missing-key", message));
    } else if (hashes.has(path)) {
      // The module may be in the content table too.
      const agrees = pointer === "/wasm/module" && hashes.get(path) === hash;
      if (!agrees) refuse("duplicate-path", `"${path}" is listed twice. Pack the mod again.`);
    } else if (bytes) {
      diagnostics.push(...checkHash(fileLabel(files.location, path), bytes, hash));
    } else if (problem) {
      refuse("bad-path", `"${path}": ${problem}`);
    } else if (real) {
      refuse(
        "wrong-case",
        `the file is spelt "${real}", not "${path}". Case matters on every system, so rename it.`,
      );
    } else {
      refuse("missing-file", `"${path}" is listed, but is not in the package. Get a fresh copy.`);
    }
    hashes.set(path, hash);
  }
  for (const path of unlisted) {
    const message =
      "mod.json does not list this file, so its hash does not cover it. " +
      "Remove it, or add it to the mod's source and pack that.";
    diagnostics.push(fileError(fileLabel(files.location, path), "unlisted-file", message));
  }
  return diagnostics;
}

function readDocuments(
  { files }: Offer,
  listings: Listing[],
  content: FileSet,
  problems: Problems,
): Map<string, ParsedFile> {
  const documents = new Map<string, ParsedFile>();
  const kinds = new Map(listings.map(({ path, kind }) => [path, kind]));
  const listed = [...content].filter(([path]) => !RAW_KINDS.has(kinds.get(path) ?? ASSET_KIND));
  limitJson(
    files.location,
    listed.map(([, bytes]) => bytes.length),
  );
  for (const [path, bytes] of listed) {
    const kind = kinds.get(path);
    const { parsed, diagnostics } = parseDocument(fileLabel(files.location, path), bytes);
    problems.add(diagnostics);
    if (!parsed) continue;
    documents.set(path, parsed);
    if (valueAt(parsed.value, "/kind") === kind) continue;
    const message = `mod.json lists this file with the kind "${kind}". Pack the mod again.`;
    problems.add([diagnosticAt(parsed, "/kind", "wrong-kind", message)]);
  }
  return documents;
}

function readSignature(offer: Offer, file: Uint8Array | undefined): Mod["signature"] {
  const { files, manifest, manifestBytes } = offer;
  // Signed or not, the package would otherwise pass for another, with a different hash.
  if (withLineFeeds(manifestBytes).length < manifestBytes.length) {
    throw new InputError([fileError(manifest.file, "line-ends", LINE_ENDS_DIFFER)]);
  }
  const label = fileLabel(files.location, SIGNATURE_FILE);
  return file && { file, signer: verifiedSigner(label, file, manifestHash(manifestBytes)) };
}

export function readPackage(offer: Offer): ModReading {
  const problems = new Problems();
  const content = new Map(offer.files.select((path) => path !== MANIFEST_FILE));
  const signature = problems.attempt(() => readSignature(offer, content.get(SIGNATURE_FILE)));
  content.delete(SIGNATURE_FILE);

  const listings = listingsOf(offer);
  problems.add(
    checkPaths(offer.files.location, [MANIFEST_FILE, SIGNATURE_FILE, ...content.keys()]),
  );
  problems.add(checkListings(offer, listings, content));
  const documents = readDocuments(offer, listings, content, problems);
  return { mod: { ...offer, content, documents, signature }, diagnostics: problems.diagnostics };
}
