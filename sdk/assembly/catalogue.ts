import { Scratch } from "./boundary/scratch";
import {
  RESULT,
  resultLength,
  resultPointer,
  resultText,
  resultTexts,
  Utf8,
} from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Value } from "./value";
import { Vec3 } from "./vec3";

/**
 * A document, with inheritance applied. It costs nothing to keep. A value in it is named by a JSON
 * pointer, such as "/parts/0/mass". Documents never change, so read what you need once.
 */
@unmanaged
export class Document {
  /** Equal for the same document, so that it can be the key of a `Map`. 0 is none. */
  get handle(): u32 {
    return changetype<u32>(this);
  }

  /** Empty for a document that does not exist. */
  get id(): string {
    return this.text("/id");
  }

  /** The mod that defines it, to compare with an entity's `owner`. */
  get author(): u32 {
    return host.catalogueAuthor(this.handle);
  }

  /** All that is at a pointer, in one call. Far cheaper than asking for many values one by one. */
  read(pointer: string): Value {
    const path = Utf8.of(pointer);
    host.catalogueRead(this.handle, path.pointer, path.length, RESULT);
    return changetype<Value>(resultPointer());
  }

  /** Whether there is a value, other than null. */
  has(pointer: string): bool {
    const path = Utf8.of(pointer);
    const shape = host.catalogueShape(this.handle, path.pointer, path.length);
    path.release();
    return shape !== 0;
  }

  /** True is 1. Without a value it gives `otherwise`. */
  number(pointer: string, otherwise: f32 = 0): f32 {
    const path = Utf8.of(pointer);
    const value = host.catalogueNumber(this.handle, path.pointer, path.length);
    path.release();
    return value !== 0 || otherwise === 0 || this.has(pointer) ? (value as f32) : otherwise;
  }

  /** False without a value. */
  flag(pointer: string): bool {
    return this.number(pointer) !== 0;
  }

  /** Those of a list, or of a list of lists, end to end. */
  numbers(pointer: string): Float32Array {
    const path = Utf8.of(pointer);
    host.catalogueNumbers(this.handle, path.pointer, path.length, RESULT);
    const values = new Float32Array(resultLength());
    memory.copy(values.dataStart, resultPointer(), values.byteLength);
    path.release();
    return values;
  }

  /** Zero unless it is three numbers. */
  vector(pointer: string): Vec3 {
    const lanes = this.numbers(pointer);
    return lanes.length === 3 ? new Vec3(lanes[0], lanes[1], lanes[2]) : Vec3.ZERO;
  }

  /** Empty unless it is text. */
  text(pointer: string): string {
    const path = Utf8.of(pointer);
    host.catalogueText(this.handle, path.pointer, path.length, RESULT);
    const value = resultText();
    path.release();
    return value;
  }

  /** How many items a list has. */
  lengthOf(pointer: string): i32 {
    const path = Utf8.of(pointer);
    const length = host.catalogueLength(this.handle, path.pointer, path.length);
    path.release();
    return length;
  }

  /** An object's keys, sorted. */
  keys(pointer: string): string[] {
    const path = Utf8.of(pointer);
    host.catalogueKeys(this.handle, path.pointer, path.length, RESULT);
    const keys = resultTexts();
    path.release();
    return keys;
  }
}

/** Every loaded mod's documents. Needs `catalogue.read`. */
export namespace catalogue {
  /** By id. One that does not exist, or whose mod is not loaded, reads as empty. */
  export function find(id: string): Document {
    const text = Utf8.of(id);
    const handle = host.catalogueFind(text.pointer, text.length);
    text.release();
    return changetype<Document>(handle);
  }

  /** Every document of a kind, such as "class", from every mod. */
  export function ofKind(kind: string): Document[] {
    const name = Utf8.of(kind);
    host.catalogueOfKind(name.pointer, name.length, RESULT);
    const documents = new Array<Document>(resultLength());
    memory.copy(documents.dataStart, resultPointer(), 4 * documents.length);
    Scratch.rewind(resultPointer());
    return documents;
  }

  /** From a string table, by the table's id, "/" and a key. One that is missing reads as its key. */
  export function phrase(id: string): string {
    const slash = id.lastIndexOf("/");
    const key = id.slice(slash + 1);
    // `read` gives UTF-16, and decoding a long text's UTF-8 would take far more fuel.
    const text = find(id.slice(0, max(slash, 0))).read(`/entries/${key}`).text;
    return text === "" ? key : text;
  }

  /** It reads as empty if the entity has gone. */
  export function classOf(entity: Entity): Document {
    return changetype<Document>(host.catalogueClassOf(entity.id));
  }

  /** The world's base, whose "/registry" lists its buildings and places. */
  export function base(): Document {
    return changetype<Document>(host.catalogueBase());
  }

  /** The pointer to a registry id's entry in the base, or "". A retired id leads to its heir. */
  export function registryPointer(id: string): string {
    const text = Utf8.of(id);
    host.catalogueRegistryPointer(text.pointer, text.length, RESULT);
    const pointer = resultText();
    text.release();
    return pointer;
  }
}
