// The typed, bounded values that components and events hold, and how each lies in memory.
import type { ValueSpec } from "./documents.ts";

export const VALUE_TYPES = [
  "bool",
  "int",
  "float",
  "double",
  "vec3",
  "quat",
  "floats",
  "entity",
  "enum",
  "string",
] as const;

type Lane = "u8" | "i32" | "u32" | "f32" | "f64";

export interface ValueLayout {
  readonly spec: ValueSpec;
  readonly lane: Lane;
  readonly lanes: number;
  readonly bytes: number;
  /** Bounds of each lane, as the lane stores them. */
  readonly min: number;
  readonly max: number;
}

export const LANE_ARRAYS = {
  u8: Uint8Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
} as const;

export type LaneArray = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** How far the squared length of a quaternion may be from 1. */
export const QUAT_TOLERANCE = 0.01;

export const F32_MAX = 3.4028234663852886e38;

function shapeOf(spec: ValueSpec): [lane: Lane, lanes: number, min: number, max: number] {
  switch (spec.type) {
    case "bool":
      return ["u8", 1, 0, 1];
    case "enum":
      return ["u8", 1, 0, (spec.values?.length ?? 1) - 1];
    case "string":
      return ["u8", spec.maxBytes ?? 1, 0, 0xff];
    case "int":
      return ["i32", 1, -0x8000_0000, 0x7fff_ffff];
    case "entity":
      return ["u32", 1, 0, 0xffff_ffff];
    case "float":
      return ["f32", 1, -F32_MAX, F32_MAX];
    case "vec3":
      return ["f32", 3, -F32_MAX, F32_MAX];
    case "quat":
      return ["f32", 4, -F32_MAX, F32_MAX];
    case "floats":
      return ["f32", spec.length ?? 1, -F32_MAX, F32_MAX];
    case "double":
      return ["f64", 1, -Number.MAX_VALUE, Number.MAX_VALUE];
  }
}

export function layoutOf(spec: ValueSpec): ValueLayout {
  const [lane, lanes, lowest, highest] = shapeOf(spec);
  // A bound of 0.1 must admit the nearest 32-bit float to 0.1, whichever side that falls.
  const stored = (bound: number): number => (lane === "f32" ? Math.fround(bound) : bound);
  return {
    spec,
    lane,
    lanes,
    bytes: lanes * LANE_ARRAYS[lane].BYTES_PER_ELEMENT,
    min: stored(Math.max(spec.min ?? lowest, lowest)),
    max: stored(Math.min(spec.max ?? highest, highest)),
  };
}

/** The value of a field that nothing has set, as a document would write it. */
export function defaultOf(spec: ValueSpec): unknown {
  if (spec.default !== undefined) return spec.default;
  const nearestZero = Math.min(Math.max(0, spec.min ?? 0), spec.max ?? Number.POSITIVE_INFINITY);
  switch (spec.type) {
    case "bool":
      return false;
    case "enum":
      return spec.values?.[0];
    case "string":
      return "";
    case "vec3":
      return [nearestZero, nearestZero, nearestZero];
    case "quat":
      return [0, 0, 0, 1];
    case "floats":
      return new Array(spec.length).fill(nearestZero);
    default:
      return nearestZero;
  }
}

/** What a field accepts, to finish the sentence "It must be ...". */
export function describeValue(spec: ValueSpec): string {
  const { min, max } = spec;
  let range = "";
  if (min !== undefined && max !== undefined) range = ` from ${min} to ${max}`;
  else if (min !== undefined) range = ` of at least ${min}`;
  else if (max !== undefined) range = ` of at most ${max}`;
  switch (spec.type) {
    case "bool":
      return "true or false";
    case "enum":
      return `one of ${spec.values?.map((value) => `"${value}"`).join(", ")}`;
    case "string":
      return `text of at most ${spec.maxBytes} bytes`;
    case "int":
      return `a 32-bit whole number${range}`;
    case "entity":
      return "an entity's id, or 0 for none";
    case "vec3":
      return `three finite numbers${range}`;
    case "quat":
      return "a quaternion [x, y, z, w] of unit length";
    case "floats":
      return `${spec.length} finite numbers${range}`;
    default:
      return `a finite number${range}`;
  }
}

function lanesOf({ spec, lanes }: ValueLayout, value: unknown): ArrayLike<unknown> | undefined {
  switch (spec.type) {
    case "bool":
      return typeof value === "boolean" ? [Number(value)] : undefined;
    case "enum":
      return typeof value === "string" ? [spec.values?.indexOf(value)] : undefined;
    case "string": {
      const text = typeof value === "string" ? new TextEncoder().encode(value) : undefined;
      return text && text.length <= lanes ? text : undefined;
    }
    case "vec3":
    case "quat":
    case "floats":
      return Array.isArray(value) && value.length === lanes ? value : undefined;
    case "int":
    case "entity":
      return Number.isInteger(value) ? [value] : undefined;
    default:
      return [value];
  }
}

/** The bytes of a value as a document writes it, or undefined if the field does not accept it. */
export function encodeValue(layout: ValueLayout, value: unknown): Uint8Array | undefined {
  const given = lanesOf(layout, value);
  if (!given) return undefined;
  const lanes = new LANE_ARRAYS[layout.lane](layout.lanes);
  for (let index = 0; index < given.length; index++) {
    const lane = given[index];
    if (typeof lane !== "number") return undefined;
    const stored = layout.lane === "f32" ? Math.fround(lane) : lane;
    if (!(stored >= layout.min && stored <= layout.max)) return undefined;
    lanes[index] = stored;
  }
  if (layout.spec.type === "quat" && !isUnitQuat(lanes, 0)) return undefined;
  return new Uint8Array(lanes.buffer);
}

export function isUnitQuat(lanes: LaneArray, start: number): boolean {
  let lengthSquared = 0;
  for (let index = start; index < start + 4; index++) lengthSquared += lanes[index] * lanes[index];
  return Math.abs(lengthSquared - 1) <= QUAT_TOLERANCE;
}

/** The inverse of `encodeValue`. */
export function decodeValue({ spec, lane }: ValueLayout, bytes: Uint8Array): unknown {
  const lanes = new LANE_ARRAYS[lane](bytes.slice().buffer);
  switch (spec.type) {
    case "bool":
      return lanes[0] === 1;
    case "enum":
      return spec.values?.[lanes[0]];
    case "string": {
      const end = bytes.indexOf(0);
      const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
      return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
    }
    case "vec3":
    case "quat":
    case "floats":
      return [...lanes];
    default:
      return lanes[0];
  }
}
