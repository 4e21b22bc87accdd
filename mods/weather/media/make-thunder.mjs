// Synthesises thunder.wav: a crack, and then noise that rolls and darkens. Run it with Node.
import { writeFileSync } from "node:fs";
import wavefile from "wavefile";

const RATE_HZ = 6000;
const LENGTH_S = 3.5;

let seed = 7;
let rumble = 0;
const samples = Array.from({ length: LENGTH_S * RATE_HZ }, (_, at) => {
  const seconds = at / RATE_HZ;
  seed = (seed * 16_807) % 2_147_483_647;
  const brightness = 0.06 + 0.6 * Math.exp(-7 * seconds);
  rumble += brightness * (seed / 1_073_741_823 - 1 - rumble);
  const roll = 1 + 0.35 * Math.sin(11 * seconds) + 0.25 * Math.sin(27 * seconds);
  const fade = Math.min(100 * seconds, 1) * (1 - seconds / LENGTH_S) ** 1.5;
  return Math.round(30_000 * Math.tanh(3 * rumble * roll * fade));
});

const wave = new wavefile.WaveFile();
wave.fromScratch(1, RATE_HZ, "16", samples);
writeFileSync(new URL("thunder.wav", import.meta.url), wave.toBuffer());
