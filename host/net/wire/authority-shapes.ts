// The checks on what an owner and the referee say. Their meaning is in `authority/exchange.ts`.
import {
  type Fields,
  listOf,
  must,
  optional,
  record,
  type Shape,
  text,
  whole,
} from "../../../kernel/formats/shapes.ts";
import type { Motion } from "../../../kernel/ownership/motion.ts";
import { type EntityRef, MAX_EPOCH } from "../../../kernel/ownership/ownership.ts";
import { BODY_LANES } from "../../../kernel/physics/engine/engine.ts";
import type { PartOf } from "../../../kernel/players/player.ts";
import type { Handover, Report } from "../authority/exchange.ts";
import { bytes, eid, tick, u32, unionOf, vec3 } from "./message-shapes.ts";

const MAX_PARTS = 256;
const PART_BYTES = BODY_LANES * Float32Array.BYTES_PER_ELEMENT;
const MAX_KEYVALUES_LENGTH = 1_048_576;

const part = whole(0, 0xffff);
const laneBytes = bytes(MAX_PARTS * PART_BYTES);

/** MessagePack gives any typed array back as its bytes. */
const bodies: Shape<Float32Array> = (value) => {
  const { buffer, length } = laneBytes(value);
  must(length > 0 && length % PART_BYTES === 0, "whole bodies");
  const lanes = new Float32Array(buffer);
  must(lanes.every(Number.isFinite), "finite numbers");
  return lanes;
};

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

export const report = record<Report>({ ...REF, motion });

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
