// Sound files, decoded once and held to limits of length and loudness.
import { namespaceOf } from "../../../kernel/formats/names.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import { Allowance } from "../render/allowance.ts";
import { assetBytes } from "../render/assets/content-lookup.ts";
import { BadAsset, type Report, reasonOf } from "../render/problems.ts";

export const CLIP_LIMITS = { lengthS: 180, perModS: 900, wavBytes: 32e6, compressedBytes: 3e6 };
export const SAMPLE_RATE_HZ = 44_100;

const OGG_HEADER_BYTES = 27;
const OPUS_RATE_HZ = 48_000;

function startsWith(bytes: Uint8Array, at: number, text: string): boolean {
  return [...text].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
}

/** By the sample counts on its pages. Silence packs so well that a small file can last hours. */
function oggLengthS(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const firstPacket = OGG_HEADER_BYTES + bytes[OGG_HEADER_BYTES - 1];
  const isVorbis = startsWith(bytes, firstPacket + 1, "vorbis");
  const rateHz = isVorbis ? view.getUint32(firstPacket + 12, true) : OPUS_RATE_HZ;
  let samples = 0;
  for (let page = 0; page + OGG_HEADER_BYTES <= bytes.length && startsWith(bytes, page, "OggS"); ) {
    samples = Math.max(samples, Number(view.getBigInt64(page + 6, true)));
    const table = page + OGG_HEADER_BYTES;
    const sizes = bytes.subarray(table, table + bytes[table - 1]);
    page = sizes.reduce((end, size) => end + size, table + sizes.length);
  }
  return samples / rateHz;
}

function checkLength(lengthS: number): void {
  if (lengthS <= CLIP_LIMITS.lengthS) return;
  throw new BadAsset(`it lasts ${Math.round(lengthS)} s; the limit is ${CLIP_LIMITS.lengthS} s.`);
}

function checkBeforeDecoding(bytes: Uint8Array): void {
  const limit = startsWith(bytes, 0, "RIFF") ? CLIP_LIMITS.wavBytes : CLIP_LIMITS.compressedBytes;
  if (bytes.length > limit) throw new BadAsset(`it is over ${limit / 1e6} MB. Shorten it.`);
  if (startsWith(bytes, 0, "OggS")) checkLength(oggLengthS(bytes));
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
