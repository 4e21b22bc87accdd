import { withCommas } from "../../../kernel/formats/figures.ts";
import type { Bundle } from "../../packages/bundle.ts";
import { Follower } from "../../runtime/frames/follower.ts";
import { divergenceLines } from "../../runtime/recording/divergence.ts";
import { Playback } from "../../runtime/recording/playback.ts";
import { loadRecordedMods } from "../../runtime/recording/provenance.ts";
import type { Recording } from "../../runtime/recording/recording.ts";
import type { RecordedEvent } from "../../runtime/recording/segment.ts";
import { LOCAL_SLOT } from "../protocol.ts";
import { contentOf } from "../worker/world-content.ts";
import type { OpenedReplay, ReplayMoment } from "./protocol.ts";

const MAX_MARKS = 200;
const MAX_LOG_LINES = 5000;
const DIFFERENCES_SHOWN = 5;

/** Reading them also checks every input, so that a bad file is refused before it plays. */
function eventsOf(recording: Recording): Pick<OpenedReplay, "marks" | "log"> {
  let marks: RecordedEvent[] = [];
  let log: RecordedEvent[] = [];
  for (const index of recording.keyframes.keys()) {
    const { events } = recording.streamsTo(index);
    const troubles = events.filter(({ kind }) => kind === "fault" || kind === "suspension");
    marks = marks.concat(troubles).slice(-MAX_MARKS);
    log = log.concat(events.filter(({ kind }) => kind === "log")).slice(-MAX_LOG_LINES);
  }
  return { marks, log };
}

/** Turns a recording into frames, in the viewer's worker. Every method may throw `InputError`. */
export class Projector {
  readonly opened: OpenedReplay;
  readonly #playback: Playback;
  readonly #frames = new Follower();

  constructor(recording: Recording, bundle: Bundle) {
    const { loaded, changes } = loadRecordedMods(recording, bundle);
    const keyframes = recording.keyframes.map(({ tick }) => tick);
    this.opened = { content: contentOf(loaded), keyframes, changes, ...eventsOf(recording) };
    this.#playback = new Playback(recording, loaded.modSet);
  }

  seek(tick: number): ReplayMoment {
    this.#playback.seek(tick);
    const moment = this.#moment();
    moment.frame.oneShots = [];
    return moment;
  }

  advance(ticks: number): ReplayMoment {
    const playback = this.#playback;
    const tick = Math.min(playback.tick + ticks, playback.recording.endTick);
    while (playback.tick < tick) playback.step();
    return this.#moment();
  }

  #moment(): ReplayMoment {
    const { world } = this.#playback;
    const slots = world.realms.flatMap(({ state }) => state.players.all.map(({ slot }) => slot));
    const { frame } = this.#frames.take(world, slots.length > 0 ? Math.min(...slots) : LOCAL_SLOT);
    return { frame, divergence: this.#divergence() };
  }

  #divergence(): ReplayMoment["divergence"] {
    const { divergence, astraySince: tick } = this.#playback;
    if (divergence && divergence.tick <= (tick ?? Infinity)) {
      return { tick: divergence.tick, lines: divergenceLines(divergence, DIFFERENCES_SHOWN) };
    }
    if (tick === undefined) return undefined;
    const headline = `The replay differs from the recording from tick ${withCommas(tick)}.`;
    return { tick, lines: [headline, "Play on to the next keyframe to see what differs."] };
  }
}
