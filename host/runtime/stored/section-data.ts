// Plain data as bytes: the length of some JSON, the JSON, and then the bytes of each typed array in
// the order that the JSON mentions them. What JSON cannot say is an object whose one key starts "$".
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { must, ShapeError } from "../../../kernel/formats/shapes.ts";
import { LANE_ARRAYS, type LaneArray } from "../../../kernel/formats/values.ts";

export interface SectionPlace {
  file: string;
  section: string;
}

const LENGTH_BYTES = 4;
const MAX_DEPTH = 64;
/** Parsed JSON can take 30 times the memory of its text. */
const MAX_JSON_BYTES = 32 * 1024 * 1024;
const MAX_KEY_SHOWN = 64;

const ARRAY_TYPES = new Map(Object.entries(LANE_ARRAYS).map(([lane, type]) => [`$${lane}`, type]));
const ARRAY_TAGS = new Map<unknown, string>([...ARRAY_TYPES].map(([tag, type]) => [type, tag]));
const ODD_NUMBERS = new Map<unknown, number>([
  ["-0", -0],
  ["Infinity", Infinity],
  ["-Infinity", -Infinity],
  ["NaN", Number.NaN],
]);

function toJson(value: unknown, arrays: ArrayBufferView[]): unknown {
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { $number: "-0" };
    return Number.isFinite(value) ? value : { $number: String(value) };
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => toJson(item, arrays));
  if (value instanceof Map) return { $map: toJson([...value], arrays) };
  if (ArrayBuffer.isView(value)) {
    arrays.push(value);
    return { [ARRAY_TAGS.get(value.constructor) ?? "$u8"]: value.byteLength };
  }
  const json: Record<string, unknown> = {};
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    // A key gains a "$" if it could be taken for a tag, or would set the prototype.
    const name = key[0] === "$" || key === "__proto__" ? `$$${key}` : key;
    // The key's place is kept, because the state hash can see the order of keys.
    json[name] = item === undefined ? { $undefined: 0 } : toJson(item, arrays);
  }
  return json;
}

/** Equal values give equal bytes, in a buffer of their own. */
export function encodeData(value: unknown): Uint8Array {
  const arrays: ArrayBufferView[] = [];
  const json = new TextEncoder().encode(JSON.stringify(toJson(value, arrays)));
  if (json.length > MAX_JSON_BYTES) {
    throw new InputError([fileError("world", "too-large", "this is too large to be stored.")]);
  }
  let offset = LENGTH_BYTES + json.length;
  const bytes = new Uint8Array(arrays.reduce((sum, { byteLength }) => sum + byteLength, offset));
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  bytes.set(json, LENGTH_BYTES);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += byteLength;
  }
  return bytes;
}

class Decoder {
  readonly #bytes: Uint8Array;
  #offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  decode(): unknown {
    const [length] = new Uint32Array(this.#take(LENGTH_BYTES).buffer);
    must(length <= MAX_JSON_BYTES, `at most ${MAX_JSON_BYTES} bytes of JSON`);
    const text = new TextDecoder().decode(this.#take(length));
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      must(false, "JSON");
    }
    const value = this.#revive(json, 0);
    must(this.#offset === this.#bytes.length, "as long as its arrays");
    return value;
  }

  #take(length: unknown): Uint8Array<ArrayBuffer> {
    const start = this.#offset;
    must(typeof length === "number" && length >>> 0 === length, "made of arrays that have lengths");
    must(start + length <= this.#bytes.length, "as long as its arrays");
    this.#offset += length;
    return new Uint8Array(this.#bytes.subarray(start, this.#offset));
  }

  #revive(json: unknown, depth: number): unknown {
    if (typeof json !== "object" || json === null) return json;
    must(depth < MAX_DEPTH, "nested less deeply");
    if (Array.isArray(json)) return json.map((item) => this.#revive(item, depth + 1));
    // It is changed in place, unless a key is escaped.
    const object = json as Record<string, unknown>;
    let hasEscapedKey = false;
    for (const key in object) {
      if (key[0] === "$" && key[1] !== "$") return this.#tagged(key, object[key], depth);
      hasEscapedKey ||= key[0] === "$";
      object[key] = this.#revive(object[key], depth + 1);
    }
    if (!hasEscapedKey) return object;
    return Object.fromEntries(
      Object.entries(object).map(([key, item]) => [key[0] === "$" ? key.slice(2) : key, item]),
    );
  }

  #tagged(tag: string, item: unknown, depth: number): unknown {
    if (tag === "$undefined") return undefined;
    if (tag === "$number" && ODD_NUMBERS.has(item)) return ODD_NUMBERS.get(item);
    if (tag === "$map") {
      const pairs = this.#revive(item, depth + 1);
      must(Array.isArray(pairs) && pairs.every(Array.isArray), "made of maps that are pairs");
      return new Map(pairs as [unknown, unknown][]);
    }
    const type = ARRAY_TYPES.get(tag);
    must(type, "made of known types");
    const { buffer } = this.#take(item);
    must(buffer.byteLength % type.BYTES_PER_ELEMENT === 0, "made of whole arrays");
    return new type(buffer) as LaneArray;
  }
}

/** Turns a `ShapeError` from `read` into an `InputError` that names the section and the path. */
export function readingSection<Value>({ file, section }: SectionPlace, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    const keys = [section, ...error.path].filter((key) => key !== "");
    const pointer = keys.map((key) => `/${String(key).slice(0, MAX_KEY_SHOWN)}`).join("");
    const message = `${pointer} ${error.message}.`;
    throw new InputError([{ ...fileError(file, "invalid-data", message), pointer }]);
  }
}

/** The result shares nothing with `bytes`, and still needs a `Shape`. Throws `InputError`. */
export function decodeData(bytes: Uint8Array, place: SectionPlace): unknown {
  return readingSection(place, () => new Decoder(bytes).decode());
}
