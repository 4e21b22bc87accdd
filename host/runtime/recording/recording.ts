// Reads a recording's file, which is a stranger's data.
import type { Lockfile, WorldDocument } from "../../../kernel/formats/documents.ts";
import { isHash } from "../../../kernel/formats/grammar.ts";
import {
  lanes,
  listOf,
  mapOf,
  matching,
  must,
  oneOf,
  optional,
  record,
  refined,
  type Shape,
  text,
  tuple,
  under,
  whole,
} from "../../../kernel/formats/shapes.ts";
import { MAX_TICK } from "../../../kernel/state/value-shapes.ts";
import { readDocument } from "../../packages/world/world-file.ts";
import type { SaveReport } from "../saves/open-save.ts";
import { readSection } from "../saves/read-save.ts";
import { reportShape } from "../saves/report-shape.ts";
import { SAVE } from "../saves/save-file.ts";
import { migrateSections, type Sections, unpackStored } from "../stored/container.ts";
import { decodeData, readingSection } from "../stored/section-data.ts";
import { MAX_EVENT_LENGTH } from "./event-stream.ts";
import { inputShape } from "./input-shape.ts";
import { chainStart, inflated, isWhole, KeyframeUnpacker, MAX_CHAIN } from "./keyframes.ts";
import {
  bytesIn,
  HEAD_SECTION,
  type Head,
  LOAD_SECTION,
  LOCK_SECTION,
  MAX_SEGMENTS,
  MAX_SEGMENTS_BYTES,
  PACKAGE_PREFIX,
  RECORDING,
  SEGMENT_PREFIX,
  WORLD_SECTION,
} from "./recording-file.ts";
import {
  type Deflated,
  KEYFRAME_TICKS,
  type Moment,
  type PackedSection,
  type PackedSegment,
  type RecordedEvent,
  type Streams,
} from "./segment.ts";

const MAX_KEYFRAME_SECTIONS = 10_000;
const MAX_STREAMS_BYTES = 33 * 1024 * 1024;

const HEAD = record<Head>({
  engine: text(100),
  saveFormat: whole(1),
  segments: whole(1, MAX_SEGMENTS),
});

const BYTES = lanes<Uint8Array>(Uint8Array);

function sizeOf(keyframe: PackedSegment["keyframe"]): number {
  const sections = [...keyframe.values()];
  return sections.reduce((sum, { size, patchedSize = 0 }) => sum + Math.max(size, patchedSize), 0);
}

const SEGMENT = record<PackedSegment>({
  tick: whole(0, MAX_TICK),
  hash: matching(isHash, "a state hash"),
  streams: record<Deflated>({ bytes: BYTES, size: whole(0, MAX_STREAMS_BYTES) }),
  keyframe: refined(
    mapOf(
      text(512),
      record<PackedSection>({ bytes: BYTES, size: whole(), patchedSize: optional(whole()) }),
      MAX_KEYFRAME_SECTIONS,
    ),
    (keyframe) => sizeOf(keyframe) <= SAVE.maxBytes,
    `at most ${SAVE.maxBytes} bytes`,
  ),
});

function checkOrder(segments: readonly PackedSegment[]): void {
  const index = segments.length - 1;
  const segment = segments[index];
  const isChained =
    index === 0 ? isWhole(segment) : index - chainStart(segments, index) < MAX_CHAIN;
  must(isChained, `within ${MAX_CHAIN - 1} segments after a whole keyframe`);
  if (index === 0) return;
  const { tick } = segments[index - 1];
  under("tick", whole(tick + 1, tick + KEYFRAME_TICKS), segment.tick);
}

