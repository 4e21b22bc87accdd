// Trades detail for speed when frames are slow, and takes it back when they are not.

export interface Quality {
  /** The most pixels to draw. The browser stretches them over the canvas. */
  maxPixels: number;
  /** For antialiasing. */
  samples: number;
  hasOcclusion: boolean;
  /** 0 for no shadows. */
  shadowTexels: number;
  /** Scales how far one sees, in the haze and of the scenery's details. */
  sight: number;
  /** Thick rain and snow, and textures that stay sharp at a slant. */
  isRich: boolean;
}

const FINE = { samples: 4, hasOcclusion: true, shadowTexels: 2048, sight: 1, isRich: true };
const PLAIN = { ...FINE, samples: 0, hasOcclusion: false, shadowTexels: 1024 };
const BARE = { ...PLAIN, shadowTexels: 0, sight: 0.45, isRich: false };

/** Best first. */
export const QUALITIES: readonly Quality[] = [
  { ...FINE, maxPixels: 2560 * 1440 },
  { ...FINE, maxPixels: 1920 * 1080 },
  { ...FINE, maxPixels: 1600 * 900, samples: 2, shadowTexels: 1024 },
  { ...PLAIN, maxPixels: 1280 * 720, hasOcclusion: true },
  { ...PLAIN, maxPixels: 960 * 540, sight: 0.7 },
  { ...BARE, maxPixels: 800 * 450 },
  { ...BARE, maxPixels: 480 * 270 },
];

/** A display or a battery saver that holds frames to 30 a second is not a slow card. */
const SLOW_MS = 36;
const CRAWLING_MS = 120;
const QUICK_MS = 18;
const WINDOW = { ms: 700, frames: 3 };
const FIRST_PATIENCE_MS = 5000;

export class QualityGovernor {
  #rank: number;
  #intervalsMs: number[] = [];
  #windowMs = 0;
  #quickForMs = 0;
  /** Doubles each time that a step up has to be undone, so that it does not see-saw. */
  #patienceMs = FIRST_PATIENCE_MS;
  #hasJustRisen = false;

  constructor(rank = 0) {
    this.#rank = rank;
  }

  get quality(): Quality {
    return QUALITIES[this.#rank];
  }

  frameTook(intervalMs: number): void {
    this.#intervalsMs.push(intervalMs);
    this.#windowMs += intervalMs;
    if (this.#windowMs < WINDOW.ms || this.#intervalsMs.length < WINDOW.frames) return;
    // The median ignores one long wait, as when a shader compiles or the tab was hidden.
    const sorted = this.#intervalsMs.sort((a, b) => a - b);
    this.#judge(sorted[Math.floor((sorted.length - 1) / 2)]);
    this.#intervalsMs = [];
    this.#windowMs = 0;
  }

  #judge(typicalMs: number): void {
    this.#quickForMs = typicalMs < QUICK_MS ? this.#quickForMs + WINDOW.ms : 0;
    if (typicalMs > SLOW_MS) {
      const steps = typicalMs > CRAWLING_MS ? 3 : 1;
      this.#rank = Math.min(this.#rank + steps, QUALITIES.length - 1);
      if (this.#hasJustRisen) this.#patienceMs *= 2;
      this.#hasJustRisen = false;
    } else if (this.#quickForMs >= this.#patienceMs && this.#rank > 0) {
      this.#rank--;
      this.#quickForMs = 0;
      this.#hasJustRisen = true;
    }
  }
}

/** The size to draw at, for a canvas that covers this many of the screen's pixels. */
export function drawingSize(width: number, height: number, quality: Quality): [number, number] {
  const scale = Math.min(1, Math.sqrt(quality.maxPixels / (width * height)));
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
}
