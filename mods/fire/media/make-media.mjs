// Synthesises this folder's sounds and images. Run it with Node after changing it.
import { writeFileSync } from "node:fs";
import { encode } from "fast-png";
import { band, faded, hiss, noise, tone, writeSound } from "../../vehicles/media/synthesis.mjs";

const HERE = import.meta.url;
const SIDE = 32;
const LOOP_S = 1.25;

/** A ragged disc, whose edge fades over the outer `softness` of its radius. */
function writeStain(name, colour, opacity, softness) {
  const data = new Uint8Array(4 * SIDE * SIDE);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)].map((at) => (2 * at + 1) / SIDE - 1);
    const angle = Math.atan2(y, x);
    const edge = 0.84 + 0.09 * Math.sin(3 * angle) + 0.05 * Math.sin(5 * angle + 1);
    const density = Math.min(Math.max((1 - Math.hypot(x, y) / edge) / softness, 0), 1);
    data.set([...colour, 255 * opacity * density], 4 * pixel);
  }
  writeFileSync(new URL(`${name}.png`, HERE), encode({ width: SIDE, height: SIDE, data }));
}

const dyingAway = (agoS, perS) => (agoS < 0 ? 0 : Math.exp(-perS * agoS));

const roar = hiss(LOOP_S, band(140, 1.3));
const dryness = hiss(LOOP_S, band(1100, 0.7));
const snaps = Array.from({ length: 22 }, () => ({
  atS: (0.5 + 0.47 * noise()) * LOOP_S,
  gain: 0.15 + noise() ** 4,
}));
writeSound(HERE, "crackle", LOOP_S, (s) => {
  const snapping = snaps.reduce((sum, { atS, gain }) => sum + gain * dyingAway(s - atS, 350), 0);
  return 0.12 * roar(s) + 0.4 * snapping * dryness(s);
});

const rumble = hiss(1.5, band(90, 1.5));
writeSound(
  HERE,
  "blast",
  1.5,
  faded(1.5, (s) => {
    const crack = 0.5 * dryness(s) * dyingAway(s, 30);
    const thump = tone(48, s) * dyingAway(s, 7);
    return Math.tanh(2 * (crack + thump) + rumble(s) * dyingAway(s, 3));
  }),
);

writeStain("petrol", [24, 20, 30], 0.7, 0.15);
writeStain("scorch", [10, 9, 8], 0.85, 0.7);