/** For the ticks from `start` up to `end`. */
function streamsShape(start: number, end: number): Shape<Streams> {
  const event = record<RecordedEvent>({
    tick: whole(0, end),
    kind: oneOf("log", "raised", "fault", "suspension"),
    mod: text(),
    text: text(MAX_EVENT_LENGTH),
    instance: optional(whole()),
  });
  const input = tuple<Streams["inputs"][number]>(whole(start, end - 1), inputShape);
  return record<Streams>({
    inputs: refined(
      listOf(input),
      (rows) => rows.every(([tick], row) => row === 0 || tick >= rows[row - 1][0]),
      "in the order of their ticks",
    ),
    events: listOf(event),
    checksums: lanes<Int32Array>(Int32Array, end - start),
  });
}

/** Segments stay compressed until they are asked for. Every method may throw `InputError`. */
export class Recording {
  /** What errors call it. */
  readonly file: string;
  /** The engine that made it. */
  readonly engine: string;
  readonly world: WorldDocument;
  readonly lock: Lockfile;
  /** Zips, by the name of their section. */
  readonly packages: Sections;
  /** What was said of the save that it began from, if it did. */
  readonly load: SaveReport | undefined;
  readonly #saveFormat: number;
  readonly #segments: PackedSegment[] = [];
  readonly #unpacker = new KeyframeUnpacker(this.#segments);

  constructor(bytes: Uint8Array, file: string) {
    const sections = unpackStored(RECORDING, bytes, file);
    this.file = file;
    const bytesOf = (section: string): Uint8Array =>
      readingSection({ file, section }, () => {
        const found = sections.get(section);
        must(found, "present");
        return found;
      });
    const dataOf = (section: string): unknown => decodeData(bytesOf(section), { file, section });

    const head = readingSection({ file, section: HEAD_SECTION }, () => HEAD(dataOf(HEAD_SECTION)));
    this.engine = head.engine;
    this.#saveFormat = head.saveFormat;
    this.world = readDocument(`${file}/world`, bytesOf(WORLD_SECTION), "world").value;
    this.lock = readDocument(`${file}/lock`, bytesOf(LOCK_SECTION), "lock").value;
    this.packages = new Map([...sections].filter(([name]) => name.startsWith(PACKAGE_PREFIX)));
    this.load = readSection(sections, file, LOAD_SECTION, optional(reportShape));
    let totalBytes = 0;
    for (let index = 0; index < head.segments; index++) {
      this.#reading(index, "", () => {
        const segment = SEGMENT(dataOf(SEGMENT_PREFIX + index));
        sections.delete(SEGMENT_PREFIX + index);
        this.#segments.push(segment);
        checkOrder(this.#segments);
        // The first was made whole after the limit had been applied.
        if (index > 0) totalBytes += bytesIn(segment);
        must(totalBytes <= MAX_SEGMENTS_BYTES, `within ${MAX_SEGMENTS_BYTES} bytes of the first`);
      });
    }
  }

  /** In order. There is one at each end. */
  get keyframes(): readonly Moment[] {
    return this.#segments;
  }

  get startTick(): number {
    return this.#segments[0].tick;
  }

  get endTick(): number {
    return this.#segments[this.#segments.length - 1].tick;
  }

  /** The position of the last keyframe that is not after the tick. */
  keyframeBefore(tick: number): number {
    return this.#segments.findLastIndex((segment) => segment.tick <= tick);
  }

  /** A save's sections, in the current format. */
  keyframeAt(index: number): Sections {
    const sections = this.#reading(index, "/keyframe", () => this.#unpacker.unpack(index));
    return migrateSections(SAVE, this.#saveFormat, new Map(sections), this.file);
  }

  /** What led up to that keyframe. */
  streamsTo(index: number): Streams {
    const { tick, streams } = this.#segments[index];
    const shape = streamsShape(this.#segments[Math.max(index - 1, 0)].tick, tick);
    const place = { file: this.file, section: `${SEGMENT_PREFIX}${index}/streams` };
    return readingSection(place, () => shape(decodeData(inflated(streams), place)));
  }

  #reading<Value>(index: number, path: string, read: () => Value): Value {
    return readingSection({ file: this.file, section: SEGMENT_PREFIX + index + path }, read);
  }
}
