// Every value that a mod writes passes through here, so NaN and infinity never enter the state.
import { MAX_RECORD_BYTES } from "../formats/limits.ts";
import {
  describeValue,
  isUnitQuat,
  LANE_ARRAYS,
  type LaneArray,
  type ValueLayout,
} from "../formats/values.ts";
import { invalid, type ModFault } from "../mod/fault.ts";

// Floats have a loop of their own: one that saw several array types would run at half the speed.
function firstFloatOutside(lanes: Float32Array, count: number, min: number, max: number): number {
  for (let index = 0; index < count; index++) {
    const lane = lanes[index];
    if (!(lane >= min && lane <= max)) return index;
  }
  return -1;
}

function firstOtherOutside(lanes: LaneArray, count: number, min: number, max: number): number {
  for (let index = 0; index < count; index++) {
    if (!(lanes[index] >= min && lanes[index] <= max)) return index;
  }
  return -1;
}

const decoder = new TextDecoder("utf-8", { fatal: true });

/** UTF-8 and then only zeros, so that equal texts are equal bytes. */
function isPaddedText(bytes: LaneArray, start: number, end: number): boolean {
  let textEnd = start;
  let allBits = 0;
  while (textEnd < end && bytes[textEnd] !== 0) allBits |= bytes[textEnd++];
  for (let index = textEnd; index < end; index++) if (bytes[index] !== 0) return false;
  try {
    if (allBits >= 0x80) decoder.decode(bytes.subarray(start, textEnd));
    return true;
  } catch {
    return false;
  }
}

/** The first of `count` values that the layout refuses, or -1. Entities must have existed. */
export function firstInvalid(
  layout: ValueLayout,
  lanes: LaneArray,
  count: number,
  nextEntity: number,
): number {
  const { type } = layout.spec;
  if (type === "quat") {
    for (let index = 0; index < count; index++) if (!isUnitQuat(lanes, 4 * index)) return index;
    return -1;
  }
  if (type === "string") {
    for (let index = 0; index < count; index++) {
      if (!isPaddedText(lanes, index * layout.lanes, (index + 1) * layout.lanes)) return index;
    }
    return -1;
  }
  const laneCount = count * layout.lanes;
  const max = type === "entity" ? nextEntity - 1 : layout.max;
  const lane =
    lanes instanceof Float32Array
      ? firstFloatOutside(lanes, laneCount, layout.min, max)
      : firstOtherOutside(lanes, laneCount, layout.min, max);
  return lane < 0 ? -1 : Math.floor(lane / layout.lanes);
}

export function invalidValue(
  label: string,
  layout: ValueLayout,
  lanes: LaneArray,
  index: number,
): ModFault {
  if (layout.spec.type === "string") return invalid(`${label} must be UTF-8, padded with zeros.`);
  const value = [...lanes.subarray(index * layout.lanes, (index + 1) * layout.lanes)];
  // Seven digits are all that a 32-bit float has.
  const shown = value.map((lane) => (layout.lane === "f32" ? Number(lane.toPrecision(7)) : lane));
  const text = layout.lanes === 1 ? String(shown[0]) : `[${shown.join(", ")}]`;
  return invalid(`${label} cannot be ${text}. It must be ${describeValue(layout.spec)}.`);
}

/** Holds any one value while it is checked. Asking a small array for its buffer is slow. */
const bench = new Uint8Array(MAX_RECORD_BYTES);

/** A private copy of one value that has passed its checks. */
export function checkedCopy(
  label: string,
  layout: ValueLayout,
  bytes: Uint8Array,
  nextEntity: number,
): Uint8Array {
  if (bytes.length !== layout.bytes) {
    throw invalid(`${label} takes ${layout.bytes} bytes, not ${bytes.length}.`);
  }
  bench.set(bytes);
  const lanes = new LANE_ARRAYS[layout.lane](bench.buffer, 0, layout.lanes);
  if (firstInvalid(layout, lanes, 1, nextEntity) === 0) throw invalidValue(label, layout, lanes, 0);
  return bytes.slice();
}
