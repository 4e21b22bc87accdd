// How long a sound file says that it lasts. A browser decodes a file whole, and silence packs so well
// that a small one can last hours. This does not catch a compressed file whose headers lie.
import { BadAsset } from "../render/problems.ts";

const UNKNOWN_FORMAT =
  "it is not Ogg Vorbis, Opus, MP3 or uncompressed WAV. Export it as one of those.";

const OGG_HEADER_BYTES = 27;
const OPUS_RATE_HZ = 48_000;

const RIFF_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** Integers, floats, A-law and µ-law. */
const PLAIN_WAV_CODECS = [1, 3, 6, 7];
const EXTENSIBLE_WAV = 0xfffe;

const ID3_HEADER_BYTES = 10;
const MPEG_1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
/** By the two bits of a frame's version: 2.5, none, 2 and 1. */
const MP3_VERSIONS = [
  { samples: 576, kbps: MPEG_2_KBPS, ratesHz: [11_025, 12_000, 8000] },
  undefined,
  { samples: 576, kbps: MPEG_2_KBPS, ratesHz: [22_050, 24_000, 16_000] },
  { samples: 1152, kbps: MPEG_1_KBPS, ratesHz: [44_100, 48_000, 32_000] },
];

function hasText(bytes: Uint8Array, at: number, text: string): boolean {
  return [...text].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
}

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

export function isWav(bytes: Uint8Array): boolean {
  return hasText(bytes, 0, "RIFF");
}

/** By the sample counts on its pages. Streams that are chained play one after another. */
function oggLengthS(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  const firstPacket = OGG_HEADER_BYTES + bytes[OGG_HEADER_BYTES - 1];
  const isVorbis = hasText(bytes, firstPacket + 1, "vorbis");
  if (!isVorbis && !hasText(bytes, firstPacket, "OpusHead")) throw new BadAsset(UNKNOWN_FORMAT);
  const rateHz = isVorbis ? view.getUint32(firstPacket + 12, true) : OPUS_RATE_HZ;
  const samplesByStream = new Map<number, number>();
  for (let page = 0; page + OGG_HEADER_BYTES <= bytes.length && hasText(bytes, page, "OggS"); ) {
    const stream = view.getUint32(page + 14, true);
    const samples = Number(view.getBigInt64(page + 6, true));
    samplesByStream.set(stream, Math.max(samples, samplesByStream.get(stream) ?? 0));
    const table = page + OGG_HEADER_BYTES;
    const sizes = bytes.subarray(table, table + bytes[table - 1]);
    page = sizes.reduce((end, size) => end + size, table + sizes.length);
  }
  return [...samplesByStream.values()].reduce((sum, samples) => sum + samples, 0) / rateHz;
}

/** As if all that follows its format were samples, whatever its chunks say. */
function wavLengthS(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let chunk = RIFF_HEADER_BYTES;
  while (!hasText(bytes, chunk, "fmt ")) {
    const size = view.getUint32(chunk + 4, true);
    chunk += CHUNK_HEADER_BYTES + size + (size % 2);
  }
  const format = chunk + CHUNK_HEADER_BYTES;
  const tag = view.getUint16(format, true);
  const codec = tag === EXTENSIBLE_WAV ? view.getUint16(format + 24, true) : tag;
  if (!PLAIN_WAV_CODECS.includes(codec)) throw new BadAsset(UNKNOWN_FORMAT);
  const channels = view.getUint16(format + 2, true);
  const rateHz = view.getUint32(format + 4, true);
  const sampleBytes = view.getUint16(format + 14, true) / 8;
  const samplesStart = format + view.getUint32(chunk + 4, true) + CHUNK_HEADER_BYTES;
  return (bytes.length - samplesStart) / (channels * sampleBytes * rateHz);
}

/** Undefined unless a frame of MPEG audio's third layer starts there. */
function mp3FrameAt(bytes: Uint8Array, at: number): { size: number; lengthS: number } | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0b1110_0110) !== 0b1110_0010) return undefined;
  const version = MP3_VERSIONS[(bytes[at + 1] >> 3) & 3];
  const kbps = version?.kbps[bytes[at + 2] >> 4];
  const rateHz = version?.ratesHz[(bytes[at + 2] >> 2) & 3];
  if (!version || !kbps || !rateHz) return undefined;
  const padding = (bytes[at + 2] >> 1) & 1;
  const size = Math.floor((version.samples * 1000 * kbps) / (8 * rateHz)) + padding;
  return { size, lengthS: version.samples / rateHz };
}

/** MP3 has no signature, so a file is taken for one if most of it, after its tag, is frames. */
function mp3LengthS(bytes: Uint8Array): number {
  const tagBytes = bytes.subarray(6, ID3_HEADER_BYTES).reduce((size, part) => size * 128 + part, 0);
  const start = hasText(bytes, 0, "ID3") ? ID3_HEADER_BYTES + tagBytes : 0;
  let [lengthS, framedBytes] = [0, 0];
  for (let at = start; at < bytes.length; ) {
    const frame = mp3FrameAt(bytes, at);
    lengthS += frame?.lengthS ?? 0;
    framedBytes += frame?.size ?? 0;
    at += frame?.size ?? 1;
  }
  if (framedBytes <= Math.abs(bytes.length - start) / 2) throw new BadAsset(UNKNOWN_FORMAT);
  return lengthS;
}

/** Throws for a damaged file, and for any other format, which a browser might decode all the same. */
export function statedLengthS(bytes: Uint8Array): number {
  if (isWav(bytes)) return wavLengthS(bytes);
  return hasText(bytes, 0, "OggS") ? oggLengthS(bytes) : mp3LengthS(bytes);
}
