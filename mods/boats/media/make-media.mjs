// Synthesises this folder's sound. Run it with Node after changing it.
import { band, chord, hiss, tone, writeSound } from "../../vehicles/media/synthesis.mjs";

const burble = hiss(0.25, band(380, 1.2));
const EXHAUST = [
  [48, 1],
  [96, 0.6],
  [144, 0.4],
  [240, 0.2],
];

// It fires 24 times a second, and its exhaust is under water.
writeSound(import.meta.url, "engine", 0.25, (s) => {
  const beat = tone(12, s) ** 4;
  return (0.4 + beat) * chord(EXHAUST, s) + 0.4 * beat * burble(s);
});
