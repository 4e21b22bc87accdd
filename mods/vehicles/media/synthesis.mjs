// What the official mods' make-media scripts build their sounds from.
import { writeFileSync } from "node:fs";
import wavefile from "wavefile";

const RATE_HZ = 16_000;
/** Low bytes of zero shrink the zip, for noise 53 dB below full scale. */
const STEP = 256;

let seed = 1;
export function noise() {
  seed = (seed * 48_271) % 2_147_483_647;
  return (2 * seed) / 2_147_483_647 - 1;
}

export const tone = (hertz, seconds) => Math.sin(2 * Math.PI * hertz * seconds);
export const chord = (pairs, seconds) =>
  pairs.reduce((sum, [hertz, gain]) => sum + gain * tone(hertz, seconds), 0);

/**
 * Noise that repeats after `lengthS` with no seam: every frequency that fits, at a random phase and
 * as loud as `gainAt` says. Its root mean square is 1.
 */
export function hiss(lengthS, gainAt) {
  const waves = Array.from({ length: (lengthS * RATE_HZ) / 2 - 1 }, (_, n) => {
    const hertz = (n + 1) / lengthS;
    return { hertz, gain: gainAt(hertz), lagS: noise() / hertz };
  }).filter(({ gain }) => gain > 0.002);
  const scale = Math.SQRT2 / Math.hypot(...waves.map(({ gain }) => gain));
  return (seconds) =>
    scale *
    waves.reduce((sum, { hertz, gain, lagS }) => sum + gain * tone(hertz, seconds + lagS), 0);
}

/** A gain of 1 at `centreHz`, which falls to about a third `octaves` to either side. */
export const band = (centreHz, octaves) => (hertz) =>
  Math.exp(-((Math.log2(hertz / centreHz) / octaves) ** 2));

/** Brings a sound that plays once in from silence and back to it, so that neither end clicks. */
export const faded = (lengthS, sampleAt) => (seconds) =>
  sampleAt(seconds) * Math.min(1, seconds / 0.002, (lengthS - seconds) / (0.25 * lengthS));

/** `folder` is the URL of any file in it. A loop's frequencies all fit its length a whole number of times. */
export function writeSound(folder, name, lengthS, sampleAt) {
  const raw = Array.from({ length: lengthS * RATE_HZ }, (_, at) => sampleAt(at / RATE_HZ));
  const offset = raw.reduce((sum, sample) => sum + sample) / raw.length;
  const samples = raw.map((sample) => sample - offset);
  const peak = Math.max(...samples.map(Math.abs));
  const scaled = samples.map((sample) => STEP * Math.round((30_000 * sample) / peak / STEP));
  const wave = new wavefile.WaveFile();
  wave.fromScratch(1, RATE_HZ, "16", scaled);
  writeFileSync(new URL(`${name}.wav`, folder), wave.toBuffer());
}
