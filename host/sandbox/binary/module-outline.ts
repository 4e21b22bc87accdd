// Reads everything but the code, and refuses what the sandbox does not allow there.
import { PAGE_BYTES, within } from "../limits.ts";
import { invalidModule, ModuleRefused, refusedFeature } from "../refusal.ts";
import { EXPORT_KINDS, FUNCREF, HEADER, section } from "./opcodes.ts";
import { Reader } from "./reader.ts";
import {
  type ElementSegment,
  readConstant,
  readDataSegment,
  readElementSegment,
  type Span,
} from "./segments.ts";
import { indexed, readSignature, readValueType, type Signature, type ValueType } from "./types.ts";

export interface Export {
  name: string;
  kind: (typeof EXPORT_KINDS)[number];
  index: number;
}

export interface Global {
  type: ValueType;
  mutable: boolean;
  /** Its whole entry in the global section. */
  encoded: Uint8Array;
}

interface Size {
  initial: number;
  maximum: number | undefined;
}

export interface ModuleOutline {
  types: Signature[];
  imports: { module: string; name: string; typeIndex: number }[];
  /** The type index of every function, imports first. */
  functions: number[];
  table?: Size;
  /** In pages. */
  memory?: Size;
  globals: Global[];
  exports: Export[];
  start?: number;
  elements: ElementSegment[];
  bodies: Reader[];
  /** The contents of each section that is not custom, by id. */
  sections: Map<number, Uint8Array>;
  nameSection?: Uint8Array;
}

const COMPONENT_LAYER_OFFSET = 6;
const TAG_KIND = 4;
const SIZE_FLAGS = { maximum: 1, shared: 2, is64: 4, pageSize: 8 };

export function readOutline(bytes: Uint8Array): ModuleOutline {
  const reader = new Reader(bytes);
  readHeader(reader);
  const outline: ModuleOutline = {
    types: [],
    imports: [],
    functions: [],
    globals: [],
    exports: [],
    elements: [],
    bodies: [],
    sections: new Map(),
  };
  while (!reader.done) {
    const id = reader.byte();
    const contents = reader.sized();
    if (outline.sections.has(id)) throw invalidModule("a section is repeated");
    if (id !== section.custom) outline.sections.set(id, contents.rest());
    readSection(id, contents, outline);
  }
  return outline;
}

export function signatureOf(outline: ModuleOutline, functionIndex: number): Signature {
  return indexed(outline.types, indexed(outline.functions, functionIndex));
}

function readHeader(reader: Reader): void {
  reader.skip(HEADER.length);
  const mismatch = HEADER.findIndex((byte, i) => reader.bytes[i] !== byte);
  if (mismatch === -1) return;
  const isComponent = mismatch >= 4 && reader.bytes[COMPONENT_LAYER_OFFSET] === 1;
  if (isComponent) throw refusedFeature("the component binary format");
  throw invalidModule("it does not start as WebAssembly does");
}

function readSection(id: number, reader: Reader, outline: ModuleOutline): void {
  switch (id) {
    case section.custom:
      if (reader.name() === "name") outline.nameSection ??= reader.rest();
      break;
    case section.type:
      outline.types = reader.list("types", readSignature);
      break;
    case section.import:
      outline.imports = reader.list("imports", readImport);
      outline.functions = outline.imports.map((entry) => entry.typeIndex);
      break;
    case section.function:
      outline.functions = outline.functions.concat(reader.list("functions", () => reader.u32()));
      break;
    case section.table:
      outline.table = readTable(reader);
      break;
    case section.memory:
      outline.memory = readMemory(reader);
      break;
    case section.global:
      outline.globals = reader.list("globals", readGlobal);
      break;
    case section.export:
      outline.exports = reader.list("exports", readExport);
      break;
    case section.start:
      outline.start = reader.u32();
      break;
    case section.element:
      outline.elements = readElements(reader, outline.table?.initial ?? 0);
      break;
    case section.code:
      outline.bodies = reader.list("functions", () => reader.sized());
      break;
    case section.data:
      for (const span of reader.list("segments", readDataSegment)) {
        if (span) checkFits(span, (outline.memory?.initial ?? 0) * PAGE_BYTES, "memory");
      }
      break;
    case section.dataCount:
      break;
    case section.tag:
      throw refusedFeature("exceptions");
    default:
      throw invalidModule("a section is unknown");
  }
}

function readImport(reader: Reader): ModuleOutline["imports"][number] {
  const module = reader.name();
  const name = reader.name();
  const kind = reader.byte();
  if (kind === TAG_KIND) throw refusedFeature("exceptions");
  if (EXPORT_KINDS[kind] !== "function") throw refusedFeature("imports that are not functions");
  return { module, name, typeIndex: reader.u32() };
}

function readTable(reader: Reader): Size | undefined {
  const count = reader.u32();
  if (count === 0) return undefined;
  if (count > 1 || reader.byte() !== FUNCREF) throw refusedFeature("reference types");
  const size = readSize(reader);
  within("tableEntries", size.initial);
  return size;
}

function readMemory(reader: Reader): Size | undefined {
  const count = reader.u32();
  if (count > 1) throw refusedFeature("multiple memories");
  return count === 0 ? undefined : readSize(reader);
}

function readSize(reader: Reader): Size {
  const flags = reader.byte();
  if (flags & SIZE_FLAGS.shared) throw refusedFeature("threads");
  if (flags & SIZE_FLAGS.is64) throw refusedFeature("memory64");
  if (flags & SIZE_FLAGS.pageSize) throw refusedFeature("custom page sizes");
  if (flags > SIZE_FLAGS.maximum) throw invalidModule("a size has unknown flags");
  const initial = reader.u32();
  return { initial, maximum: flags ? reader.u32() : undefined };
}

function readGlobal(reader: Reader): Global {
  const start = reader.offset;
  const type = readValueType(reader);
  const flags = reader.byte();
  if (flags > 1) throw refusedFeature("threads");
  readConstant(reader);
  return { type, mutable: flags === 1, encoded: reader.bytes.subarray(start, reader.offset) };
}

function readExport(reader: Reader): Export {
  const name = reader.name();
  return { name, kind: indexed(EXPORT_KINDS, reader.byte()), index: reader.u32() };
}

function readElements(reader: Reader, tableSize: number): ElementSegment[] {
  let entries = 0;
  return reader.list("segments", () => {
    const { start, functions } = readElementSegment(reader);
    entries = within("tableEntries", entries + functions.length);
    if (start !== undefined) checkFits({ start, length: functions.length }, tableSize, "table");
    return { start, functions };
  });
}

/** The engine would only find this when instantiating, long after the module was accepted. */
function checkFits({ start, length }: Span, size: number, target: "memory" | "table"): void {
  if (start + length <= size) return;
  const cause = `A segment ends at ${start + length}, past the ${target}'s initial size of ${size}`;
  throw new ModuleRefused("invalid", `${cause}. Raise that size.`);
}
