// Synthesises this folder's sounds. Run it with Node after changing it.
import { band, chord, faded, hiss, tone, writeSound } from "../../vehicles/media/synthesis.mjs";

const HERE = import.meta.url;

const WHINE = [
  [220, 0.5],
  [440, 1],
  [662, 0.3],
  [880, 0.2],
];
writeSound(HERE, "traction", 0.5, (s) => chord(WHINE, s));
const wheels = hiss(1, band(90, 2));
writeSound(HERE, "rumble", 1, (s) => wheels(s) + 0.4 * tone(48, s));
writeSound(
  HERE,
  "horn",
  0.25,
  (s) => Math.tanh(3 * tone(312, s)) + Math.tanh(3 * tone(372, s + 0.0007)),
);

const grit = hiss(0.3, band(600, 1.4));
const knock = (s) => (s < 0 ? 0 : (tone(110, s) + 0.4 * grit(s)) * Math.exp(-45 * s));
writeSound(
  HERE,
  "clack",
  0.3,
  faded(0.3, (s) => knock(s) + 0.8 * knock(s - 0.14)),
);
writeSound(HERE, "doors", 0.75, (s) => tone(1040, s) * Math.max(0, tone(4, s)));
const ballast = hiss(1.25, band(400, 2));
writeSound(
  HERE,
  "derail",
  1.25,
  faded(1.25, (s) => (0.7 * ballast(s) + tone(52, s) + 0.2 * tone(1310, s)) * Math.exp(-3.5 * s)),
);
