// Faults that can be heard, found by arithmetic.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import wavefile from "wavefile";

const sounds = ["vehicles", "rail", "rotor", "fire"].flatMap((mod) =>
  readdirSync(`mods/${mod}/sound`).map((name) => {
    const { id, files, loop } = JSON.parse(readFileSync(`mods/${mod}/sound/${name}`, "utf8"));
    const wave = new wavefile.WaveFile(readFileSync(`mods/${mod}/${files[0]}`));
    return { id, loop, samples: [...wave.getSamples()].map((sample) => sample / 32_768) };
  }),
);

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));
const steps = (samples) => samples.slice(1).map((sample, n) => sample - samples[n]);

test.each(sounds)("$id neither clips, clicks nor hisses", ({ loop, samples }) => {
  expect(Math.max(...samples.map(Math.abs))).toBeLessThan(0.95);
  expect(Math.abs(mean(samples))).toBeLessThan(0.03);
  // White noise gives 1.4, and a tone at an eighth of the sample rate 0.77.
  expect(rms(steps(samples)) / rms(samples)).toBeLessThan(0.77);
  const [first, last] = [samples[0], samples.at(-1)];
  if (loop) expect(Math.abs(first - last)).toBeLessThan(3 * rms(steps(samples)));
  else expect(Math.max(Math.abs(first), Math.abs(last))).toBeLessThan(0.02);
});
