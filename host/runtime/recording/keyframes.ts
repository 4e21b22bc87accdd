// Keyframes as chains of diffs.
import { deflateSync } from "fflate";
import { must, under } from "../../../kernel/formats/shapes.ts";
import { inflateExactly } from "../../packages/zip/inflate.ts";
import type { Sections } from "../stored/container.ts";
import { applyDiff, makeDiff } from "./binary-diff.ts";
import type { Deflated, PackedSection, PackedSegment } from "./segment.ts";

/** A keyframe with no diffs, and those that follow from it. It bounds the work of opening one. */
export const MAX_CHAIN = 12;

type PackedKeyframe = PackedSegment["keyframe"];

export function deflated(bytes: Uint8Array): Deflated {
  return { bytes: deflateSync(bytes, { level: 4 }), size: bytes.length };
}

/** Throws `ShapeError`. */
export function inflated({ bytes, size }: Deflated): Uint8Array {
  const result = inflateExactly(bytes, size);
  must(result, `deflated data of ${size} bytes`);
  return result;
}

export function isWhole({ keyframe }: PackedSegment): boolean {
  return [...keyframe.values()].every(({ patchedSize }) => patchedSize === undefined);
}

/** The position of the segment that begins the chain which the one at `index` is in. */
export function chainStart(segments: readonly PackedSegment[], index: number): number {
  let start = index;
  while (start > 0 && !isWhole(segments[start])) start--;
  return start;
}

/** Stores each section of a series of keyframes whole or as a diff, whichever is smaller. */
export class KeyframePacker {
  #previous: Sections = new Map();
  #count = 0;
  /** By section, what it deflated to when that was last tried. */
  readonly #wholeBytes = new Map<string, number>();

  pack(keyframe: Sections): PackedKeyframe {
    const bases = this.#count++ % MAX_CHAIN === 0 ? undefined : this.#previous;
    this.#previous = keyframe;
    return new Map(
      [...keyframe].map(([name, bytes]) => [name, this.#pack(name, bytes, bases?.get(name))]),
    );
  }

  #pack(name: string, bytes: Uint8Array, base: Uint8Array | undefined): PackedSection {
    const diff = base && { ...deflated(makeDiff(base, bytes)), patchedSize: bytes.length };
    // Deflating megabytes costs ten times the diff, so a clear winner is not put to the test.
    if (diff && 2 * diff.bytes.length < (this.#wholeBytes.get(name) ?? 0)) return diff;
    const whole = deflated(bytes);
    this.#wholeBytes.set(name, whole.bytes.length);
    return diff && diff.bytes.length < whole.bytes.length ? diff : whole;
  }
}

function unpackSection(section: PackedSection, base: Uint8Array | undefined): Uint8Array {
  const bytes = inflated(section);
  if (section.patchedSize === undefined) return bytes;
  const patched = base && applyDiff(base, bytes, section.patchedSize);
  must(patched, "a diff that fits the keyframe before");
  return patched;
}

/** Rebuilds keyframes. It keeps the last, so that moving forwards costs one diff each. */
export class KeyframeUnpacker {
  readonly #segments: readonly PackedSegment[];
  #index = -1;
  #sections: Sections = new Map();

  constructor(segments: readonly PackedSegment[]) {
    this.#segments = segments;
  }

  /** The caller must not change them. Throws `ShapeError`. */
  unpack(index: number): Sections {
    const start = chainStart(this.#segments, index);
    const isOnTheWay = this.#index >= start && this.#index <= index;
    for (let next = isOnTheWay ? this.#index + 1 : start; next <= index; next++) {
      const sections: Sections = new Map();
      for (const [name, section] of this.#segments[next].keyframe) {
        const base = this.#sections.get(name);
        sections.set(
          name,
          under(name, (packed) => unpackSection(packed, base), section),
        );
      }
      this.#sections = sections;
      this.#index = next;
    }
    return this.#sections;
  }
}
