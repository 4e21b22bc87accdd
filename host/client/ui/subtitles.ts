// What is said within the player's hearing.
import type { OneShot } from "../../../kernel/present/effects.ts";
import { lengthOf, subtract } from "../../../kernel/space/pose.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import type { Feature } from "../page/shell.ts";
import { el, quoted } from "./dom.ts";

type Speech = Extract<OneShot, { kind: "speech" }>;

const MAX_SHOWN = 3;
const LEAST_TICKS = 150;
const TICKS_PER_LETTER = 4;

/** They last a number of ticks, so that a paused game or replay leaves them up. */
class Subtitles {
  readonly element = el("div", "subtitles");
  readonly #bySpeaker = new Map<number, { element: HTMLElement; from: number; until: number }>();
  #lines: WorldContent["lines"] = new Map();

  constructor() {
    this.element.role = "log";
  }

  reset(lines: WorldContent["lines"]): void {
    this.#lines = lines;
    for (const speaker of this.#bySpeaker.keys()) this.#remove(speaker);
  }

  add({ id, entity }: Speech, tick: number): void {
    const text = this.#lines.get(id);
    if (text === undefined) return;
    this.#remove(entity);
    const element = el("p", "", quoted(text));
    const until = tick + LEAST_TICKS + TICKS_PER_LETTER * text.length;
    this.#bySpeaker.set(entity, { element, from: tick, until });
    this.element.append(element);
    const [oldest] = this.#bySpeaker.keys();
    if (this.#bySpeaker.size > MAX_SHOWN) this.#remove(oldest);
  }

  expire(tick: number): void {
    for (const [speaker, { from, until }] of this.#bySpeaker) {
      if (tick < from || tick >= until) this.#remove(speaker);
    }
  }

  #remove(speaker: number): void {
    this.#bySpeaker.get(speaker)?.element.remove();
    this.#bySpeaker.delete(speaker);
  }
}

export function subtitlesFeature(): Feature {
  const subtitles = new Subtitles();
  return {
    elements: [subtitles.element],
    onStart: ({ content }) => subtitles.reset(content.lines),
    onRedress: (content) => subtitles.reset(content.lines),
    onUpdate({ frame, self }) {
      subtitles.expire(frame.tick);
      for (const shot of frame.oneShots) {
        if (shot.kind !== "speech" || !self) continue;
        const isHeard = lengthOf(subtract(shot.position, self.position)) <= shot.radiusM;
        if (isHeard) subtitles.add(shot, frame.tick);
      }
    },
  };
}
