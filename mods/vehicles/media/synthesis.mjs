// What the official mods' make-media scripts build their sounds from.
import { writeFileSync } from "node:fs";
import wavefile from "wavefile";

const RATE_HZ = 16_000;

let seed = 1;
export function noise() {
  seed = (seed * 48_271) % 2_147_483_647;
  return (2 * seed) / 2_147_483_647 - 1;
}

export const tone = (hertz, seconds) => Math.sin(2 * Math.PI * hertz * seconds);
export const chord = (pairs, seconds) =>
  pairs.reduce((sum, [hertz, gain]) => sum + gain * tone(hertz, seconds), 0);

/** `folder` is the URL of any file in it. A loop's frequencies all fit its length a whole number of times. */
export function writeSound(folder, name, lengthS, sampleAt) {
  const samples = Array.from({ length: lengthS * RATE_HZ }, (_, at) => sampleAt(at / RATE_HZ));
  const peak = Math.max(...samples.map(Math.abs));
  const scaled = samples.map((sample) => Math.round((30_000 * sample) / peak));
  const wave = new wavefile.WaveFile();
  wave.fromScratch(1, RATE_HZ, "16", scaled);
  writeFileSync(new URL(`${name}.wav`, folder), wave.toBuffer());
}
