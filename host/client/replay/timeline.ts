import { withCommas } from "../../../kernel/formats/figures.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import { button, dropdown, el, field, setText } from "../ui/dom.ts";
import { minutesAndSeconds } from "../ui/figures.ts";
import type { OpenedReplay } from "./protocol.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8].map((speed) => [`${speed}`, `${speed}×`] as const);
/** More would run together. */
const MAX_KEYFRAME_MARKS = 150;

export interface TimelineListener {
  seek(tick: number): void;
  togglePlaying(): void;
}

/** In whole seconds, rounded down. */
export function clockText(ticks: number): string {
  return minutesAndSeconds(Math.floor(ticks / TICKS_PER_SECOND));
}

/** The viewer's controls: play, step, speed, and a slider with marks. */
export class Timeline {
  readonly element: HTMLElement;
  readonly startTick: number;
  readonly endTick: number;
  readonly #on: TimelineListener;
  readonly #slider = field("range", "Position");
  readonly #marks = el("div", "replay-marks");
  readonly #play: HTMLButtonElement;
  readonly #speed = dropdown("Speed", SPEEDS, "1");
  readonly #position = el("output", "replay-position");
  #divergenceMark: HTMLElement | undefined;

  /** `extras` go at the end of the row of buttons. */
  constructor({ keyframes, marks }: OpenedReplay, on: TimelineListener, extras: HTMLElement[]) {
    this.startTick = keyframes[0];
    this.endTick = keyframes[keyframes.length - 1];
    this.#on = on;
    const slider = this.#slider;
    Object.assign(slider, { min: this.startTick, max: this.endTick, value: this.startTick });
    // A gamepad sends only the second.
    for (const type of ["input", "change"]) {
      slider.addEventListener(type, () => on.seek(slider.valueAsNumber));
    }
    this.#play = button("primary replay-play", () => on.togglePlaying());

    const stride = Math.ceil(keyframes.length / MAX_KEYFRAME_MARKS);
    for (const tick of keyframes.filter((_, index) => index % stride === 0)) {
      this.#mark("keyframe", tick, `Keyframe at tick ${withCommas(tick)}`).tabIndex = -1;
    }
    for (const { kind, tick, mod, text } of marks) {
      const label = kind === "fault" ? text.split("\n")[0] : `${mod} is suspended`;
      this.#mark("fault", tick + 1, label);
    }
    const step = (by: number, label: string): HTMLElement =>
      button("", () => on.seek(slider.valueAsNumber + by), label);
    const steps = [step(-1, "−1 tick"), step(1, "+1 tick")];
    this.element = el(
      "div",
      "card replay-timeline",
      el("div", "replay-track", this.#marks, slider),
      el("div", "replay-buttons", this.#play, ...steps, this.#speed, this.#position, ...extras),
    );
  }

  get speed(): number {
    return Number(this.#speed.value);
  }

  /** While a seek is under way, the slider stays where it was put. */
  show(tick: number, isPlaying: boolean, soughtTick: number | undefined): void {
    const { startTick, endTick } = this;
    const time = `${clockText(tick - startTick)} / ${clockText(endTick - startTick)}`;
    const place = soughtTick === undefined ? `tick ${withCommas(tick)}` : "seeking…";
    this.#slider.valueAsNumber = soughtTick ?? tick;
    setText(this.#position, `${time} · ${place}`);
    setText(this.#play, isPlaying ? "Pause" : "Play");
  }

  markDivergence(tick: number): void {
    this.#divergenceMark?.remove();
    this.#divergenceMark = this.#mark("divergence", tick, `Diverges at tick ${withCommas(tick)}`);
  }

  #mark(kind: string, tick: number, label: string): HTMLElement {
    const mark = button(`replay-mark ${kind}`, () => this.#on.seek(tick));
    const fraction = (tick - this.startTick) / Math.max(1, this.endTick - this.startTick);
    Object.assign(mark, { title: label, ariaLabel: label });
    mark.style.left = `${100 * clamp(fraction, 0, 1)}%`;
    this.#marks.append(mark);
    return mark;
  }
}
