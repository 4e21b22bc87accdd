// The shapes that several pieces share. Their bounds are far past anything that a world can reach,
// and near enough that no arithmetic on them overflows a 32-bit float.
import { MAX_ENTITY } from "../entities/entity-store.ts";
import {
  between,
  isPlainObject,
  lanes,
  matching,
  record,
  refined,
  type Shape,
  text,
  tuple,
  whole,
} from "../formats/shapes.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { isUnitQuat } from "../formats/values.ts";
import type { IoValue } from "../io/values.ts";
import { BODY_LANES, POSITION, ROTATION } from "../physics/engine/engine.ts";
import type { Pose, Quat, Vec3 } from "../space/pose.ts";

/** 290 years. A hosted world passes 32 bits in 828 days, and its save must still open. */
export const MAX_TICK = 0x80_0000_0000;
/** A body or a player passes the world's edge before it is noticed and brought back. */
export const FURTHEST_M = 2 * WORLD_RADIUS_M;
const MAX_MAGNITUDE = 1e9;
const MAX_IO_VALUE_LENGTH = 4096;

/** Of a mod, a document, an instance or anything in the vocabulary. */
export const name = text(1024);
export const entity = whole(0, MAX_ENTITY);
/** Some stand for "long ago" or "far ahead". */
export const tick = whole(-2 * MAX_TICK, 2 * MAX_TICK);
export const amount = between(-MAX_MAGNITUDE, MAX_MAGNITUDE);
export const vec3 = tuple<Vec3>(amount, amount, amount);

const quat = refined(
  tuple<Quat>(amount, amount, amount, amount),
  (rotation) => isUnitQuat(Float64Array.from(rotation), 0),
  "a quaternion of unit length",
);

export const pose = record<Pose>({ position: vec3, rotation: quat });

export const ascendingEntities = refined(
  lanes<Uint32Array>(Uint32Array),
  (ids) => ids.every((id, index) => index === 0 || ids[index - 1] < id),
  "ascending",
);

export const bodyLanes = refined(
  lanes<Float32Array<ArrayBuffer>>(Float32Array, BODY_LANES),
  (values) =>
    values.every((value) => Math.abs(value) <= MAX_MAGNITUDE) &&
    values.subarray(POSITION, ROTATION).every((metres) => Math.abs(metres) <= FURTHEST_M) &&
    isUnitQuat(values, ROTATION),
  "a pose inside the world, and finite velocities",
);

export function isIoValue(value: unknown): boolean {
  if (Array.isArray(value)) return value.length <= 3 && value.every(Number.isFinite);
  if (typeof value === "string") return value.length <= MAX_IO_VALUE_LENGTH;
  return value === null || typeof value === "boolean" || Number.isFinite(value);
}

export const ioValue = matching<IoValue>(isIoValue, "a value that a wire can carry");

function isJson(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isJson);
  if (isPlainObject(value)) return Object.values(value).every(isJson);
  return typeof value === "number" ? Number.isFinite(value) : !(value instanceof Object);
}

/** Its reader checks the rest. */
export function anyObject<Value = Record<string, unknown>>(): Shape<Value> {
  return matching((value) => isPlainObject(value) && isJson(value), "an object, as JSON has them");
}
