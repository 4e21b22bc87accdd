// Rain and wind are both noise, filtered.
import { MathUtils } from "three";
import type { FieldValues } from "../../runtime/frames/shown-fields.ts";

const LOOP_S = 3;
const GLIDE_S = 0.3;

export interface WeatherLevels {
  rainGain: number;
  windGain: number;
  windHz: number;
}

export const STILL_AIR: WeatherLevels = { rainGain: 0, windGain: 0, windHz: 200 };

export function levelsFor({ rain, wind_east, wind_south }: FieldValues): WeatherLevels {
  const windMs = Math.min(Math.hypot(wind_east, wind_south), 30);
  return {
    rainGain: 0.14 * Math.sqrt(Math.min(rain / 16, 1)),
    windGain: 0.7 * MathUtils.smoothstep(windMs, 5, 30),
    windHz: STILL_AIR.windHz + 18 * windMs,
  };
}

export class WeatherSound {
  readonly #rain: GainNode;
  readonly #wind: GainNode;
  readonly #howl: BiquadFilterNode;

  constructor(output: AudioNode) {
    const { context } = output;
    const buffer = context.createBuffer(2, LOOP_S * context.sampleRate, context.sampleRate);
    for (const channel of [0, 1]) {
      const samples = buffer.getChannelData(channel);
      for (let at = 0; at < samples.length; at++) samples[at] = MathUtils.randFloatSpread(2);
    }
    const noise = new AudioBufferSourceNode(context, { buffer, loop: true });
    const hiss = new BiquadFilterNode(context, { type: "bandpass", frequency: 3200, Q: 0.5 });
    this.#howl = new BiquadFilterNode(context, { type: "bandpass", Q: 2 });
    this.#rain = new GainNode(context, { gain: 0 });
    this.#wind = new GainNode(context, { gain: 0 });
    noise.connect(hiss).connect(this.#rain).connect(output);
    noise.connect(this.#howl).connect(this.#wind).connect(output);
    noise.start();
  }

  adjust({ rainGain, windGain, windHz }: WeatherLevels): void {
    const now = this.#rain.context.currentTime;
    this.#rain.gain.setTargetAtTime(rainGain, now, GLIDE_S);
    this.#wind.gain.setTargetAtTime(windGain, now, GLIDE_S);
    this.#howl.frequency.setTargetAtTime(windHz, now, GLIDE_S);
  }
}
