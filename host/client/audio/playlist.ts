// The sounds that are in progress, whether or not they can be heard.
import { MathUtils, Vector3 } from "three";
import type { Held, OneShot } from "../../../kernel/present/effects.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import { assetKey, documentOf } from "../render/assets/content-lookup.ts";
import type { Source } from "./mix.ts";

const RATE = { lowest: 0.1, highest: 4 };
/** One-shots that wait for the next mix. Past this the oldest are dropped. */
const MAX_WAITING = 512;

export interface Playing extends Source {
  /** The file that was picked. */
  key: string;
  /** What was picked from the document's range, and what the mod asks for. */
  pitches: [number, number];
  /** For a loop, what it follows. */
  entity?: number;
}

export function rateOf({ pitches: [picked, asked] }: Playing): number {
  return MathUtils.clamp(picked * asked, RATE.lowest, RATE.highest);
}

export class Playlist {
  readonly #content: WorldContent;
  readonly #once = new Set<Playing>();
  #loops = new Map<string, Playing>();

  constructor(content: WorldContent) {
    this.#content = content;
  }

  /** A one-shot plays once even if its document loops, since nothing could stop it. */
  start(shot: OneShot): void {
    const id =
      shot.kind === "particles" ? documentOf(this.#content, shot.id, "particle")?.sound : shot.id;
    const playing = this.#pick(id);
    if (!playing) return;
    playing.position.set(...shot.position);
    if (shot.kind === "sound") this.#tune(playing, shot);
    this.#once.add(playing);
    if (this.#once.size > MAX_WAITING) this.finish(this.#once.values().next().value as Playing);
  }

  finish(playing: Playing): void {
    this.#once.delete(playing);
  }

  /** Loops are not finished, because the next frame says which are still held. */
  finishAll(): void {
    this.#once.clear();
  }

  hold(held: readonly Held[]): void {
    const loops = new Map<string, Playing>();
    for (const effect of held) {
      if (effect.kind !== "loop") continue;
      const name = `${effect.entity} ${effect.id}`;
      const playing = this.#loops.get(name) ?? this.#pick(effect.id);
      if (!playing) continue;
      playing.entity = effect.entity;
      this.#tune(playing, effect);
      loops.set(name, playing);
    }
    this.#loops = loops;
  }

  /** With each loop moved to its entity. One whose entity is nowhere is left out. */
  sources(positionOf: (entity: number) => Vector3 | undefined): Playing[] {
    const sources = [...this.#once];
    for (const loop of this.#loops.values()) {
      const position = positionOf(loop.entity ?? 0);
      if (!position) continue;
      loop.position.copy(position);
      sources.push(loop);
    }
    return sources;
  }

  #pick(id: string | undefined): Playing | undefined {
    const document = documentOf(this.#content, id, "sound");
    if (!document) return undefined;
    const { files, pitch = [1, 1] } = document;
    const key = assetKey(document.id, files[MathUtils.randInt(0, files.length - 1)]);
    const pitches: [number, number] = [MathUtils.randFloat(...pitch), 1];
    return { document, key, position: new Vector3(), gain: 1, pitches };
  }

  #tune(playing: Playing, { gain, pitch }: { gain: number; pitch: number }): void {
    playing.gain = gain;
    playing.pitches[1] = pitch;
  }
}
