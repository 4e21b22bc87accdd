// Checks for data that the engine wrote but a stranger may have changed. Documents, which people
// write, have schemas instead: those cannot describe typed arrays, and these give no advice.

/** Gives back a value that fits, and otherwise throws `ShapeError`. */
export type Shape<Value> = (value: unknown) => Value;

export class ShapeError extends Error {
  /** From the outside in. */
  readonly path: (string | number)[] = [];
}

/** `expected` finishes the sentence "It must be ...". */
export function must(holds: unknown, expected: string): asserts holds {
  if (!holds) throw new ShapeError(`must be ${expected}`);
}

/** Runs a check of the value under `key`, so that its error names the way there. */
export function under<Input, Value>(
  key: string | number,
  check: (value: Input) => Value,
  value: Input,
): Value {
  try {
    return check(value);
  } catch (error) {
    if (error instanceof ShapeError) error.path.unshift(key);
    throw error;
  }
}

export function matching<Value>(test: (value: unknown) => boolean, expected: string): Shape<Value> {
  return (value) => {
    must(test(value), expected);
    return value as Value;
  };
}

export function refined<Value>(
  shape: Shape<Value>,
  test: (value: Value) => boolean,
  expected: string,
): Shape<Value> {
  return (value) => {
    const checked = shape(value);
    must(test(checked), expected);
    return checked;
  };
}

export const flag = matching<boolean>((value) => typeof value === "boolean", "true or false");

export function between(min: number, max: number): Shape<number> {
  const fits = (value: unknown): boolean =>
    typeof value === "number" && value >= min && value <= max;
  return matching(fits, `a number from ${min} to ${max}`);
}

export function whole(min = 0, max = Number.MAX_SAFE_INTEGER): Shape<number> {
  const fits = (value: unknown): boolean =>
    Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  return matching(fits, `a whole number from ${min} to ${max}`);
}

export function text(maxLength = 256): Shape<string> {
  const fits = (value: unknown): boolean => typeof value === "string" && value.length <= maxLength;
  return matching(fits, `text of at most ${maxLength} characters`);
}

export function oneOf<const Value>(...choices: readonly Value[]): Shape<Value> {
  const expected = `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`;
  return matching((value) => choices.includes(value as Value), expected);
}

export function optional<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return (value) => (value === undefined ? undefined : shape(value));
}

/** For a field that older files lack. */
export function orElse<Value>(shape: Shape<Value>, fallback: () => Value): Shape<Value> {
  return (value) => (value === undefined ? fallback() : shape(value));
}

/** A typed array, of a given length if there is one. */
export function lanes<Value extends { length: number }>(
  type: { prototype: object; name: string },
  length?: number,
): Shape<Value> {
  const fits = (value: unknown): boolean =>
    Object.prototype.isPrototypeOf.call(type.prototype, value as object) &&
    (length === undefined || (value as Value).length === length);
  return matching(fits, length === undefined ? `a ${type.name}` : `a ${type.name} of ${length}`);
}

export function listOf<Item>(item: Shape<Item>, maxLength = Infinity): Shape<Item[]> {
  return (value) => {
    must(Array.isArray(value), "a list");
    if (value.length > maxLength) must(false, `a list of at most ${maxLength}`);
    return value.map((one, index) => under(index, item, one));
  };
}

export function tuple<Items extends readonly unknown[]>(
  ...items: { [Index in keyof Items]: Shape<Items[Index]> }
): Shape<Items> {
  const expected = `a list of ${items.length}`;
  return (value) => {
    must(Array.isArray(value) && value.length === items.length, expected);
    return items.map((item, index) => under(index, item, value[index])) as unknown as Items;
  };
}

export function mapOf<Key, Value>(
  key: Shape<Key>,
  item: Shape<Value>,
  maxSize: number,
): Shape<Map<Key, Value>> {
  const entries = listOf(tuple<[Key, Value]>(key, item), maxSize);
  return (value) => {
    must(value instanceof Map, "a map");
    return new Map(entries([...value]));
  };
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return !!value && typeof value === "object" && Object.getPrototypeOf(value) === Object.prototype;
}

export type Fields<Value> = { [Key in keyof Value]-?: Shape<Value[Key]> };

/**
 * The type checker demands a shape for every field of `Value`, and any other key is refused. Keys
 * keep the order that they came in, which the state hash can see.
 */
export function record<Value>(fields: Fields<Value>): Shape<Value> {
  const shapes = new Map<string, Shape<unknown>>(Object.entries(fields));
  const keys = [...shapes.keys()];
  const unknown = (): never => {
    throw new ShapeError("is not known to this version of Modyard");
  };
  return (value) => {
    must(isPlainObject(value), "an object");
    const checked: Record<string, unknown> = {};
    for (const key in value) checked[key] = under(key, shapes.get(key) ?? unknown, value[key]);
    for (const key of keys) {
      if (key in value) continue;
      const fallback = under(key, shapes.get(key) as Shape<unknown>, undefined);
      if (fallback !== undefined) checked[key] = fallback;
    }
    return checked as Value;
  };
}
