// Edits to decoded data. Most keep a value's type, so that they pass a check of shape.
import type { Dice } from "../dice.ts";
import { mutateBytes } from "./bytes.ts";

export const EDGE_NUMBERS = [
  ...[0, -0, 1, -1, 2, 3, 0.5, 63, 64, 127, 128, 255, 256, 0xffff, 0x1_0000, 1e-30, 1e-45],
  ...[9999, 1e5, -1e5, 1e6, 1e9, -1e9, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 40],
  ...[Number.MAX_SAFE_INTEGER, 1e20, 3e38, -3e38, 1e300, Infinity, -Infinity, Number.NaN],
];

export const EDGE_TEXTS = [
  ...["", " ", "*", ":", "#", "core", "core:", "@world", "!self", "!activator", "!player"],
  ...["__proto__", "constructor", "toString", "length", "\0", "\n", "\u001b[2J", "\ud800", "💥"],
  ...["1e999", "NaN", "-0", "1 2 3", "x".repeat(65), "é".repeat(257), "x".repeat(5000)],
];

const OTHER_TYPES = [null, undefined, true, 1, "", [], [[]], {}, new Uint8Array(3), new Map()];

interface Place {
  path: string;
  /** The path without its indices: the same for all the values that one check covers. */
  role: string;
  value: unknown;
  set(value: unknown): void;
}

function isBranch(value: unknown): value is object {
  return value instanceof Object && !ArrayBuffer.isView(value);
}

function placesIn(holder: object, path = "", role = ""): Place[] {
  const isMap = holder instanceof Map;
  return [...(isMap ? holder : Object.entries(holder))].flatMap(([key, value]) => {
    const place = {
      path: `${path}/${key}`,
      role: `${role}/${Array.isArray(holder) ? "" : key}`,
      value,
      set: (next: unknown) => (isMap ? holder.set(key, next) : Reflect.set(holder, key, next)),
    };
    return isBranch(value) ? [place, ...placesIn(value, place.path, place.role)] : place;
  });
}

function changeNumber(value: number, dice: Dice): number {
  const near = [value + 1, value - 1, -value, 2 * value, value + dice.below(100), dice.below(40)];
  return dice.pick(dice.oneIn(2) ? near : EDGE_NUMBERS);
}

function changeLanes(lanes, dice: Dice): ArrayBufferView {
  if (lanes instanceof Uint8Array) return mutateBytes(lanes, dice);
  const at = dice.below(lanes.length);
  if (lanes.length === 0 || dice.oneIn(8)) return lanes.slice(0, at);
  return lanes.with(at, changeNumber(lanes[at], dice));
}

function changeList(list: unknown[], dice: Dice): unknown[] {
  const at = dice.below(list.length);
  const copy = () => structuredClone(dice.pick(list));
  return dice.pick([
    () => list.toSpliced(at, 1),
    () => list.toSpliced(at, 0, copy()),
    () => list.toReversed(),
    () => [],
    () => [...list, ...dice.list(list.length < 10 ? 70 : 3, copy)],
  ])();
}

function changeObject(object: object, kin: unknown[], dice: Dice): object {
  const entries = [...(object instanceof Map ? object : Object.entries(object))];
  const borrowed = kin.filter(isBranch).flatMap(Object.entries);
  const oddEntry = [dice.pick(EDGE_TEXTS), dice.pick(entries)?.[1]];
  if (dice.oneIn(2)) entries.splice(dice.below(entries.length), 1);
  else entries.push(structuredClone(dice.oneIn(4) ? oddEntry : (dice.pick(borrowed) ?? oddEntry)));
  return object instanceof Map ? new Map(entries) : Object.fromEntries(entries);
}

function replacementFor({ value, role }: Place, places: Place[], dice: Dice): unknown {
  if (dice.oneIn(12)) return structuredClone(dice.pick(OTHER_TYPES));
  const valuesWhere = (test: (place: Place) => boolean) =>
    places.filter(test).map((one) => one.value);
  const kin = valuesWhere((other) => other.role === role);
  const others = kin.filter((other) => other !== value);
  if (others.length > 0 && dice.oneIn(3)) return structuredClone(dice.pick(others));
  if (typeof value === "boolean") return !value;
  if (typeof value === "number") return changeNumber(value, dice);
  if (ArrayBuffer.isView(value)) return changeLanes(value, dice);
  if (Array.isArray(value)) return changeList(value, dice);
  if (isBranch(value)) return changeObject(value, kin, dice);
  const texts = valuesWhere((other) => typeof other.value === "string");
  return dice.pick([dice.pick(EDGE_TEXTS), dice.pick(texts), `${value}x`]);
}

/**
 * Changes one value within `root`, and says which and how. Each role is as likely as the next, so
 * a long list does not crowd out a rare field.
 */
export function mutateData(root: object, dice: Dice): unknown[] {
  const places = placesIn(root);
  if (places.length === 0) return [];
  const role = dice.pick([...new Set(places.map((one) => one.role))]);
  const place = dice.pick(places.filter((one) => one.role === role));
  const replacement = replacementFor(place, places, dice);
  place.set(replacement);
  return [place.path, { was: place.value, is: replacement }];
}
