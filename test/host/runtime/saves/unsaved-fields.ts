// Compares two object graphs field by field, private fields included, which only a debugger can see.
import { Session } from "node:inspector";

const inspector = new Session();
inspector.connect();

/** A session in the same thread answers at once. */
function ask(method: string, params: object) {
  let answer = {};
  inspector.post(method, params, (_, result) => {
    answer = result;
  });
  return answer;
}

const privateNames = new Map<unknown, string[]>();
const globals = globalThis as { inspected?: unknown };

function privateFieldsOf(object: object): [string, unknown][] {
  if (privateNames.get(object.constructor)?.length === 0) return [];
  globals.inspected = object;
  const { objectId } = ask("Runtime.evaluate", { expression: "inspected" }).result;
  const { privateProperties = [] } = ask("Runtime.getProperties", {
    objectId,
    ownProperties: true,
  });
  const fields = privateProperties.filter(({ value }) => value);
  privateNames.set(
    object.constructor,
    fields.map(({ name }) => name),
  );
  ask("Runtime.callFunctionOn", {
    objectId,
    functionDeclaration: "function (...values) { globalThis.inspected = values; }",
    arguments: fields.map(({ value: { objectId: id, value, unserializableValue } }) =>
      id ? { objectId: id } : { value, unserializableValue },
    ),
  });
  return fields.map(({ name }, index) => [name, globals.inspected[index]]);
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isPlain = (value: object) =>
  [Object, Array, Map, Set].some((type) => value.constructor === type);

function fieldsOf(object: object): Map<unknown, unknown> {
  // Keys that are objects differ from world to world, so such a collection is compared by size.
  if (object instanceof Map || object instanceof Set) {
    const entries = [...object.entries()];
    return new Map(entries.some(([key]) => isObject(key)) ? [["size", object.size]] : entries);
  }
  return new Map([...Object.entries(object), ...(isPlain(object) ? [] : privateFieldsOf(object))]);
}

/**
 * Each is `Class.field`: the nearest field of a class under which the two differ. Skipping
 * `Class.field/key` leaves out just that key of the plain data under it.
 */
export function differingFields(
  original: object,
  restored: object,
  skipped: Set<string>,
): string[] {
  const differing = new Set<string>();
  const seen = new Set<object>();
  const queue: [unknown, unknown, string][] = [[original, restored, ""]];
  for (const [a, b, label] of queue) {
    if (a === b || typeof a === "function" || seen.has(a as object)) continue;
    if (!isObject(a) || !isObject(b)) {
      differing.add(label);
      continue;
    }
    seen.add(a);
    if (skipped.has(a.constructor.name)) continue;
    const [ours, theirs] = [fieldsOf(a), fieldsOf(b)];
    for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
      // A cached digest may be in plain data too.
      const inner = isPlain(a) || ArrayBuffer.isView(a) ? label : `${a.constructor.name}.${key}`;
      const isSkipped = skipped.has(inner) || skipped.has(`${inner}/${key}`);
      if (!isSkipped && key !== "digest") queue.push([ours.get(key), theirs.get(key), inner]);
    }
  }
  return [...differing].sort();
}
