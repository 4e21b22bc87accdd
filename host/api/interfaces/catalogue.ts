import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { KINDS_THAT_ACT } from "../../../kernel/gamemodes/lifetime.ts";
import { ABSENT } from "../../../kernel/vocabulary/types.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const READ: readonly Capability[] = ["catalogue.read"];
const FUEL_PER_STEP = 200;
const FUEL_PER_ITEM = 50;
const FUEL_PER_HANDLE = 8;
const FUEL_PER_VALUE = 120;
const FUEL_PER_UNIT = 4;
const VALUE = [
  ["document", "u32"],
  ["pointer", "string"],
] as const;

const SHAPES = ["absent", "boolean", "number", "string", "list", "object"];

export function childOf(value: unknown, step: string): unknown {
  const key = step.includes("~") ? step.replaceAll("~1", "/").replaceAll("~0", "~") : step;
  const hasKey = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  const isLength = Array.isArray(value) && key === "length";
  return hasKey && !isLength ? (value as Record<string, unknown>)[key] : undefined;
}

/** Undefined if there is nothing there, or its mod is quarantined. */
function valueAt(
  { state, running, charge }: HostContext,
  handle: number,
  pointer: string,
): unknown {
  const steps = pointer.split("/").slice(1);
  charge(steps.length * FUEL_PER_STEP);
  const document = state.documents.at(handle);
  if (!document || (pointer !== "" && !pointer.startsWith("/"))) return undefined;
  const isShown = running?.consult(namespaceOf(document.id)) ?? true;
  return isShown ? steps.reduce(childOf, document.resolve()) : undefined;
}

function keysOf(value: unknown, charge: HostContext["charge"]): string[] {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const keys = isObject ? Object.keys(value) : [];
  charge(keys.length * FUEL_PER_STEP);
  return keys.sort();
}

function shapeOf(value: unknown): number {
  return Math.max(0, SHAPES.indexOf(Array.isArray(value) ? "list" : typeof (value ?? undefined)));
}

function appendText(words: number[], text: string): void {
  // Past the end a unit reads as NaN, which shifts to 0.
  for (let unit = 0; unit < text.length; unit += 2) {
    words.push(text.charCodeAt(unit) | (text.charCodeAt(unit + 1) << 16));
  }
}

const floatBits = new DataView(new ArrayBuffer(4));

function appendValue(
  words: number[],
  key: string,
  value: unknown,
  charge: HostContext["charge"],
): void {
  const text = typeof value === "string" ? value : "";
  charge(FUEL_PER_VALUE + FUEL_PER_UNIT * (key.length + text.length));
  const start = words.length;
  words.push(shapeOf(value), key.length, 0, text.length);
  appendText(words, key);
  appendText(words, text);
  if (typeof value === "number" || typeof value === "boolean") {
    floatBits.setFloat32(0, Number(value));
    words[start + 3] = floatBits.getUint32(0);
  } else if (Array.isArray(value)) {
    words[start + 3] = value.length;
    for (const item of value) appendValue(words, "", item, charge);
  } else if (typeof value === "object" && value !== null) {
    const names = Object.keys(value).sort();
    words[start + 3] = names.length;
    for (const name of names)
      appendValue(words, name, (value as Record<string, unknown>)[name], charge);
  }
  words[start + 2] = words.length - start;
}

