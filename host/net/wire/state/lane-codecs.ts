// Values as lanes of whole numbers. Reading gives a value part of the way between two sets of
// lanes, and brings it within its bounds.
import { WORLD_RADIUS_M } from "../../../../kernel/formats/space.ts";
import { wrapAngle } from "../../../../kernel/space/angles.ts";
import { clamp } from "../../../../kernel/space/clamp.ts";
import {
  add,
  dot,
  inverseOf,
  lengthOf,
  NO_ROTATION,
  normalise,
  type Pose,
  type Quat,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../../../kernel/space/pose.ts";

/** Lanes that are being written. */
export interface LaneDraft {
  lanes: number[];
  /** Points and directions are written in this frame, or else in the world's. */
  anchor?: Pose;
  /** What a part turns about. */
  pivot?: Vec3;
}

/** A place in two sets of lanes, and how far to go from one to the other. */
export interface LaneCursor {
  from: Int32Array;
  to: Int32Array;
  fraction: number;
  at: number;
  anchor?: Pose;
}

export interface LaneCodec<Value> {
  width: number;
  write(value: Value, draft: LaneDraft): void;
  read(cursor: LaneCursor): Value;
}

const STEPS_PER_M = 1024;
const STEPS_PER_UNIT = 511;
const STEPS_PER_RAD = 1024;
/** A point that goes further than this between two packets is not shown on the way. */
const JUMP_M = 16;

export function cursorOn(lanes: Int32Array): LaneCursor {
  return { from: lanes, to: lanes, fraction: 0, at: 0 };
}

function blend(cursor: LaneCursor, fraction = cursor.fraction): number {
  const from = cursor.from[cursor.at];
  return from + (cursor.to[cursor.at++] - from) * fraction;
}

function blendVector(cursor: LaneCursor, steps: number, fraction = cursor.fraction): Vec3 {
  const lane = (): number => blend(cursor, fraction) / steps;
  return [lane(), lane(), lane()];
}

function writeVector(vector: Vec3, steps: number, { lanes }: LaneDraft): void {
  for (let axis = 0; axis < 3; axis++) lanes.push(Math.round(vector[axis] * steps));
}

function unrotate({ rotation }: Pose, vector: Vec3): Vec3 {
  return rotate(inverseOf(rotation), vector);
}

export function scalar(min: number, max: number, steps: number): LaneCodec<number> {
  return {
    width: 1,
    write: (value, { lanes }) => lanes.push(Math.round(value * steps)),
    read: (cursor) => clamp(blend(cursor) / steps, min, max),
  };
}

export function vector(min: number, max: number, steps: number): LaneCodec<Vec3> {
  const lane = scalar(min, max, steps);
  return {
    width: 3,
    write: (value, draft) => writeVector(value, steps, draft),
    read: (cursor) => [lane.read(cursor), lane.read(cursor), lane.read(cursor)],
  };
}

export const FRACTION = scalar(0, 1, 1000);
export const COLOUR = vector(0, 1, 1000);
/** In a thing's own frame. */
export const OFFSET = vector(-WORLD_RADIUS_M, WORLD_RADIUS_M, STEPS_PER_M);

export const WHOLE: LaneCodec<number> = {
  width: 1,
  write: (value, { lanes }) => lanes.push(value),
  read: (cursor) => blend(cursor, 0) >>> 0,
};

export const FLAG: LaneCodec<boolean> = {
  width: 1,
  write: (value, { lanes }) => lanes.push(Number(value)),
  read: (cursor) => blend(cursor, 0) !== 0,
};

export const ANGLE: LaneCodec<number> = {
  width: 1,
  write: (value, { lanes }) => lanes.push(Math.round(wrapAngle(value) * STEPS_PER_RAD)),
  read(cursor) {
    const fromRad = cursor.from[cursor.at] / STEPS_PER_RAD;
    const toRad = cursor.to[cursor.at++] / STEPS_PER_RAD;
    return wrapAngle(fromRad + wrapAngle(toRad - fromRad) * cursor.fraction);
  },
};

export const POINT: LaneCodec<Vec3> = {
  width: 3,
  write(value, draft) {
    const { anchor } = draft;
    const local = anchor ? unrotate(anchor, subtract(value, anchor.position)) : value;
    writeVector(local, STEPS_PER_M, draft);
  },
  read(cursor) {
    const { from, to, at, anchor } = cursor;
    const step = Math.hypot(...[0, 1, 2].map((axis) => to[at + axis] - from[at + axis]));
    const fraction = step > JUMP_M * STEPS_PER_M ? 0 : cursor.fraction;
    const local = blendVector(cursor, STEPS_PER_M, fraction);
    return anchor ? add(anchor.position, rotate(anchor.rotation, local)) : local;
  },
};

export const DIRECTION: LaneCodec<Vec3> = {
  width: 3,
  write: (value, draft) =>
    writeVector(draft.anchor ? unrotate(draft.anchor, value) : value, STEPS_PER_UNIT, draft),
  read(cursor) {
    const local = blendVector(cursor, STEPS_PER_UNIT);
    const unit: Vec3 = dot(local, local) > 0 ? scale(local, 1 / lengthOf(local)) : [0, 1, 0];
    return cursor.anchor ? rotate(cursor.anchor.rotation, unit) : unit;
  },
};

/** By the shorter way round. */
export function blendRotations(from: ArrayLike<number>, to: ArrayLike<number>, by: number): Quat {
  const alignment = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
  const weight = alignment < 0 ? -by : by;
  const lane = (index: number): number => from[index] * (1 - by) + to[index] * weight;
  const rotation = normalise([lane(0), lane(1), lane(2), lane(3)]);
  return Number.isNaN(rotation[0]) ? NO_ROTATION : rotation;
}

/** As a turn about the pivot and a shift of it, so that a rolling wheel stays on its hub. */
export const PART_POSE: LaneCodec<Pose> = {
  width: 10,
  write({ position, rotation }, draft) {
    const pivot = draft.pivot ?? [0, 0, 0];
    for (let lane = 0; lane < 4; lane++) {
      draft.lanes.push(Math.round(rotation[lane] * STEPS_PER_UNIT));
    }
    writeVector(subtract(add(position, rotate(rotation, pivot)), pivot), STEPS_PER_M, draft);
    writeVector(pivot, STEPS_PER_M, draft);
  },
  read(cursor) {
    const { from, to, at, fraction } = cursor;
    const rotation = blendRotations(from.subarray(at), to.subarray(at), fraction);
    cursor.at += 4;
    const shift = blendVector(cursor, STEPS_PER_M);
    const pivot = blendVector(cursor, STEPS_PER_M);
    return { position: subtract(add(pivot, shift), rotate(rotation, pivot)), rotation };
  },
};

export function maybe<Value>(codec: LaneCodec<Value>): LaneCodec<Value | undefined> {
  return {
    width: 1 + codec.width,
    write(value, draft) {
      draft.lanes.push(Number(value !== undefined));
      if (value !== undefined) codec.write(value, draft);
      else for (let lane = 0; lane < codec.width; lane++) draft.lanes.push(0);
    },
    read(cursor) {
      const { from, to, at } = cursor;
      cursor.at += 1 + codec.width;
      if (from[at] === 0) return undefined;
      return codec.read({ ...cursor, at: at + 1, to: to[at] === 0 ? from : to });
    },
  };
}

export type LaneFields<Value> = { [Key in keyof Value]-?: LaneCodec<Value[Key]> };

/** Any other fields of what is written are left out. */
export function fields<Value>(codecs: LaneFields<Value>): LaneCodec<Value> {
  const keys = Object.keys(codecs) as (keyof Value)[];
  const list = keys.map((key) => codecs[key]);
  return {
    width: list.reduce((sum, { width }) => sum + width, 0),
    write(value, draft) {
      for (let index = 0; index < keys.length; index++)
        list[index].write(value[keys[index]], draft);
    },
    read(cursor) {
      const value = {} as Value;
      for (const [index, key] of keys.entries()) {
        const field = list[index].read(cursor);
        if (field !== undefined) value[key] = field;
      }
      return value;
    },
  };
}
