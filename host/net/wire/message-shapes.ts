// What the tables of messages are made of.
import { MAX_ENTITY } from "../../../kernel/entities/entity-store.ts";
import {
  between,
  lanes,
  matching,
  refined,
  type Shape,
  tuple,
  whole,
} from "../../../kernel/formats/shapes.ts";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import type { Vec3 } from "../../../kernel/space/pose.ts";

export const MAX_LOOK_BYTES = 160;
export const MAX_NAME_LENGTH = 32;

export const finite = matching<number>(Number.isFinite, "a finite number");
export const vec3 = tuple<Vec3>(finite, finite, finite);
export const unit = between(-1, 1);
export const u32 = whole(0, 0xffff_ffff);
export const tick = whole();
export const slot = whole(0, MAX_PLAYERS - 1);
export const eid = whole(1, MAX_ENTITY);

/** They are copied, so that keeping them does not keep the whole message. */
export function bytes(maxLength: number): Shape<Uint8Array> {
  const fits = (value: Uint8Array): boolean => value.length <= maxLength;
  const shape = refined(lanes<Uint8Array>(Uint8Array), fits, `at most ${maxLength} bytes`);
  return (value) => new Uint8Array(shape(value));
}

export const look = bytes(MAX_LOOK_BYTES);
