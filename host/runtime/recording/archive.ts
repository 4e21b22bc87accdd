import { encodeData } from "../stored/section-data.ts";
import { chainStart, deflated, isWhole, KeyframePacker, KeyframeUnpacker } from "./keyframes.ts";
import {
  bytesIn,
  MAX_SEGMENTS,
  MAX_SEGMENTS_BYTES,
  type Provenance,
  packRecording,
} from "./recording-file.ts";
import type { PackedSegment, Segment, Streams } from "./segment.ts";

export interface Packed {
  file: Uint8Array;
  startTick: number;
  endTick: number;
}

/** The slow half of recording, which belongs on another thread than the one that ticks. */
export interface Archive {
  /** Forgets everything. From now on, what is more than `keepTicks` old may be forgotten too. */
  clear(keepTicks: number): void | Promise<void>;
  /** It takes over the segment's buffers. */
  add(segment: Segment): void | Promise<void>;
  pack(provenance: Provenance): Packed | Promise<Packed>;
}

const NO_STREAMS: Streams = { inputs: [], events: [], checksums: new Int32Array() };

/** Holds segments in memory, compressed. Past a file's limits, it forgets the oldest. */
export class MemoryArchive implements Archive {
  #segments: PackedSegment[] = [];
  #packer = new KeyframePacker();
  #keepTicks = Infinity;
  #hasForgotten = false;
  #bytes = 0;

  /** What its segments count against the limit. */
  get bytes(): number {
    return this.#bytes;
  }

  clear(keepTicks: number): void {
    this.#segments = [];
    this.#packer = new KeyframePacker();
    this.#keepTicks = keepTicks;
    this.#hasForgotten = false;
    this.#bytes = 0;
  }

  add({ tick, hash, streams, keyframe }: Segment): void {
    const segments = this.#segments;
    const packed = {
      tick,
      hash,
      streams: deflated(encodeData(streams)),
      keyframe: this.#packer.pack(keyframe),
    };
    segments.push(packed);
    this.#bytes += bytesIn(packed);
    this.#forget(chainStart(segments, this.#firstWanted()));
    while (
      segments.length > MAX_SEGMENTS ||
      (this.#bytes > MAX_SEGMENTS_BYTES && segments.length > 1)
    ) {
      const nextChain = segments.findIndex((segment, index) => index > 0 && isWhole(segment));
      if (nextChain > 0) this.#forget(nextChain);
      else this.#endChain();
    }
  }

  pack(provenance: Provenance): Packed {
    const first = this.#firstWanted();
    const segments = this.#segments.slice(first);
    if (first > 0 || this.#hasForgotten) segments[0] = this.#asBeginning(first);
    const file = packRecording(provenance, segments);
    return { file, startTick: segments[0].tick, endTick: segments[segments.length - 1].tick };
  }

  #firstWanted(): number {
    const oldestTick = this.#segments[this.#segments.length - 1].tick - this.#keepTicks;
    return Math.max(
      0,
      this.#segments.findLastIndex(({ tick }) => tick <= oldestTick),
    );
  }

  #forget(count: number): void {
    for (const segment of this.#segments.splice(0, count)) this.#bytes -= bytesIn(segment);
    this.#hasForgotten ||= count > 0;
  }

  /** For when one chain alone is too large: only its last keyframe is kept. */
  #endChain(): void {
    const last = this.#asBeginning(this.#segments.length - 1);
    this.#forget(this.#segments.length);
    this.#segments.push(last);
    this.#bytes = bytesIn(last);
  }

  /** That segment, needing nothing before it. */
  #asBeginning(index: number): PackedSegment {
    const segment = this.#segments[index];
    const keyframe = isWhole(segment)
      ? segment.keyframe
      : new KeyframePacker().pack(new KeyframeUnpacker(this.#segments).unpack(index));
    return { ...segment, streams: deflated(encodeData(NO_STREAMS)), keyframe };
  }
}
