// The one file layout of every binary kind. docs/saves.md describes it.
import { equalBytes } from "@noble/curves/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { deflateSync } from "fflate";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { migrate, newerFormatText } from "../../../kernel/formats/migrations.ts";
import { listOf, record, text, tuple, whole } from "../../../kernel/formats/shapes.ts";
import { quote } from "../../packages/documents/quote.ts";
import { inflateExactly } from "../../packages/zip/inflate.ts";
import { readingSection } from "./section-data.ts";

/** Named and uncompressed. */
export type Sections = Map<string, Uint8Array>;

export interface StoredKind {
  kind: string;
  /** The first takes format 1 to format 2, and so on. */
  migrations: readonly ((sections: Sections) => Sections)[];
  /** Of the file, and of all its sections once they are inflated. */
  maxBytes: number;
}

interface Stamp {
  kind: string;
  format: number;
}

interface Header extends Stamp {
  sections: [name: string, bytes: number, deflatedBytes: number][];
}

/** As in PNG, the line end shows whether the file has been treated as text. */
const MAGIC = utf8ToBytes("MODYARD\n");
const HEADER_START = MAGIC.length + 4;
const CHECKSUM_BYTES = 32;
const MAX_HEADER_BYTES = 16 * 1024 * 1024;
/** Deflate cannot expand its input more than this. */
const MAX_RATIO = 1032;
const DEFLATE_LEVEL = 4;

const STAMP = { kind: text(64), format: whole(1) };
const HEADER = record<Header>({
  ...STAMP,
  sections: listOf(tuple<Header["sections"][number]>(text(512), whole(), whole())),
});

export function formatOf({ migrations }: StoredKind): number {
  return migrations.length + 1;
}

function refusal(file: string, code: string, message: string): InputError {
  return new InputError([fileError(file, code, message)]);
}

function damaged({ kind }: StoredKind, file: string, cause: string): InputError {
  return refusal(file, "damaged-file", `this ${kind} is damaged: ${cause}.`);
}

function checkSize({ kind, maxBytes }: StoredKind, bytes: number, file: string): void {
  if (bytes <= maxBytes) return;
  const message = `this ${kind} holds ${withCommas(bytes)} bytes, and the limit is ${withCommas(maxBytes)}.`;
  throw refusal(file, "too-large", message);
}

/** Pure, so any thread can do it. It refuses to write what could not be read back. */
export function packStored(stored: StoredKind, sections: Sections): Uint8Array {
  const parts = [...sections.values()].map((bytes) => deflateSync(bytes, { level: DEFLATE_LEVEL }));
  const header: Header = {
    kind: stored.kind,
    format: formatOf(stored),
    sections: [...sections].map(([name, { length }], index) => [name, length, parts[index].length]),
  };
  const headerBytes = utf8ToBytes(JSON.stringify(header));
  const bodyLength = parts.reduce((sum, { length }) => sum + length, headerBytes.length);
  const fileLength = HEADER_START + bodyLength + CHECKSUM_BYTES;
  checkSize(stored, Math.max(fileLength, inflatedSize(header)), stored.kind);

  const file = new Uint8Array(fileLength);
  file.set(MAGIC);
  new DataView(file.buffer).setUint32(MAGIC.length, headerBytes.length, true);
  let offset = HEADER_START;
  for (const part of [headerBytes, ...parts]) {
    file.set(part, offset);
    offset += part.length;
  }
  file.set(sha256(file.subarray(0, offset)), offset);
  return file;
}

function inflatedSize({ sections }: Header): number {
  return sections.reduce((sum, [, bytes]) => sum + bytes, 0);
}

function checkFormat(stored: StoredKind, format: number, file: string): void {
  if (format <= formatOf(stored)) return;
  throw refusal(file, "newer-format", newerFormatText(stored.kind, format, formatOf(stored)));
}

/** Later formats keep the magic, the header's length and its stamp, and may change all the rest. */
function readHeader(stored: StoredKind, bytes: Uint8Array, file: string): [Header, end: number] {
  if (bytes.length === 0) throw damaged(stored, file, "the file is empty");
  const start = bytes.subarray(0, MAGIC.length);
  if (!equalBytes(start, MAGIC.subarray(0, start.length))) {
    throw equalBytes(start, utf8ToBytes("MODYARD\r"))
      ? damaged(stored, file, "something has changed its line ends, as if it were text")
      : refusal(file, "wrong-kind", `this is not a Modyard ${stored.kind}.`);
  }
  if (bytes.length < HEADER_START) throw damaged(stored, file, "it is cut short");
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(MAGIC.length, true);
  const end = HEADER_START + length;
  if (length > MAX_HEADER_BYTES) throw damaged(stored, file, "its header cannot be read");
  if (end > bytes.length) throw damaged(stored, file, "it is cut short");

  let header: Header;
  try {
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_START, end)));
  } catch {
    throw damaged(stored, file, "its header cannot be read");
  }
  const place = { file, section: "header" };
  const stamp = { kind: header?.kind, format: header?.format };
  const { kind, format } = readingSection(place, () => record<Stamp>(STAMP)(stamp));
  if (kind !== stored.kind) {
    const message = `this file's kind is ${quote(kind)}, but a "${stored.kind}" is needed here.`;
    throw refusal(file, "wrong-kind", message);
  }
  checkFormat(stored, format, file);
  return [readingSection(place, () => HEADER(header)), end];
}

/** Throws `InputError` unless the file is whole, and of this kind and a known format. */
export function verifyStored(
  stored: StoredKind,
  bytes: Uint8Array,
  file: string,
): [Header, bodyStart: number] {
  checkSize(stored, bytes.length, file);
  const [header, bodyStart] = readHeader(stored, bytes, file);
  const end = header.sections.reduce((sum, [, , deflated]) => sum + deflated, bodyStart);
  if (bytes.length < end + CHECKSUM_BYTES) {
    const whole = withCommas(end + CHECKSUM_BYTES);
    throw damaged(
      stored,
      file,
      `it is cut short, at ${withCommas(bytes.length)} of ${whole} bytes`,
    );
  }
  if (!equalBytes(sha256(bytes.subarray(0, end)), bytes.subarray(end))) {
    throw damaged(stored, file, "it does not match its checksum");
  }
  checkSize(stored, inflatedSize(header), file);
  return [header, bodyStart];
}

/** Gives the sections in the current format. Throws `InputError`. */
export function unpackStored(stored: StoredKind, bytes: Uint8Array, file: string): Sections {
  const [header, bodyStart] = verifyStored(stored, bytes, file);
  const sections: Sections = new Map();
  let offset = bodyStart;
  for (const [name, size, deflatedSize] of header.sections) {
    const deflated = bytes.subarray(offset, offset + deflatedSize);
    const section = size <= MAX_RATIO * deflatedSize && inflateExactly(deflated, size);
    if (!section) throw damaged(stored, file, `its section ${quote(name)} does not unpack`);
    if (sections.has(name)) throw damaged(stored, file, `it has two sections ${quote(name)}`);
    sections.set(name, section);
    offset += deflatedSize;
  }
  return migrateSections(stored, header.format, sections, file);
}

/** For sections that another kind of file holds, as a recording holds a save's. */
export function migrateSections(
  stored: StoredKind,
  format: number,
  sections: Sections,
  file: string,
): Sections {
  checkFormat(stored, format, file);
  return migrate(sections, format, stored.migrations);
}
