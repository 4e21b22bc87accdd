// Turns ajv's errors into one plain sentence for each mistake.

import { withCommas } from "../../../kernel/formats/figures.ts";
import { didYouMean, nearest } from "./nearest.ts";
import { childPointer, isRecord, keysOf, own } from "./pointer.ts";
import { quote, quoteList } from "./quote.ts";
import type { Schema, SchemaError } from "./validator.ts";

export interface ShapeProblem {
  pointer: string;
  code: string;
  message: string;
  /** The value that is absent because of this mistake, if it is not the one at `pointer`. */
  lacking?: string;
}

/** Bounds past this exist to keep arithmetic finite, and are mentioned only when they are hit. */
const REMOTE_BOUND = 1e15;

function describeBounds({ minimum, exclusiveMinimum, maximum }: Schema, value: unknown): string {
  const isRemote = typeof value === "number" && Math.abs(value) > REMOTE_BOUND;
  const shown = (bound?: number): string | undefined =>
    bound !== undefined && (isRemote || Math.abs(bound) < REMOTE_BOUND)
      ? withCommas(bound)
      : undefined;
  const [low, above, high] = [minimum, exclusiveMinimum, maximum].map(shown);
  if (above) return high ? ` above ${above} and at most ${high}` : ` above ${above}`;
  if (low) return high ? ` from ${low} to ${high}` : ` of at least ${low}`;
  return high ? ` of at most ${high}` : "";
}

function describeList({ minItems = 0, maxItems }: Schema): string {
  if (minItems === maxItems) return `a list of ${minItems} items`;
  if (maxItems === undefined) {
    return minItems > 0 ? `a list of ${minItems} or more items` : "a list";
  }
  return `a list of ${minItems > 0 ? `${minItems} to` : "at most"} ${withCommas(maxItems)} items`;
}

/** Finishes the sentence "It must be ...". */
function describeSchema(schema: Schema, value: unknown): string {
  if (schema.expected) return schema.expected;
  if (schema.const !== undefined) return quote(schema.const);
  if (schema.enum) return quoteList(schema.enum);
  switch (schema.type) {
    case "boolean":
      return "true or false";
    case "integer":
      return `a whole number${describeBounds(schema, value)}`;
    case "number":
      return `a number${describeBounds(schema, value)}`;
    case "string":
      if (typeof value !== "string") return "text in double quotes";
      return `text of ${schema.minLength ?? 0} to ${withCommas(schema.maxLength ?? 0)} characters`;
    case "array":
      return Array.isArray(value) ? describeList(schema) : "a list in [ ]";
    default:
      return "an object in { }";
  }
}

/** What to call the value at a pointer: its key, or its place in a list. */
export function labelOf(pointer: string): string {
  const keys = keysOf(pointer);
  const named = keys.findLastIndex((key) => !/^\d+$/.test(key));
  if (named < 0) return "the document";
  const indices = keys.slice(named + 1).map((index) => `[${index}]`);
  return quote(keys[named] + indices.join(""));
}

function describeFound(value: unknown): string {
  if (isRecord(value)) return "an object";
  if (!Array.isArray(value)) return quote(value);
  return `a list of ${withCommas(value.length)}`;
}

function suggestValue(schema: Schema, value: unknown): string {
  if (typeof value !== "string") return "";
  if (schema.enum) return didYouMean(value, schema.enum.map(String));
  const isQuotedNumber = /^-?\d+(\.\d+)?$/.test(value) && /number|integer/.test(`${schema.type}`);
  const isQuotedFlag = /^(true|false)$/.test(value) && schema.type === "boolean";
  if (isQuotedNumber || isQuotedFlag) return " Remove the quotes.";
  const { maxLength = Number.POSITIVE_INFINITY, expected } = schema;
  return expected && value.length > maxLength ? ` The limit is ${maxLength} characters.` : "";
}

function badValue({
  instancePath: pointer,
  parentSchema: schema,
  data,
}: SchemaError): ShapeProblem {
  const replacement = typeof data === "string" ? own(schema.retired, data) : undefined;
  if (replacement) {
    return {
      pointer,
      code: "retired-value",
      message: `${quote(data)} is not allowed here. ${replacement}`,
    };
  }
  const cause = `${labelOf(pointer)} must be ${describeSchema(schema, data)}, not ${describeFound(data)}.`;
  return { pointer, code: "invalid-value", message: cause + suggestValue(schema, data) };
}

