// Impacts, each a few ringing tones and a burst of noise that die away.
import wavefile from "wavefile";
import { Dice } from "../dice.ts";

const RATE_HZ = 22_050;

interface Impact {
  lengthS: number;
  /** Each is [frequency in Hz, loudness, seconds to fall to 37%]. */
  tones: [number, number, number][];
  noise: { loudness: number; decayS: number; brightness: number };
  /** When it is struck. */
  strikesS: number[];
}

const IMPACTS: Record<string, Impact> = {
  "plastic-impact": {
    lengthS: 0.35,
    tones: [
      [92, 1, 0.07],
      [151, 0.7, 0.06],
      [247, 0.5, 0.04],
      [430, 0.3, 0.02],
    ],
    noise: { loudness: 1, decayS: 0.015, brightness: 0.3 },
    strikesS: [0, 0.06],
  },
  "wood-impact": {
    lengthS: 0.22,
    tones: [
      [185, 1, 0.035],
      [410, 0.7, 0.025],
      [730, 0.5, 0.015],
      [1290, 0.3, 0.008],
    ],
    noise: { loudness: 0.9, decayS: 0.008, brightness: 0.5 },
    strikesS: [0],
  },
  "wood-break": {
    lengthS: 0.6,
    tones: [
      [140, 0.8, 0.04],
      [520, 0.5, 0.02],
      [1130, 0.4, 0.012],
    ],
    noise: { loudness: 2, decayS: 0.035, brightness: 0.7 },
    strikesS: [0, 0.025, 0.07, 0.16, 0.27, 0.34],
  },
  "metal-impact": {
    lengthS: 0.8,
    tones: [
      [318, 1, 0.16],
      [877, 0.7, 0.12],
      [1716, 0.5, 0.08],
      [2838, 0.3, 0.05],
    ],
    noise: { loudness: 0.7, decayS: 0.005, brightness: 0.9 },
    strikesS: [0],
  },
};

function render(name: string, { lengthS, tones, noise, strikesS }: Impact): Uint8Array {
  const dice = new Dice("sound", name);
  const samples = new Float64Array(Math.round(lengthS * RATE_HZ));
  for (const [strike, startS] of strikesS.entries()) {
    const first = Math.round(startS * RATE_HZ);
    const pitch = strike === 0 ? 1 : dice.between(0.8, 1.3);
    let hiss = 0;
    for (let n = first; n < samples.length; n++) {
      const timeS = (n - first) / RATE_HZ;
      hiss += (dice.between(-1, 1) - hiss) * noise.brightness;
      let sum = hiss * noise.loudness * Math.exp(-timeS / noise.decayS);
      for (const [hertz, loudness, decayS] of tones)
        sum += loudness * Math.exp(-timeS / decayS) * Math.sin(2 * Math.PI * hertz * pitch * timeS);
      samples[n] += sum / (1 + strike);
    }
  }
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const file = new wavefile.WaveFile();
  file.fromScratch(
    1,
    RATE_HZ,
    "16",
    Int16Array.from(samples, (sample) => (sample / peak) * 29_000),
  );
  return file.toBuffer();
}

/** WAV files, by name. */
export function impactSounds(): Map<string, Uint8Array> {
  return new Map(Object.entries(IMPACTS).map(([name, impact]) => [name, render(name, impact)]));
}
