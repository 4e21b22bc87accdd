// The pieces that schemas are made of. Nothing in this folder is loaded at run time: the build
// turns it into validators and published JSON Schemas, and other code imports only its types.
//
// Besides JSON Schema's keywords, a schema may hold these, which the published copies leave out:
//   expected   finishes the sentence "It must be ..."
//   retired    for an old key or value, the sentence that says what replaced it
//   mark       a value that needs a check beyond its shape (see ../marks.ts)
import Type, { type Static, type TObject, type TProperties, type TSchema } from "typebox";
import type { Mark } from "../marks.ts";

type Keywords = Record<string, unknown>;

/** The same schema and type with more keywords. */
export function annotate<T extends TSchema>(
  schema: T,
  keywords: Keywords,
): Type.TUnsafe<Static<T>> {
  return Type.Unsafe<Static<T>>({ ...schema, ...keywords });
}

export function marked<T extends TSchema>(schema: T, mark: Mark): Type.TUnsafe<Static<T>> {
  return annotate(schema, { mark });
}

export function required<T extends TSchema>(schema: T, description: string) {
  return annotate(schema, { description });
}

export function optional<T extends TSchema>(schema: T, description: string) {
  return Type.Optional(required(schema, description));
}

export function object<P extends TProperties>(properties: P, keywords: Keywords = {}): TObject<P> {
  return Type.Object(properties, { additionalProperties: false, ...keywords });
}

export function list<T extends TSchema>(items: T, keywords: Keywords = {}) {
  return Type.Array(items, keywords);
}

/** A list of strings with no repeats. */
export function set<T extends TSchema>(items: T, keywords: Keywords = {}) {
  return list(items, { uniqueItems: true, ...keywords });
}

/** An object whose keys the author chooses. */
export function table<T extends TSchema>(keys: TSchema, values: T, keywords: Keywords = {}) {
  return Type.Unsafe<Record<string, Static<T>>>({
    type: "object",
    propertyNames: keys,
    additionalProperties: values,
    ...keywords,
  });
}

export function choice<const V extends readonly string[]>(values: V, keywords: Keywords = {}) {
  return Type.Unsafe<V[number]>({ type: "string", enum: values, ...keywords });
}

export function matching(pattern: string, expected: string, maxLength = 128) {
  // The lookahead refuses long text before the pattern can spend time on it.
  const bounded = `^(?![\\s\\S]{${maxLength + 1}})(?:${pattern})$`;
  return Type.String({ pattern: bounded, maxLength, expected });
}

export function text(maxLength = 200) {
  return Type.String({ minLength: 1, maxLength });
}

export function between(minimum: number, maximum: number) {
  return Type.Number({ minimum, maximum });
}

export function wholeNumber(minimum: number, maximum = Number.MAX_SAFE_INTEGER) {
  return Type.Integer({ minimum, maximum });
}

export const flag = Type.Boolean();
export const anything = Type.Unknown();
export const nothing = Type.Null();

/** Keeps every quantity, and the product of any two, finite as a 32-bit float. */
const LARGEST_QUANTITY = 1e15;
export const quantity = between(-LARGEST_QUANTITY, LARGEST_QUANTITY);
export const nonNegative = between(0, LARGEST_QUANTITY);
export const positive = Type.Number({ exclusiveMinimum: 0, maximum: LARGEST_QUANTITY });
export const ratio = between(0, 1);

function fixedList<Tuple>(items: TSchema, length: number) {
  return Type.Unsafe<Tuple>({ type: "array", items, minItems: length, maxItems: length });
}

export function pair<T extends TSchema>(items: T) {
  return fixedList<[Static<T>, Static<T>]>(items, 2);
}

export function triple<T extends TSchema>(items: T) {
  return fixedList<[Static<T>, Static<T>, Static<T>]>(items, 3);
}

export function quadruple<T extends TSchema>(items: T) {
  return fixedList<[Static<T>, Static<T>, Static<T>, Static<T>]>(items, 4);
}

/** `[low, high]` */
export function range<T extends TSchema>(bounds: T) {
  return marked(pair(bounds), { is: "range" });
}

// Unions choose their branch before checking it, so a mistake gets one branch's message only.

/** `matched` for a value that passes `test`, and `otherwise` for any other. */
export function either<A extends TSchema, B extends TSchema>(
  test: Keywords,
  matched: A,
  otherwise: B,
) {
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
  return Type.Unsafe<Static<A> | Static<B>>({ if: test, then: matched, else: otherwise });
}

export function having(key: string): Keywords {
  return { type: "object", required: [key] };
}

/** Objects told apart by the constant in their `tag` key. */
export function tagged<const T extends readonly TObject[]>(tag: string, branches: T) {
  const tags = branches.map((branch) => (branch.properties[tag] as { const: string }).const);
  return Type.Unsafe<Static<T[number]>>({
    type: "object",
    required: [tag],
    properties: { [tag]: choice(tags) },
    allOf: branches.map((branch, index) => ({
      if: { ...having(tag), properties: { [tag]: { const: tags[index] } } },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
      then: branch,
    })),
  });
}

export function constant<const V extends string | number>(value: V, description: string) {
  return Type.Literal(value, { description });
}
