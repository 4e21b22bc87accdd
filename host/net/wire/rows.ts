// The row that carries one body's motion. docs/netcode.md has its layout.
import { MAX_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { Quat, Vec3 } from "../../../kernel/space/pose.ts";
import { type ByteReader, ByteWriter } from "./bytes.ts";
import { packRotation, unpackRotation } from "./rotation.ts";
import { WireError } from "./wire-error.ts";

/** A piece of debris has a negative `eid`. Every number must be finite. */
export interface NetRow {
  eid: number;
  /** Counts its changes of owner, in 16 bits that wrap. */
  epoch: number;
  /** A position in the class's `parts`. The first part's pose is the entity's. */
  part: number;
  /** A row at rest is sent as 32-bit floats, not quantised. */
  isAtRest: boolean;
  /** It was put there, and is not shown on the way. */
  isTeleport: boolean;
  position: Vec3;
  rotation: Quat;
  velocity?: Vec3;
  angularVelocity?: Vec3;
}

const AT_REST = 1;
const HAS_VELOCITY = 2;
const HAS_ANGULAR = 4;
const TELEPORT = 8;
const HAS_PART = 16;
const DEBRIS = 32;
/** Floats in place of quantised numbers. */
const WIDE = 64;

/** As many as a class may have. */
export const MAX_PARTS = 128;
const CHUNK_M = 256;
const LEVEL_BITS = 18;
const LEVEL_STEPS_PER_M = (1 << LEVEL_BITS) / CHUNK_M;
/** Each half of the chunk's index is a signed byte. The last step would round out of range. */
const MAX_LEVEL_M = 128 * CHUNK_M - 1;
const LOWEST_M = -64;
const HEIGHT_BITS = 16;
const HEIGHT_STEPS_PER_M = 256;
const HIGHEST_M = LOWEST_M + ((1 << HEIGHT_BITS) - 1) / HEIGHT_STEPS_PER_M;
const RATE_BITS = 11;
const RATE_STEPS = 1023;
const MAX_SPEED_MS = 64;
const MAX_SPIN_RADS = 32;

function isWithin(vector: Vec3 | undefined, max: number): boolean {
  if (!vector) return true;
  return Math.abs(vector[0]) <= max && Math.abs(vector[1]) <= max && Math.abs(vector[2]) <= max;
}

function canQuantise({ position, velocity, angularVelocity }: NetRow): boolean {
  return (
    isWithin(position, MAX_LEVEL_M) &&
    position[1] >= LOWEST_M &&
    position[1] <= HIGHEST_M &&
    isWithin(velocity, MAX_SPEED_MS) &&
    isWithin(angularVelocity, MAX_SPIN_RADS)
  );
}

function flagsOf(row: NetRow): number {
  return (
    (row.isAtRest ? AT_REST : 0) |
    (row.velocity ? HAS_VELOCITY : 0) |
    (row.angularVelocity ? HAS_ANGULAR : 0) |
    (row.isTeleport ? TELEPORT : 0) |
    (row.part > 0 ? HAS_PART : 0) |
    (row.eid < 0 ? DEBRIS : 0) |
    (row.isAtRest || !canQuantise(row) ? WIDE : 0)
  );
}

function writeRate(writer: ByteWriter, rate: Vec3, max: number): void {
  for (let axis = 0; axis < 3; axis++) {
    writer.bits(Math.round((rate[axis] / max) * RATE_STEPS), RATE_BITS);
  }
}

function writeQuantised(writer: ByteWriter, row: NetRow): void {
  const { position, velocity, angularVelocity } = row;
  const x = Math.round(position[0] * LEVEL_STEPS_PER_M);
  const z = Math.round(position[2] * LEVEL_STEPS_PER_M);
  writer.u8(x >> LEVEL_BITS);
  writer.u8(z >> LEVEL_BITS);
  writer.u32(packRotation(row.rotation));
  writer.bits(x, LEVEL_BITS);
  writer.bits(Math.round((position[1] - LOWEST_M) * HEIGHT_STEPS_PER_M), HEIGHT_BITS);
  writer.bits(z, LEVEL_BITS);
  if (velocity) writeRate(writer, velocity, MAX_SPEED_MS);
  if (angularVelocity) writeRate(writer, angularVelocity, MAX_SPIN_RADS);
}

function writeRow(writer: ByteWriter, row: NetRow): void {
  const flags = flagsOf(row);
  writer.varint(Math.abs(row.eid));
  writer.u16(row.epoch);
  writer.u8(flags);
  if (flags & HAS_PART) writer.u8(row.part);
  if (!(flags & WIDE)) writeQuantised(writer, row);
  else {
    const { position, rotation, velocity = [], angularVelocity = [] } = row;
    for (const lane of [...position, ...rotation, ...velocity, ...angularVelocity])
      writer.f32(lane);
  }
}

type Motion = Pick<NetRow, "position" | "rotation" | "velocity" | "angularVelocity">;

function readQuantised(reader: ByteReader, flags: number): Motion {
  const chunkX = reader.signedBits(8);
  const chunkZ = reader.signedBits(8);
  const rotation = unpackRotation(reader.u32());
  const position: Vec3 = [
    chunkX * CHUNK_M + reader.bits(LEVEL_BITS) / LEVEL_STEPS_PER_M,
    LOWEST_M + reader.bits(HEIGHT_BITS) / HEIGHT_STEPS_PER_M,
    chunkZ * CHUNK_M + reader.bits(LEVEL_BITS) / LEVEL_STEPS_PER_M,
  ];
  const lane = (max: number): number => (reader.signedBits(RATE_BITS) * max) / RATE_STEPS;
  const rate = (max: number): Vec3 => [lane(max), lane(max), lane(max)];
  const velocity = flags & HAS_VELOCITY ? rate(MAX_SPEED_MS) : undefined;
  const angularVelocity = flags & HAS_ANGULAR ? rate(MAX_SPIN_RADS) : undefined;
  return { position, rotation, velocity, angularVelocity };
}

function readWide(reader: ByteReader, flags: number): Motion {
  const vector = (): Vec3 => [reader.f32(), reader.f32(), reader.f32()];
  const position = vector();
  const rotation: Quat = [reader.f32(), reader.f32(), reader.f32(), reader.f32()];
  if (Math.abs(Math.hypot(...rotation) - 1) > 0.01) {
    throw new WireError("A rotation is not of unit length.");
  }
  const velocity = flags & HAS_VELOCITY ? vector() : undefined;
  const angularVelocity = flags & HAS_ANGULAR ? vector() : undefined;
  return { position, rotation, velocity, angularVelocity };
}

/** Its numbers are finite, and its rotation is of unit length. */
export function readRow(reader: ByteReader): NetRow {
  const id = reader.varint(MAX_ENTITY);
  const epoch = reader.u16();
  const flags = reader.u8();
  const part = flags & HAS_PART ? reader.u8() : 0;
  const motion = flags & WIDE ? readWide(reader, flags) : readQuantised(reader, flags);
  return {
    eid: flags & DEBRIS ? -id : id,
    epoch,
    part,
    isAtRest: (flags & AT_REST) !== 0,
    isTeleport: (flags & TELEPORT) !== 0,
    position: motion.position,
    rotation: motion.rotation,
    velocity: motion.velocity,
    angularVelocity: motion.angularVelocity,
  };
}

const packer = new ByteWriter();

export function packRow(row: NetRow): Uint8Array {
  writeRow(packer, row);
  return packer.take();
}
