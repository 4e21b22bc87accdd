// Synthesises this folder's sounds. Run it with Node after changing it.
import { chord, noise, tone, writeSound } from "../../vehicles/media/synthesis.mjs";

const HERE = import.meta.url;

/** Noise with its treble taken off. The lower `brightness` is, the duller. */
function roar(brightness) {
  let level = 0;
  return () => (level += brightness * (noise() - level));
}

const WHINE = [
  [220, 0.5],
  [440, 1],
  [662, 0.3],
  [880, 0.2],
];
writeSound(HERE, "traction", 0.5, (s) => chord(WHINE, s));
const wheels = roar(0.04);
writeSound(HERE, "rumble", 1, (s) => 8 * wheels() + 0.3 * tone(48, s));
writeSound(HERE, "horn", 0.25, (s) => Math.tanh(4 * tone(312, s)) + Math.tanh(4 * tone(372, s)));

const knock = (s) => (s < 0 ? 0 : (tone(110, s) + 0.6 * noise()) * Math.exp(-45 * s));
writeSound(HERE, "clack", 0.3, (s) => knock(s) + 0.8 * knock(s - 0.14));
writeSound(HERE, "doors", 0.75, (s) => tone(1040, s) * Math.max(0, tone(4, s)));
const ballast = roar(0.25);
writeSound(
  HERE,
  "derail",
  1.25,
  (s) => (3 * ballast() + tone(52, s) + 0.2 * tone(1310, s)) * Math.exp(-3.5 * s),
);
