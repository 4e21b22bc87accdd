// Synthesises clunk.wav: a heavy switch's click, and its cabinet ringing. Run it with Node.
import { writeFileSync } from "node:fs";
import wavefile from "wavefile";

const RATE_HZ = 8000;
const LENGTH_S = 0.25;

let seed = 3;
const samples = Array.from({ length: LENGTH_S * RATE_HZ }, (_, at) => {
  const seconds = at / RATE_HZ;
  seed = (seed * 16_807) % 2_147_483_647;
  const click = (seed / 1_073_741_823 - 1) * Math.exp(-120 * seconds);
  const ring = (hertz, decay) =>
    Math.sin(2 * Math.PI * hertz * seconds) * Math.exp(-decay * seconds);
  return Math.round(28_000 * Math.tanh(click + ring(95, 24) + 0.4 * ring(410, 35)));
});

const wave = new wavefile.WaveFile();
wave.fromScratch(1, RATE_HZ, "16", samples);
writeFileSync(new URL("clunk.wav", import.meta.url), wave.toBuffer());
