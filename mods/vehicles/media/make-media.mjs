// Synthesises this folder's sounds and images. Run it with Node after changing it.
import { writeFileSync } from "node:fs";
import { encode } from "fast-png";
import { chord, noise, tone, writeSound } from "./synthesis.mjs";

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

// Four cylinders at 2,400 rpm fire 80 times a second.
const FIRING = [
  [20, 0.2],
  [40, 0.5],
  [80, 1],
  [120, 0.3],
  [160, 0.6],
  [240, 0.4],
  [400, 0.15],
];
writeSound(
  HERE,
  "engine",
  0.5,
  (s) => Math.tanh(chord(FIRING, s)) + 0.06 * noise() * tone(40, s) ** 2,
);
writeSound(
  HERE,
  "skid",
  0.5,
  (s) =>
    tone(880, s + 0.0003 * tone(14, s) + 0.0001 * tone(62, s)) +
    0.5 * tone(1322, s + 0.0002 * tone(22, s)) +
    0.35 * noise(),
);
writeSound(HERE, "horn", 0.25, (s) => Math.tanh(3 * tone(400, s)) + Math.tanh(3 * tone(500, s)));
const PANEL = [
  [63, 1.2],
  [147, 0.6],
  [389, 0.3],
  [811, 0.2],
  [1733, 0.1],
];
writeSound(
  HERE,
  "crash",
  0.7,
  (s) => (chord(PANEL, s) + 1.4 * noise() * Math.exp(-6 * s)) * Math.exp(-7 * s),
);
writeSound(
  HERE,
  "burst",
  0.5,
  (s) => (tone(90, s) + noise()) * Math.exp(-40 * s) + 0.15 * noise() * (1 - 2 * s),
);

writePuff("smoke", [50, 48, 46], 0.6);
writePuff("tyre-smoke", [225, 225, 228], 0.4);
writePuff("flame", [255, 140, 30], 0.9);
writePuff("sparks", [255, 220, 130], 1);