export const catalogue = {
  doc:
    "The world's documents, with inheritance applied. A value is named by a document's " +
    "handle, from `vocabulary.document` or from here, and a JSON pointer such as " +
    "`/parts/0/mass`. One that is missing, or of another type, reads as 0 or empty.",
  functions: {
    find: hostFunction({
      doc: "A document by id, or 0. Unlike `vocabulary.document`, it takes any text without a fault.",
      capabilities: READ,
      fuel: 500,
      params: [["id", "string"]],
      result: "u32",
      run: ({ state }, id) => state.documents.find(id)?.handle ?? ABSENT,
    }),
    author: hostFunction({
      doc: "The mod that defines a document, as the number that `entities.owner` gives, or 0.",
      capabilities: READ,
      fuel: 300,
      params: [["document", "u32"]],
      result: "u32",
      run({ state }, handle) {
        const document = state.documents.at(handle);
        return (document && state.mods.find(namespaceOf(document.id))?.handle) ?? ABSENT;
      },
    }),
    "of-kind": hostFunction({
      doc:
        "Every document of a kind, in load order and then by id. A gamemode's missions and " +
        "dialogue rules are listed only while it is played.",
      capabilities: READ,
      fuel: 1000,
      params: [["kind", "string"]],
      result: "list<u32>",
      run({ call, state, charge }, kind) {
        const shown: (readonly number[])[] = [];
        for (const [author, handles] of state.documents.handlesOfKind(kind)) {
          if (KINDS_THAT_ACT.includes(kind) && state.mods.find(author)?.isStopped) continue;
          // Consulted before it is charged for, so that a mod with too many is blamed.
          if (!call.consult(author)) continue;
          charge(FUEL_PER_STEP + handles.length * FUEL_PER_HANDLE);
          shown.push(handles);
        }
        return new Uint32Array(([] as number[]).concat(...shown));
      },
    }),
    "class-of": hostFunction({
      doc: "The class of an entity, or 0.",
      capabilities: READ,
      fuel: 300,
      params: [["entity", "u32"]],
      result: "u32",
      run: ({ call, state }, entity) =>
        state.documents.find(call.entities.holdingOf(entity)?.classType.id ?? "")?.handle ?? ABSENT,
    }),
    base: hostFunction({
      doc: "The world's base, whose `/registry` lists its buildings and places.",
      capabilities: READ,
      fuel: 300,
      params: [],
      result: "u32",
      run: ({ call: { state } }) => state.documents.find(state.baseId ?? "")?.handle ?? ABSENT,
    }),
    "registry-pointer": hostFunction({
      doc: "The pointer to an id's entry in the base, or empty. A retired id leads to its heir.",
      capabilities: READ,
      fuel: 1000,
      params: [["id", "string"]],
      result: "string",
      run({ state }, id) {
        const anchor = state.layers.registry.resolve(id);
        return "entry" in anchor ? `/registry/${anchor.index}` : "";
      },
    }),
    shape: hostFunction({
      doc: "What a value is: 0 absent or null, 1 a bool, 2 a number, 3 text, 4 a list, 5 an object.",
      capabilities: READ,
      fuel: 1000,
      params: VALUE,
      result: "u32",
      run: (context, handle, pointer) => shapeOf(valueAt(context, handle, pointer)),
    }),
    read: hostFunction({
      doc:
        `A value and all that is in it, at ${FUEL_PER_VALUE} fuel each. Each is 4 words: its ` +
        "shape; its key's length; how many words it takes in all; and a number's bits as an " +
        "f32, or else its length. Then come its key and its text, each in UTF-16 and padded " +
        "to a word, and then its items, or its members by key.",
      capabilities: READ,
      fuel: 1500,
      params: VALUE,
      result: "list<u32>",
      run(context, handle, pointer) {
        const words: number[] = [];
        appendValue(words, "", valueAt(context, handle, pointer), context.charge);
        return Uint32Array.from(words);
      },
    }),
    number: hostFunction({
      doc: "A number. True is 1.",
      capabilities: READ,
      fuel: 1000,
      params: VALUE,
      result: "f64",
      run(context, handle, pointer) {
        const value = valueAt(context, handle, pointer);
        return typeof value === "number" || typeof value === "boolean" ? Number(value) : 0;
      },
    }),
    numbers: hostFunction({
      doc: "The numbers of a list, or of a list of lists, end to end.",
      capabilities: READ,
      fuel: 1500,
      params: VALUE,
      result: "list<f32>",
      run(context, handle, pointer) {
        const value = valueAt(context, handle, pointer);
        const items: unknown[] = Array.isArray(value) ? value.flat() : [];
        context.charge((items.length + (Array.isArray(value) ? value.length : 0)) * FUEL_PER_ITEM);
        return Float32Array.from(items.filter((item) => typeof item === "number"));
      },
    }),
    text: hostFunction({
      doc: "A text.",
      capabilities: READ,
      fuel: 1500,
      params: VALUE,
      result: "string",
      run(context, handle, pointer) {
        const value = valueAt(context, handle, pointer);
        return typeof value === "string" ? value : "";
      },
    }),
    length: hostFunction({
      doc: "How many items a list has.",
      capabilities: READ,
      fuel: 1000,
      params: VALUE,
      result: "u32",
      run(context, handle, pointer) {
        const value = valueAt(context, handle, pointer);
        return Array.isArray(value) ? value.length : 0;
      },
    }),
    keys: hostFunction({
      doc: "An object's keys, sorted.",
      capabilities: READ,
      fuel: 1500,
      params: VALUE,
      result: "list<string>",
      run: (context, handle, pointer) => keysOf(valueAt(context, handle, pointer), context.charge),
    }),
  },
};
