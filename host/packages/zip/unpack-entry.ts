import crc32 from "crc-32";
import { Inflate } from "fflate";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { damagedZip, type ZipEntry } from "./directory.ts";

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

// Deflate expands at most 1,032 times, so one step overshoots the declared size by at most 17 MB.
const MAX_STEP_BYTES = 16 * 1024;
const MIN_STEP_BYTES = 1024;
/** fflate makes a new buffer for each step's output, so a tightly packed entry takes small steps. */
const STEP_OUTPUT_BYTES = 256 * 1024;
// fflate copies unused input again at every step. No real stream is silent for longer than a
// stored block, which is 64 KB.
const MAX_SILENT_BYTES = 256 * 1024;

/** Undefined unless the data inflates to exactly `size` bytes. Stops as soon as it goes past. */
function inflateExactly(data: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  const evenStep = Math.floor((STEP_OUTPUT_BYTES * data.length) / (size + 1));
  const step = Math.min(Math.max(evenStep, MIN_STEP_BYTES), MAX_STEP_BYTES);
  let length = 0;
  let silentBytes = 0;
  const inflate = new Inflate((chunk) => {
    if (length + chunk.length <= size) bytes.set(chunk, length);
    length += chunk.length;
    silentBytes = chunk.length === 0 ? silentBytes + step : 0;
  });
  for (let start = 0; start < data.length; start += step) {
    const end = start + step;
    try {
      inflate.push(data.subarray(start, end), end >= data.length);
    } catch {
      return undefined;
    }
    if (length > size || silentBytes > MAX_SILENT_BYTES) return undefined;
  }
  return length === size ? bytes : undefined;
}

/** The caller has checked the declared size against the limits; this holds the entry to it. */
export function unpackEntry(location: string, entry: ZipEntry): Uint8Array {
  if (entry.encrypted) {
    const message = "the zip is encrypted with a password. Zip the mod again without one.";
    throw new InputError([fileError(location, "encrypted-zip", message)]);
  }
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    const method = METHOD_NAMES.get(entry.method) ?? `method ${entry.method}`;
    const message = `"${entry.name}" is compressed with ${method}. Zip the mod again with Deflate, or use \`modyard pack\`.`;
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
