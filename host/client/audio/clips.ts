// Sound files, decoded once and held to limits of length and loudness.
import { namespaceOf } from "../../../kernel/formats/names.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import { Allowance } from "../render/allowance.ts";
import { assetBytes } from "../render/assets/content-lookup.ts";
import { BadAsset, type Report, reasonOf } from "../render/problems.ts";
import { isWav, statedLengthS } from "./clip-length.ts";

const CLIP_LIMITS = { lengthS: 180, perModS: 900, wavBytes: 32e6, compressedBytes: 3e6 };
export const SAMPLE_RATE_HZ = 44_100;

function checkLength(lengthS: number): void {
  if (lengthS <= CLIP_LIMITS.lengthS) return;
  throw new BadAsset(`it lasts ${Math.round(lengthS)} s; the limit is ${CLIP_LIMITS.lengthS} s.`);
}

function checkBeforeDecoding(bytes: Uint8Array): void {
  const limit = isWav(bytes) ? CLIP_LIMITS.wavBytes : CLIP_LIMITS.compressedBytes;
  if (bytes.length > limit) throw new BadAsset(`it is over ${limit / 1e6} MB. Shorten it.`);
  checkLength(statedLengthS(bytes));
}

/** A file of floats can hold any number, and one NaN would silence the whole mix. */
function clipToFullScale(clip: AudioBuffer): void {
  for (let channel = 0; channel < clip.numberOfChannels; channel++) {
    const samples = clip.getChannelData(channel);
    for (let at = 0; at < samples.length; at++) {
      if (!(Math.abs(samples[at]) <= 1)) samples[at] = Math.sign(samples[at]) || 0;
    }
  }
}

export class Clips {
  readonly #content: WorldContent;
  readonly #report: Report;
  readonly #decode: (bytes: ArrayBuffer) => Promise<AudioBuffer>;
  readonly #clips = new Map<string, AudioBuffer | undefined>();
  /** Counted for each channel. */
  readonly #seconds = new Allowance(CLIP_LIMITS.perModS);

  constructor(
    content: WorldContent,
    report: Report,
    decode: (bytes: ArrayBuffer) => Promise<AudioBuffer>,
  ) {
    this.#content = content;
    this.#report = report;
    this.#decode = decode;
  }

  /** Undefined for a file that was refused, which plays as silence. */
  get(key: string): AudioBuffer | undefined {
    return this.#clips.get(key);
  }

  async load(key: string): Promise<void> {
    if (this.#clips.has(key)) return;
    this.#clips.set(key, undefined);
    const mod = namespaceOf(key);
    const overAllowance = new BadAsset(`the mod's sounds pass ${CLIP_LIMITS.perModS} s in all.`);
    try {
      if (this.#seconds.left(mod) <= 0) throw overAllowance;
      const bytes = assetBytes(this.#content, key);
      checkBeforeDecoding(bytes);
      const clip = await this.#decode(new Uint8Array(bytes).buffer);
      // What is refused is charged too, so that a mod cannot have file after file decoded.
      const seconds = clip.duration * clip.numberOfChannels;
      const fits = this.#seconds.take(mod, seconds);
      if (!fits) this.#seconds.take(mod, this.#seconds.left(mod));
      checkLength(clip.duration);
      if (!fits) throw overAllowance;
      clipToFullScale(clip);
      this.#clips.set(key, clip);
    } catch (error) {
      this.#report(key, reasonOf(error));
    }
  }
}
