// A recording is a list of segments. Each is a run of ticks and the keyframe that they lead up to.
import type { Sections } from "../stored/container.ts";
import type { WorldInput } from "../world-input.ts";

/** No segment is longer, so no seek simulates as many. */
export const KEYFRAME_TICKS = 600;

/** Something that the world's authority announced. Playing back needs none of them. */
export interface RecordedEvent {
  tick: number;
  kind: "log" | "raised" | "fault" | "suspension";
  mod: string;
  /** For a typed event that was raised: its name, and then its packed record in hexadecimal. */
  text: string;
  /** For a log line from a private instance. */
  instance?: number;
}

/** The first segment has no ticks. Its events are what was logged as the world opened. */
export interface Streams {
  /** Each with the tick that it precedes, in order. */
  inputs: [tick: number, input: WorldInput][];
  events: RecordedEvent[];
  /** Of the state after each tick. */
  checksums: Int32Array;
}

export interface Moment {
  /** How many ticks had run. */
  tick: number;
  /** The state hash. */
  hash: string;
}

/** As the recorder takes it. */
export interface Segment extends Moment {
  streams: Streams;
  /** A save. */
  keyframe: Sections;
}

export interface Deflated {
  bytes: Uint8Array;
  /** Once inflated. */
  size: number;
}

export interface PackedSection extends Deflated {
  /** Present if it is a diff against the section of that name in the keyframe before. */
  patchedSize?: number;
}

/** As a file holds it. */
export interface PackedSegment extends Moment {
  streams: Deflated;
  keyframe: Map<string, PackedSection>;
}