/** Explains a key that the schema lacks, given the keys that the object could still take. */
function unknownKey(parent: string, key: string, known: string[], unused = known): ShapeProblem {
  const pointer = childPointer(parent, key);
  const meant = nearest(key, unused);
  const problem = { pointer, code: "unknown-key", message: `unknown key ${quote(key)}.` };
  if (meant !== undefined) {
    const message = `${problem.message} Did you mean ${quote(meant)}?`;
    return { ...problem, message, lacking: childPointer(parent, meant) };
  }
  const fix = unused.length > 0 ? ` Remove it, or use ${quoteList(unused)}.` : " Remove it.";
  return { ...problem, message: problem.message + (didYouMean(key, known) || fix) };
}

function extraKey({ instancePath, params, parentSchema, data }: SchemaError): ShapeProblem {
  const key = String(params.additionalProperty);
  const known = Object.keys(parentSchema.properties ?? {}).filter((one) => one !== "$schema");
  const replacement = own(parentSchema.retired, key);
  if (replacement) {
    const successor = known.find((one) => replacement.startsWith(`Use "${one}"`));
    return {
      pointer: childPointer(instancePath, key),
      code: "retired-key",
      message: `${quote(key)} is not allowed here. ${replacement}`,
      lacking: successor && childPointer(instancePath, successor),
    };
  }
  const unused = known.filter((one) => !Object.hasOwn(data as object, one));
  return unknownKey(instancePath, key, known, unused);
}

function badKey({ instancePath, params, parentSchema }: SchemaError): ShapeProblem {
  const key = String(params.propertyName);
  const { expected, enum: known = [] } = parentSchema.propertyNames ?? {};
  const replacement = own(parentSchema.retired, key);
  const message = replacement
    ? `${quote(key)} is not allowed here. ${replacement}`
    : `the key ${quote(key)} must be ${expected}.${didYouMean(key, known.map(String))}`;
  return { pointer: childPointer(instancePath, key), code: "invalid-key", message };
}

function missingKey({ instancePath: pointer, params, parentSchema }: SchemaError): ShapeProblem {
  const key = String(params.missingProperty);
  const wanted = own(parentSchema.wanted, key);
  const form = wanted ? `, as ${describeSchema(wanted, undefined)}` : "";
  const meaning = wanted?.description ? ` (${wanted.description})` : "";
  const message = `${labelOf(pointer)} has no ${quote(key)}. Add it${form}.${meaning}`;
  return { pointer, code: "missing-key", message, lacking: childPointer(pointer, key) };
}

function explain(error: SchemaError): ShapeProblem {
  const { instancePath: pointer, params, parentSchema: schema, data } = error;
  switch (error.keyword) {
    case "additionalProperties":
      return extraKey(error);
    case "required":
      return missingKey(error);
    case "propertyNames":
      return badKey(error);
    case "uniqueItems": {
      const index = Math.max(Number(params.i), Number(params.j));
      const message = `${quote((data as unknown[])[index])} is listed twice. Keep one.`;
      return { pointer: childPointer(pointer, index), code: "duplicate-item", message };
    }
    case "maxProperties": {
      const message = `${labelOf(pointer)} has more than ${schema.maxProperties} keys. Remove some.`;
      return { pointer, code: "invalid-value", message };
    }
    default:
      return badValue(error);
  }
}

export function explainErrors(errors: readonly SchemaError[]): ShapeProblem[] {
  // An `if` error only repeats its branch's, and one with no keyword comes from choosing a branch.
  const telling = errors.filter(({ keyword, propertyName }) => {
    return keyword !== undefined && keyword !== "if" && propertyName === undefined;
  });
  const problems = telling.map(explain);
  const misspelt = new Set(problems.map(({ code, lacking }) => code !== "missing-key" && lacking));
  const distinct = new Map<string | undefined, ShapeProblem>();
  for (const problem of problems) {
    const isMissing = problem.code === "missing-key";
    const place = isMissing ? problem.lacking : problem.pointer;
    if (!distinct.has(place) && !(isMissing && misspelt.has(place))) distinct.set(place, problem);
  }
  return [...distinct.values()];
}
