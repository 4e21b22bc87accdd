// The checks on what an owner and the referee say. Their meaning is in `authority/exchange.ts`.

import {
  type Fields,
  listOf,
  must,
  optional,
  record,
  refined,
  type Shape,
  text,
  whole,
} from "../../../kernel/formats/shapes.ts";
import { unionOf } from "../../../kernel/formats/union-shape.ts";
import type { Motion } from "../../../kernel/ownership/motion.ts";
import { type EntityRef, MAX_EPOCH } from "../../../kernel/ownership/ownership.ts";
import { BODY_LANES } from "../../../kernel/physics/engine/engine.ts";
import type { PartOf } from "../../../kernel/players/player.ts";
import type { Handover, Report } from "../authority/exchange.ts";
import { bytes, eid, tick, u32, vec3 } from "./message-shapes.ts";
import { MAX_PARTS } from "./rows.ts";

const MAX_FLOATS = MAX_PARTS * BODY_LANES;
const MAX_KEYVALUES_LENGTH = 1_048_576;

const part = whole(0, 0xffff);
const floatBytes = bytes(MAX_FLOATS * Float32Array.BYTES_PER_ELEMENT);

/** MessagePack gives any typed array back as its bytes. */
const floats: Shape<Float32Array> = (value) => {
  const { buffer, length } = floatBytes(value);
  must(length % Float32Array.BYTES_PER_ELEMENT === 0, "whole numbers of 32 bits");
  const lanes = new Float32Array(buffer);
  must(lanes.every(Number.isFinite), "finite numbers");
  return lanes;
};

const bodies = refined(
  floats,
  ({ length }) => length > 0 && length % BODY_LANES === 0,
  "whole bodies",
);

const motion: Shape<Motion> = unionOf({
  walking: {
    platform: optional(record<PartOf>({ entity: eid, part })),
    position: vec3,
    velocity: vec3,
    airTicks: u32,
    jumpTicks: u32,
  },
  driving: { lanes: bodies },
});

export const REF: Fields<EntityRef> = { entity: eid, epoch: whole(0, MAX_EPOCH) };

export const report = record<Report>({ ...REF, motion, workings: optional(floats) });

export const handover = record<Handover>({
  ...REF,
  step: tick,
  tick,
  motion,
  seat: optional(part),
  looseParts: listOf(part, MAX_PARTS),
  keyvalues: optional(text(MAX_KEYVALUES_LENGTH)),
  components: listOf(record({ name: text(), record: bytes(4096) })),
});
