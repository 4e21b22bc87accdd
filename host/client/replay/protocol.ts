// What the page may ask of a worker about recordings.

import type { Frame, WorldContent } from "../../runtime/frames/frame.ts";
import type { Packed } from "../../runtime/recording/archive.ts";
import type { RecordedEvent } from "../../runtime/recording/segment.ts";
import type { Refusal } from "../protocol.ts";

export interface OpenedReplay {
  content: WorldContent;
  /** Their ticks, in order. The first and the last are the recording's ends. */
  keyframes: number[];
  /** Faults and suspensions, and then the log, each in order. Only the last so many. */
  marks: RecordedEvent[];
  log: RecordedEvent[];
  /** How this Modyard differs from the one that made it, as clauses. */
  changes: string[];
}

export interface ReplayMoment {
  /** After a jump, it removes and adds everything. */
  frame: Frame;
  /** The earliest that has been found. */
  divergence?: { tick: number; lines: string[] };
}

export interface ReplayCalls {
  /** The last minute of the world that is running. */
  exportRecording(): Promise<Packed | Refusal>;
  /** For a worker of its own, in place of `open`. */
  openReplay(file: File): Promise<OpenedReplay | Refusal>;
  seekReplay(tick: number): Promise<ReplayMoment | Refusal>;
  /** It stops at the end. */
  advanceReplay(ticks: number): Promise<ReplayMoment | Refusal>;
}
