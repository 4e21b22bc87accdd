import type { LoadedWorld } from "../../packages/world/activate.ts";
import { WorldChecksum } from "../instances/world-sums.ts";
import type { LogLine } from "../mod-log.ts";
import type { SaveReport } from "../saves/open-save.ts";
import { saveWorld } from "../saves/save-world.ts";
import type { World } from "../world.ts";
import { type Archive, MemoryArchive, type Packed } from "./archive.ts";
import { EventStream } from "./event-stream.ts";
import { provenanceOf } from "./provenance.ts";
import { KEYFRAME_TICKS, type Streams } from "./segment.ts";

/** A segment is also cut at this many, so that a crowded server's stays small enough to read. */
const INPUTS_PER_SEGMENT = 50_000;

export interface RecorderOptions {
  /** The default does its work on the calling thread. */
  archive?: Archive;
  /** Only the last so many ticks are wanted, counted back to a keyframe. */
  keepTicks?: number;
}

/** One world's recording, while it is being made. */
class Take {
  readonly world: World;
  readonly loaded: LoadedWorld;
  readonly events: EventStream;
  /** Oldest first. Each settles, and goes, when the archive has dealt with a segment. */
  readonly unarchived: Promise<unknown>[] = [];
  /** What stopped the recording. The world goes on. */
  #failure: { cause: unknown } | undefined;
  readonly #archive: Archive;
  readonly #checksum: WorldChecksum;
  readonly #checksums = new Int32Array(KEYFRAME_TICKS);
  readonly #inputs: Streams["inputs"] = [];
  #ticks = 0;
  #hasEnded = false;

  constructor(world: World, loaded: LoadedWorld, archive: Archive) {
    const events = new EventStream(loaded.mods.length);
    this.world = world;
    this.loaded = loaded;
    this.events = events;
    this.#archive = archive;
    this.#checksum = new WorldChecksum(world);
    world.witness = {
      onInput: (input, tick) => this.#inputs.push([tick, input]),
      ...events.listeners,
      onTickEnd: () => this.#endTick(),
    };
  }

  get hasNewTicks(): boolean {
    return this.#ticks > 0;
  }

  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.cause;
  }

  end(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.world.witness = undefined;
    this.#checksum.end();
  }

  /** Ends the segment here, with a keyframe. */
  cut(): void {
    const stop = (cause: unknown): void => {
      this.#failure = { cause };
      this.end();
    };
    const sending = this.#send().catch(stop);
    this.unarchived.push(sending.then(() => void this.unarchived.shift()));
  }

  async #send(): Promise<void> {
    const { world } = this;
    const streams = {
      inputs: this.#inputs.splice(0),
      events: this.events.take(),
      checksums: this.#checksums.slice(0, this.#ticks),
    };
    this.#ticks = 0;
    const keyframe = saveWorld(world);
    await this.#archive.add({ tick: world.tick, hash: world.hash(), streams, keyframe });
  }

  #endTick(): void {
    this.events.raised(this.world);
    this.#checksums[this.#ticks++] = this.#checksum.take();
    if (this.#ticks === KEYFRAME_TICKS || this.#inputs.length >= INPUTS_PER_SEGMENT) this.cut();
  }
}

/**
 * Records one world at a time. It hears of ticks by itself. Whatever changes the world other than
 * an input, such as a reload or an `Editor`, must be followed by `begin`.
 */
export class Recorder {
  readonly #archive: Archive;
  readonly #keepTicks: number;
  #take: Take | undefined;

  constructor({ archive = new MemoryArchive(), keepTicks = Infinity }: RecorderOptions = {}) {
    this.#archive = archive;
    this.#keepTicks = keepTicks;
  }

  /** Between two ticks. It drops any earlier recording. `log` is what the world has said so far. */
  begin(world: World, loaded: LoadedWorld, log: readonly LogLine[] = []): void {
    this.#take?.end();
    void this.#archive.clear(this.#keepTicks);
    this.#take = new Take(world, loaded, this.#archive);
    for (const line of log) this.#take.events.log(line);
    this.#take.cut();
  }

  /**
   * Waits until the archive is at most so many keyframes behind. A world that runs faster than real
   * time must, or they would pile up.
   */
  async caughtUp(keyframesBehind = 1): Promise<void> {
    await this.#take?.unarchived.at(-1 - keyframesBehind);
  }

  /**
   * The recording so far, which then goes on. `load` is the report on the save that it began from.
   * Throws `InputError` if it cannot be stored.
   */
  async pack(load?: SaveReport): Promise<Packed> {
    const take = this.#take;
    if (!take) throw new Error("Nothing is being recorded.");
    take.throwIfFailed();
    if (take.hasNewTicks) take.cut();
    // Asked for at once, since another recording may begin while this waits.
    const packing = this.#archive.pack({ ...provenanceOf(take.loaded), load });
    const [packed] = await Promise.all([packing, ...take.unarchived]);
    take.throwIfFailed();
    return packed;
  }
}
