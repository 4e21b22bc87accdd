// Synthesises this folder's sounds and images. Run it with Node after changing it.
import { writeFileSync } from "node:fs";
import { encode } from "fast-png";
import { band, chord, faded, hiss, noise, tone, writeSound } from "./synthesis.mjs";

const HERE = import.meta.url;
const SIDE = 32;

function writePuff(name, colour, opacity) {
  const data = new Uint8Array(4 * SIDE * SIDE);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)].map((at) => (2 * at + 1) / SIDE - 1);
    const density = Math.max(0, 1 - x * x - y * y) ** 2;
    data.set([...colour, 255 * opacity * density], 4 * pixel);
  }
  writeFileSync(
    new URL(`${name}.png`, import.meta.url),
    encode({ width: SIDE, height: SIDE, data }),
  );
}

/** What was struck `agoS` ago, dying away by `perS`. */
const ringing = (agoS, perS) => (agoS < 0 ? 0 : Math.exp(-perS * agoS));

// Four cylinders at 2,400 rpm fire 80 times a second. Each firing rings the exhaust, none quite as
// hard as the last, and that unevenness is what tells an engine from an organ.
const ENGINE_S = 0.5;
const CYLINDERS = [1, 0.72, 0.9, 0.62];
const EXHAUST = [
  [105, 1],
  [235, 0.75],
  [470, 0.4],
  [820, 0.16],
];
const firings = Array.from({ length: 80 * ENGINE_S }, (_, n) => ({
  atS: (n + 0.04 * noise()) / 80,
  force: CYLINDERS[n % 4] * (1 + 0.12 * noise()),
}));
const breath = hiss(ENGINE_S, band(700, 1.3));
writeSound(HERE, "engine", ENGINE_S, (s) => {
  const air = 0.14 * breath(s);
  const pulses = firings.map(({ atS, force }) => {
    const agoS = (s - atS + ENGINE_S) % ENGINE_S;
    return force * (chord(EXHAUST, agoS) + air) * (ringing(agoS, 150) - ringing(agoS, 900));
  });
  return pulses.reduce((sum, pulse) => sum + pulse);
});

// Narrow bands of noise waver as a squeal does, where pure tones would whistle.
const SQUEALS = [
  [780, 1],
  [1170, 0.45],
  [1560, 0.25],
];
const squeal = hiss(1, (hertz) =>
  SQUEALS.reduce((sum, [centre, gain]) => sum + gain * band(centre, 0.035)(hertz), 0),
);
const scrub = hiss(1, band(500, 1.4));
writeSound(HERE, "skid", 1, (s) => Math.tanh(0.6 * squeal(s)) + 0.16 * scrub(s));

const reed = (hertz) => [1, 0.7, 0.5, 0.3, 0.15, 0.07].map((gain, n) => [(n + 1) * hertz, gain]);
writeSound(HERE, "horn", 0.1, (s) => chord(reed(400), s) + chord(reed(500), s + 0.0007));

// A thud, panels that buckle in three goes, and bits that land afterwards.
const PANEL = [
  [147, 0.6],
  [233, 0.45],
  [389, 0.35],
  [611, 0.25],
  [977, 0.14],
];
const BUCKLES = [
  [0, 1],
  [0.045, 0.6],
  [0.11, 0.4],
];
const BITS = [
  [0.19, 2310],
  [0.27, 3120],
  [0.33, 1870],
  [0.44, 2740],
];
const crunch = hiss(0.75, band(900, 1.7));
writeSound(
  HERE,
  "crash",
  0.75,
  faded(0.75, (s) => {
    const thud = 1.8 * tone(62, s) * ringing(s, 13);
    const metal = chord(PANEL, s) + 0.7 * crunch(s);
    const buckling = BUCKLES.reduce((sum, [atS, force]) => sum + force * ringing(s - atS, 16), 0);
    const bits = BITS.reduce(
      (sum, [atS, hertz]) => sum + tone(hertz, s - atS) * ringing(s - atS, 45),
      0,
    );
    return Math.tanh(0.6 * (thud + metal * buckling)) + 0.07 * bits;
  }),
);

const escaping = hiss(0.5, band(1800, 1.2));
writeSound(
  HERE,
  "burst",
  0.5,
  faded(
    0.5,
    (s) => (tone(90, s) + 0.5 * escaping(s)) * ringing(s, 35) + 0.08 * escaping(s) * ringing(s, 3),
  ),
);

writePuff("smoke", [50, 48, 46], 0.6);
writePuff("tyre-smoke", [225, 225, 228], 0.4);
writePuff("flame", [255, 140, 30], 0.9);
writePuff("sparks", [255, 220, 130], 1);
