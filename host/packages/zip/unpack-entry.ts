import crc32 from "crc-32";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { damagedZip, type ZipEntry } from "./directory.ts";
import { inflateExactly } from "./inflate.ts";

const STORED = 0;
const DEFLATED = 8;
const METHOD_NAMES = new Map([
  [9, "Deflate64"],
  [12, "bzip2"],
  [14, "LZMA"],
  [93, "Zstandard"],
  [95, "xz"],
  [98, "PPMd"],
]);

/** The caller has checked the declared size against the limits; this holds the entry to it. */
export function unpackEntry(location: string, entry: ZipEntry): Uint8Array {
  if (entry.encrypted) {
    const message = "the zip is encrypted with a password. Zip the mod again without one.";
    throw new InputError([fileError(location, "encrypted-zip", message)]);
  }
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    const method = METHOD_NAMES.get(entry.method) ?? `method ${entry.method}`;
    const message =
      `"${entry.name}" is compressed with ${method}. ` +
      "Zip the mod again with Deflate, or use `modyard pack`.";
    throw new InputError([fileError(location, "zip-method", message)]);
  }
  const bytes = entry.method === STORED ? entry.data : inflateExactly(entry.data, entry.size);
  if (bytes?.length !== entry.size) {
    throw damagedZip(location, `"${entry.name}" does not unpack to the size it declares`);
  }
  if (crc32.buf(bytes) >>> 0 !== entry.crc) {
    throw damagedZip(location, `"${entry.name}" fails its CRC check`);
  }
  return bytes;
}
