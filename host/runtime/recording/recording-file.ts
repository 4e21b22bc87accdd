// What a recording's file holds. docs/recordings.md describes it.

import { MB } from "../../../kernel/formats/limits.ts";
import type { FileSet } from "../../packages/files/mod-files.ts";
import { writeZip } from "../../packages/zip/write-zip.ts";
import { ENGINE_ID } from "../saves/engine.ts";
import type { SaveReport } from "../saves/open-save.ts";
import { SAVE } from "../saves/save-file.ts";
import { formatOf, packStored, type Sections, type StoredKind } from "../stored/container.ts";
import { encodeData } from "../stored/section-data.ts";
import type { PackedSegment } from "./segment.ts";

export const RECORDING: StoredKind = { kind: "recording", migrations: [], maxBytes: 1024 * MB };

/** A day, when each is as long as it can be. */
export const MAX_SEGMENTS = 8641;
/** Their keyframes as they are stored, and their streams once inflated. */
export const MAX_SEGMENTS_BYTES = 512 * MB;

export const HEAD_SECTION = "head";
export const WORLD_SECTION = "world";
export const LOCK_SECTION = "lock";
export const LOAD_SECTION = "load";
export const PACKAGE_PREFIX = "package/";
export const SEGMENT_PREFIX = "segment/";

export interface Head {
  engine: string;
  /** That of the keyframes. */
  saveFormat: number;
  segments: number;
}

/** All that it takes, besides the official bundle, to load the recorded world's mods. */
export interface Provenance {
  /** JSON. */
  world: Uint8Array;
  lock: Uint8Array;
  /** By mod id. */
  packages: Map<string, FileSet>;
  /** If the world came from a save. It is only shown. */
  load?: SaveReport;
}

export function bytesIn({ streams, keyframe }: PackedSegment): number {
  return [...keyframe.values()].reduce((sum, { bytes }) => sum + bytes.length, streams.size);
}

export function packRecording(
  { world, lock, packages, load }: Provenance,
  segments: readonly PackedSegment[],
): Uint8Array {
  const head: Head = { engine: ENGINE_ID, saveFormat: formatOf(SAVE), segments: segments.length };
  const sections: Sections = new Map([
    [HEAD_SECTION, encodeData(head)],
    [WORLD_SECTION, world],
    [LOCK_SECTION, lock],
  ]);
  if (load) sections.set(LOAD_SECTION, encodeData(load));
  for (const [id, files] of packages) sections.set(PACKAGE_PREFIX + id, writeZip(files));
  for (const [index, segment] of segments.entries()) {
    sections.set(SEGMENT_PREFIX + index, encodeData(segment));
  }
  return packStored(RECORDING, sections);
}
