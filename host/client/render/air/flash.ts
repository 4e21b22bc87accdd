import type { Color } from "three";
import type { Frame } from "../../../runtime/frames/frame.ts";
import { MAX_LIGHT_RANGE_M } from "../limits.ts";
import type { Palette } from "./palette.ts";

const FADE_PER_S = 7;
/** Quicker flashing of the whole picture can bring on a seizure. */
const LEAST_GAP_TICKS = 60;

/** Lightning: in a thundery sky, a new light of the longest range lights up the clouds too. */
export class Flash {
  #strength = 0;
  #wasLit = false;
  #tick = Number.NEGATIVE_INFINITY;

  apply({ tick, held, fields }: Frame): void {
    const isLit =
      (fields.backgrounds.lightning ?? 0) > 0 &&
      held.some((effect) => effect.kind === "light" && effect.rangeM >= MAX_LIGHT_RANGE_M);
    if (isLit && !this.#wasLit && Math.abs(tick - this.#tick) >= LEAST_GAP_TICKS) {
      this.#strength = 1;
      this.#tick = tick;
    }
    this.#wasLit = isLit;
  }

  brighten(palette: Palette, elapsedS: number): void {
    const add = (colour: Color, amount: number): void => {
      colour.r += 0.8 * amount * this.#strength;
      colour.g += 0.85 * amount * this.#strength;
      colour.b += amount * this.#strength;
    };
    add(palette.skylight, 0.7);
    add(palette.horizon, 0.4);
    add(palette.thinCloud, 1.3);
    add(palette.thickCloud, 0.25);
    this.#strength *= Math.exp(-FADE_PER_S * elapsedS);
  }
}
