// Values at and just past the edges of what a schema allows.
import Value from "typebox/value";
import type { Dice } from "../dice.ts";

// biome-ignore lint/suspicious/noExplicitAny: any JSON Schema
export type Schema = Record<string, any>;

const MAGNITUDES = [
  ...[0, 5e-324, 1e-46, 1e-38, 1e-20, 1e-7, 1e-3, 0.5, 1, 256, 1e5, 1e9, 1e15],
  ...[2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** 53 - 1, 2 ** 53, 3.4e38, 3.5e38, 1e308],
];
const NUMBERS = MAGNITUDES.flatMap((magnitude) => [magnitude, -magnitude]);
const ODD_TEXTS = ["", "\0", "\ud800", "\ufeffa", "__proto__", "$number", "1e999", "-0"];
/** Barely of unit length, and square turns. */
const ROTATIONS = [
  [0, 0, 0, Math.sqrt(1.01) - 1e-15],
  [Math.sqrt(0.99) + 1e-15, 0, 0, 0],
  [0.502, 0.502, 0.502, 0.502],
  [5e-324, 0, Math.SQRT1_2, -Math.SQRT1_2],
];
const LETTERS = ["x", "é", "🐦"];
const TEXT_LENGTHS = [64, 256, 1024, 4097];
/** Longer lists only make a case slow. */
const MAX_ITEMS = 300;
/** A copy of an item needs other values for these. */
const IDENTITIES = ["id", "iid", "name"];

const isObject = (value: unknown) => value instanceof Object && !Array.isArray(value);

/** The branch of a union that the value takes. Where anything is allowed, values of its type. */
export function narrowed(schema: Schema = {}, value: unknown): Schema {
  if (schema.if) return narrowed(Value.Check(schema.if, value) ? schema.then : schema.else, value);
  const branch = schema.allOf?.find((one: Schema) => Value.Check(one.if, value));
  if (branch) return branch.then;
  if (typeof schema.type === "string" || value === undefined) return schema;
  return { ...schema, type: Array.isArray(value) ? "array" : typeof value };
}

function numberFor(schema: Schema, dice: Dice): number {
  const { minimum = schema.exclusiveMinimum ?? -Infinity, maximum = Infinity } = schema;
  const bounds = [schema.minimum, schema.maximum].filter(Number.isFinite);
  if (bounds.length > 0 && dice.oneIn(2)) return dice.pick(bounds);
  const fitting = NUMBERS.filter((number) => number >= minimum && number <= maximum);
  return dice.pick(dice.oneIn(20) ? NUMBERS : fitting);
}

function textFor({ maxLength, pattern }: Schema, dice: Dice, old = "a"): string {
  if (pattern) return old.padEnd(maxLength, "x");
  if (dice.oneIn(2)) return dice.pick(ODD_TEXTS);
  return dice.pick(LETTERS).repeat(maxLength ?? dice.pick(TEXT_LENGTHS));
}

function copyOf(item: unknown, index: number): unknown {
  if (!isObject(item)) return item;
  const keys = IDENTITIES.filter((key) => typeof item[key] === "string");
  return { ...item, ...Object.fromEntries(keys.map((key) => [key, `${item[key]}${index}`])) };
}

function listFor(schema: Schema, dice: Dice, old: unknown[] = []): unknown[] {
  const { items, minItems = 0, maxItems = MAX_ITEMS } = schema;
  if (schema.mark?.is === "rotation") return dice.pick(ROTATIONS);
  if (old.length > 0 && minItems < maxItems && dice.oneIn(3)) {
    if (dice.oneIn(3)) return old.slice(0, minItems);
    const item = dice.pick(old);
    const room = Math.min(maxItems, MAX_ITEMS) - old.length;
    return [...old, ...dice.list(room, (index) => copyOf(item, index))];
  }
  const length = old.length || minItems || 1;
  const values = dice.list(length, (index) => extremeFor(items, dice, old[index]));
  if (schema.mark?.is === "range") return values.sort((a: number, b: number) => a - b);
  return typeof values[0] === "number" && dice.oneIn(3) ? values.fill(values[0]) : values;
}

function objectFor({ properties = {}, required = [] }: Schema, dice: Dice, old = {}) {
  const missing = required.filter((key: string) => !(key in old));
  const numeric = Object.keys(properties).filter((key) => properties[key].type === "number");
  const changed = [...missing, ...numeric.filter(() => dice.oneIn(2))];
  const entries = changed.map((key) => [key, extremeFor(properties[key], dice, old[key])]);
  return { ...old, ...Object.fromEntries(entries) };
}

/** `old` is the value that it replaces, if there is one. */
export function extremeFor(wide: Schema | undefined, dice: Dice, old?): unknown {
  const schema = narrowed(wide, old);
  if (schema.enum) return dice.pick(schema.enum);
  switch (schema.type) {
    case "boolean":
      return !(old ?? false);
    case "string":
      return textFor(schema, dice, old);
    case "array":
      return listFor(schema, dice, old);
    case "object":
      return objectFor(schema, dice, old);
    default:
      return numberFor(schema, dice);
  }
}
