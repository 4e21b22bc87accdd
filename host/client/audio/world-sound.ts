import type { Vector3 } from "three";
import type { Frame, WorldContent } from "../../runtime/frames/frame.ts";
import { FIELD_DEFAULTS, type FieldValues } from "../../runtime/frames/shown-fields.ts";
import { assetKey, documentsOf } from "../render/assets/content-lookup.ts";
import type { Report } from "../render/problems.ts";
import { Clips, SAMPLE_RATE_HZ } from "./clips.ts";
import { type Level, type Listener, mix } from "./mix.ts";
import { type Playing, Playlist, rateOf } from "./playlist.ts";
import { Voice } from "./voice.ts";
import { levelsFor, STILL_AIR, WeatherSound } from "./weather-sound.ts";

/** With no new tick for this long the world is paused, and its loops stop. */
const PAUSED_MS = 1000;
const HEADROOM = 0.6;

export class WorldSound {
  /** From 0 to 1. */
  volume = 1;
  /** Where the listener is. */
  weather: FieldValues = FIELD_DEFAULTS;
  #content: WorldContent;
  #clips: Clips;
  #playlist: Playlist;
  readonly #clipsFor: (content: WorldContent) => Clips;
  readonly #voices = new Map<Playing, Voice>();
  readonly #listening = new AbortController();
  #speakers:
    | { context: AudioContext; input: AudioNode; master: GainNode; weather: WeatherSound }
    | undefined;
  #latest = { tick: -1, receivedMs: 0 };

  constructor(content: WorldContent, report: Report) {
    // Unlike a real context, it may be used before the player has touched the page.
    const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE_HZ);
    this.#content = content;
    this.#clipsFor = (one) => new Clips(one, report, (bytes) => decoder.decodeAudioData(bytes));
    this.#clips = this.#clipsFor(content);
    this.#playlist = new Playlist(content);
    const options = { signal: this.#listening.signal, capture: true };
    for (const event of ["pointerdown", "keydown"]) {
      window.addEventListener(event, () => this.#wake(), options);
    }
    document.addEventListener("visibilitychange", () => this.silence(), options);
  }

  /** One step of loading for each file. */
  steps(): (() => Promise<void>)[] {
    return documentsOf(this.#content, "sound").flatMap(({ id, files }) =>
      files.map((path) => () => this.#clips.load(assetKey(id, path))),
    );
  }

  /** Reads every sound again. Those that are playing stop, and loops start afresh. */
  async redress(content: WorldContent): Promise<void> {
    this.#content = content;
    this.#clips = this.#clipsFor(content);
    await Promise.all(this.steps().map((step) => step()));
    this.#playlist = new Playlist(content);
  }

  apply({ tick, oneShots, held }: Frame, receivedMs: number): void {
    if (tick !== this.#latest.tick) this.#latest = { tick, receivedMs };
    if (!document.hidden) for (const shot of oneShots) this.#playlist.start(shot);
    this.#playlist.hold(held);
  }

  update(nowMs: number, listener: Listener, positionOf: (id: number) => Vector3 | undefined): void {
    const isPaused = nowMs - this.#latest.receivedMs > PAUSED_MS;
    const sources = this.#playlist.sources(isPaused ? () => undefined : positionOf);
    const speakers = this.#speakers?.context.state === "running" ? this.#speakers : undefined;
    const levels = mix(speakers ? sources : [], listener);
    for (const [playing, voice] of this.#voices) {
      if (levels.has(playing) && !voice.hasEnded) continue;
      voice.stop();
      this.#voices.delete(playing);
      levels.delete(playing);
    }
    for (const source of sources) if (!levels.has(source)) this.#playlist.finish(source);
    if (!speakers) return;
    speakers.master.gain.value = HEADROOM * this.volume;
    speakers.weather.adjust(isPaused ? STILL_AIR : levelsFor(this.weather));
    for (const [playing, level] of levels) this.#sound(playing, level, speakers.input);
  }

  /** For a world that is not being drawn, where no `update` would end a loop or a sound that waits. */
  silence(): void {
    for (const voice of this.#voices.values()) voice.stop();
    this.#voices.clear();
    this.#playlist.finishAll();
    this.#speakers?.weather.adjust(STILL_AIR);
  }

  dispose(): void {
    this.#listening.abort();
    void this.#speakers?.context.close();
  }

  #sound(playing: Playing, level: Level, output: AudioNode): void {
    const clip = this.#clips.get(playing.key);
    const voice = this.#voices.get(playing);
    if (!clip) this.#playlist.finish(playing);
    else if (voice) voice.adjust(level, rateOf(playing));
    else {
      const loops = playing.entity !== undefined;
      this.#voices.set(playing, new Voice(output, clip, loops, level, rateOf(playing)));
    }
  }

  /** Browsers allow sound only after a click or a key. */
  #wake(): void {
    if (!this.#speakers) {
      const context = new AudioContext();
      const input = new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 20 });
      const master = new GainNode(context, { gain: 0 });
      input.connect(master).connect(context.destination);
      this.#speakers = { context, input, master, weather: new WeatherSound(input) };
    }
    void this.#speakers.context.resume();
  }
}
