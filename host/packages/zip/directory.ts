// Reads a zip's central directory, which alone has true sizes when a zip was written as a stream.
// fflate's reader hides the flags, CRCs and attributes that are needed to name a zip's problem.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { MAX_ENTRIES, tooManyFiles } from "../files/limits.ts";

export interface ZipEntry {
  /** As stored. Bytes that are not UTF-8 read as U+FFFD. */
  name: string;
  method: number;
  encrypted: boolean;
  isLink: boolean;
  crc: number;
  /** As declared. */
  size: number;
  data: Uint8Array;
}

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const END_RECORD_BYTES = 22;
const ZIP64_LOCATOR_BYTES = 20;
const MAX_COMMENT_BYTES = 0xffff;
const SEE_ZIP64 = 0xffff_ffff;
const ZIP64_EXTRA = 0x0001;
const UNICODE_PATH_EXTRA = 0x7075;
const UNIX_LINK = 0xa;

const decoder = new TextDecoder();

export function damagedZip(location: string, cause: string): InputError {
  const message = `the zip is damaged: ${cause}. Download or pack it again.`;
  return new InputError([fileError(location, "damaged-zip", message)]);
}

class ZipBytes {
  readonly location: string;
  readonly bytes: Uint8Array;
  readonly #view: DataView;

  constructor(location: string, bytes: Uint8Array) {
    this.location = location;
    this.bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  #inBounds(offset: number, length: number): number {
    if (offset >= 0 && offset + length <= this.bytes.length) return offset;
    throw damagedZip(this.location, "its index points past its end");
  }

  u16(offset: number): number {
    return this.#view.getUint16(this.#inBounds(offset, 2), true);
  }

  u32(offset: number): number {
    return this.#view.getUint32(this.#inBounds(offset, 4), true);
  }

  u64(offset: number): number {
    return Number(this.#view.getBigUint64(this.#inBounds(offset, 8), true));
  }

  slice(offset: number, length: number): Uint8Array {
    return this.bytes.subarray(this.#inBounds(offset, length), offset + length);
  }

  expect(offset: number, signature: number): void {
    if (this.u32(offset) === signature) return;
    throw damagedZip(this.location, "its index does not match its contents");
  }
}

function findEndRecord(zip: ZipBytes): number {
  const last = zip.bytes.length - END_RECORD_BYTES;
  for (let offset = last; offset >= Math.max(0, last - MAX_COMMENT_BYTES); offset--) {
    if (zip.u32(offset) === END_RECORD) return offset;
  }
  if (zip.bytes.length === 0) throw damagedZip(zip.location, "the file is empty");
  if (decoder.decode(zip.bytes.subarray(0, 2)) === "PK") {
    throw damagedZip(zip.location, "it is truncated, so its index is missing");
  }
  const message = "this is not a zip file. Make one with `modyard pack`.";
  throw new InputError([fileError(zip.location, "not-a-zip", message)]);
}

function findDirectory(zip: ZipBytes): { count: number; start: number } {
  const end = findEndRecord(zip);
  const locator = end - ZIP64_LOCATOR_BYTES;
  if (locator >= 0 && zip.u32(locator) === ZIP64_LOCATOR) {
    const end64 = zip.u64(locator + 8);
    return { count: zip.u64(end64 + 32), start: zip.u64(end64 + 48) };
  }
  if (zip.u16(end + 4) !== 0) throw damagedZip(zip.location, "it is one part of a split archive");
  return { count: zip.u16(end + 10), start: zip.u32(end + 16) };
}

/** Where the data of each extra field lies, by the field's id. */
function findExtras(zip: ZipBytes, start: number, length: number) {
  const extras = new Map<number, { offset: number; length: number }>();
  for (let at = start; at + 4 <= start + length; at += 4 + zip.u16(at + 2)) {
    extras.set(zip.u16(at), { offset: at + 4, length: zip.u16(at + 2) });
  }
  return extras;
}

function readEntry(zip: ZipBytes, header: number): { entry: ZipEntry; next: number } {
  zip.expect(header, DIRECTORY_HEADER);
  const nameStart = header + 46;
  const nameLength = zip.u16(header + 28);
  const extraLength = zip.u16(header + 30);
  const extras = findExtras(zip, nameStart + nameLength, extraLength);

  // The zip64 field holds, in this order, only the values whose own place is too small.
  let wideOffset = extras.get(ZIP64_EXTRA)?.offset;
  const [size, packedSize, local] = [24, 20, 42].map((place) => {
    const value = zip.u32(header + place);
    if (value !== SEE_ZIP64 || wideOffset === undefined) return value;
    wideOffset += 8;
    return zip.u64(wideOffset - 8);
  });

  // WinZip and WinRAR store a name in the local code page, and add its UTF-8 after five bytes.
  const unicode = extras.get(UNICODE_PATH_EXTRA);
  const name = unicode
    ? zip.slice(unicode.offset + 5, unicode.length - 5)
    : zip.slice(nameStart, nameLength);

  zip.expect(local, LOCAL_HEADER);
  const dataStart = local + 30 + zip.u16(local + 26) + zip.u16(local + 28);
  const entry: ZipEntry = {
    name: decoder.decode(name),
    method: zip.u16(header + 10),
    encrypted: (zip.u16(header + 8) & 1) === 1,
    isLink: zip.u32(header + 38) >>> 28 === UNIX_LINK,
    crc: zip.u32(header + 16),
    size,
    data: zip.slice(dataStart, packedSize),
  };
  return { entry, next: nameStart + nameLength + extraLength + zip.u16(header + 32) };
}

export function readDirectory(location: string, bytes: Uint8Array): ZipEntry[] {
  const zip = new ZipBytes(location, bytes);
  const { count, start } = findDirectory(zip);
  if (count > MAX_ENTRIES) throw tooManyFiles(location);

  const entries: ZipEntry[] = [];
  let header = start;
  let packedBytes = 0;
  while (entries.length < count) {
    const { entry, next } = readEntry(zip, header);
    entries.push(entry);
    header = next;
    // Entries that share their data or names would make a small zip cost much time and memory.
    packedBytes += entry.data.length + entry.name.length;
    if (packedBytes > bytes.length) throw damagedZip(location, "its files overlap");
  }
  return entries;
}
