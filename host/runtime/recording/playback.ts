import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import { WorldChecksum } from "../instances/world-sums.ts";
import { openSave } from "../saves/open-save.ts";
import { World, type WorldOptions } from "../world.ts";
import { type Divergence, examine } from "./divergence.ts";
import { EventStream } from "./event-stream.ts";
import { inputFits } from "./input-fit.ts";
import type { Recording } from "./recording.ts";
import type { Streams } from "./segment.ts";

/** They hear of the ticks that are simulated, and of nothing that happens as a keyframe opens. */
export type PlaybackListeners = Pick<
  WorldOptions,
  "onLog" | "onFault" | "onSuspend" | "onDelivery"
>;

/** The ticks up to the next keyframe. */
interface Leg {
  streams: Streams;
  nextInput: number;
  events: EventStream;
  firstMismatch?: number;
}

/**
 * Plays a recording, and checks every tick against it. Past a divergence it runs on to the next
 * keyframe, compares the two worlds, and then carries on from the recorded one. Physics must be
 * loaded. Every method may throw `InputError`.
 */
export class Playback {
  readonly recording: Recording;
  /** Replaced whenever a keyframe is opened, and the old one is then unusable. */
  world!: World;
  /** The earliest that has been found. */
  divergence: Divergence | undefined;
  /** Whether the keyframe last opened gave the state that was recorded. */
  openedExactly = true;
  simulatedTicks = 0;
  readonly #modSet: ModSet;
  readonly #listeners: PlaybackListeners;
  #checksum!: WorldChecksum;
  /** The position of the last keyframe that is not ahead. */
  #index = 0;
  #leg: Leg | undefined;
  #isStepping = false;

  /** It stands at the last keyframe that is not after `tick`. */
  constructor(
    recording: Recording,
    modSet: ModSet,
    listeners: PlaybackListeners = {},
    tick = recording.startTick,
  ) {
    this.recording = recording;
    this.#modSet = modSet;
    this.#listeners = listeners;
    this.#open(recording.keyframeBefore(tick));
  }

  get tick(): number {
    return this.world.tick;
  }

  /** The first tick since the last keyframe whose checksum differed. */
  get astraySince(): number | undefined {
    return this.#leg?.firstMismatch;
  }

  /** Opens a keyframe if that is a shorter way to the tick than stepping on from here. */
  approach(tick: number): void {
    const index = this.recording.keyframeBefore(tick);
    if (index !== this.#index || tick < this.tick) this.#open(index);
  }

  /** It simulates fewer ticks than there are between two keyframes. */
  seek(tick: number): void {
    this.approach(tick);
    while (this.tick < tick) this.step();
  }

  /** Not past the end. */
  step(): void {
    const { world, recording } = this;
    this.#leg ??= this.#nextLeg();
    const leg = this.#leg;
    const { inputs, checksums } = leg.streams;
    const { tick } = world;
    for (; inputs[leg.nextInput]?.[0] === tick; leg.nextInput++) {
      const [, input] = inputs[leg.nextInput];
      if (inputFits(input, world)) world.queueInput(input);
    }
    this.#isStepping = true;
    world.step();
    this.#isStepping = false;
    this.simulatedTicks++;
    const offset = tick - recording.keyframes[this.#index].tick;
    if (this.#checksum.take() !== checksums[offset]) leg.firstMismatch ??= tick;
    if (offset === checksums.length - 1) this.#endLeg(leg);
  }

  #nextLeg(): Leg {
    const streams = this.recording.streamsTo(this.#index + 1);
    const events = new EventStream(this.#modSet.mods.length);
    const { world } = this;
    world.witness = { ...events.listeners, onTickEnd: () => events.raised(world) };
    return { streams, nextInput: 0, events };
  }

  #endLeg({ streams, events, firstMismatch }: Leg): void {
    this.#leg = undefined;
    this.#index++;
    const { hash } = this.recording.keyframes[this.#index];
    if (firstMismatch === undefined && this.world.hash() === hash) return;
    const recorded = this.#worldAt(this.#index);
    if ((this.divergence?.keyframeTick ?? Infinity) > this.tick) {
      this.divergence = examine({
        recorded,
        replayed: this.world,
        firstTick: firstMismatch,
        recordedEvents: streams.events,
        replayedEvents: events.take(),
      });
    }
    this.#adopt(recorded, this.#index);
  }

  #open(index: number): void {
    this.#adopt(this.#worldAt(index), index);
  }

  #adopt(world: World, index: number): void {
    this.world?.release();
    this.world = world;
    this.openedExactly = world.hash() === this.recording.keyframes[index].hash;
    this.#index = index;
    this.#leg = undefined;
    this.#checksum = new WorldChecksum(world);
  }

  #worldAt(index: number): World {
    const { file, keyframes } = this.recording;
    const { tick, hash } = keyframes[index];
    const options = this.#worldOptions();
    const sections = this.recording.keyframeAt(index);
    const { world, report } = openSave(this.#modSet, sections, { ...options, file });
    if (world.tick !== tick) {
      const message = `this recording is damaged: its keyframe for tick ${withCommas(tick)} is of tick ${withCommas(world.tick)}.`;
      throw new InputError([fileError(file, "damaged-file", message)]);
    }
    if (report.isExact || tick > 0) return world;

    // Another engine cannot use the keyframe's memories, but it can start the same world afresh.
    const fresh = World.start(this.#modSet, { ...options, seed: world.state.seed });
    const [kept, dropped] = fresh.hash() === hash ? [fresh, world] : [world, fresh];
    dropped.release();
    return kept;
  }

  #worldOptions(): WorldOptions {
    const { onLog, onFault, onSuspend, onDelivery } = this.#listeners;
    const whileStepping = <Args extends unknown[]>(listener?: (...args: Args) => void) =>
      listener && ((...args: Args) => (this.#isStepping ? listener(...args) : undefined));
    return {
      // The time backstop's verdicts are among the inputs, and so are crossings.
      clock: false,
      isReplay: true,
      onLog: whileStepping(onLog),
      onFault: whileStepping(onFault),
      onSuspend: whileStepping(onSuspend),
      onDelivery: whileStepping(onDelivery),
    };
  }
}
