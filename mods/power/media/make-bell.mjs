// Synthesises bell.wav: an electric bell, struck 20 times a second, as a loop. Run it with Node.
import { writeFileSync } from "node:fs";
import wavefile from "wavefile";

const RATE_HZ = 16_000;
const STRIKE_SAMPLES = 800;
const STRIKES = 4;
/** Each is [hertz, loudness, decay a second], and fits the loop a whole number of times. */
const TONES = [
  [1185, 0.55, 14],
  [2710, 0.3, 30],
  [4395, 0.15, 60],
];

const samples = Array.from({ length: STRIKES * STRIKE_SAMPLES }, (_, at) => {
  const sinceStrikeS = (at % STRIKE_SAMPLES) / RATE_HZ;
  let sum = 0;
  for (const [hertz, loudness, decay] of TONES) {
    const wave = Math.sin((2 * Math.PI * hertz * at) / RATE_HZ);
    sum += loudness * wave * Math.exp(-decay * sinceStrikeS);
  }
  return Math.round(26_000 * sum);
});

const wave = new wavefile.WaveFile();
wave.fromScratch(1, RATE_HZ, "16", samples);
writeFileSync(new URL("bell.wav", import.meta.url), wave.toBuffer());
