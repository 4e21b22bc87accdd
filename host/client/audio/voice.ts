import type { Level } from "./mix.ts";

/** Changes glide over about this long, since a step would click. */
const GLIDE_S = 0.02;

/** One clip, playing. */
export class Voice {
  hasEnded = false;
  readonly #context: BaseAudioContext;
  readonly #source: AudioBufferSourceNode;
  readonly #gain: GainNode;
  readonly #panner: StereoPannerNode;

  constructor(output: AudioNode, buffer: AudioBuffer, loop: boolean, level: Level, rate: number) {
    const { context } = output;
    this.#context = context;
    this.#source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: rate });
    this.#gain = new GainNode(context, { gain: loop ? 0 : level.gain });
    this.#panner = new StereoPannerNode(context, { pan: level.pan });
    this.#source.connect(this.#gain).connect(this.#panner).connect(output);
    this.#source.onended = () => {
      this.hasEnded = true;
      this.#panner.disconnect();
    };
    this.#source.start();
  }

  adjust({ gain, pan }: Level, rate: number): void {
    const now = this.#context.currentTime;
    this.#gain.gain.setTargetAtTime(gain, now, GLIDE_S);
    this.#panner.pan.setTargetAtTime(pan, now, GLIDE_S);
    this.#source.playbackRate.setTargetAtTime(rate, now, GLIDE_S);
  }

  stop(): void {
    const now = this.#context.currentTime;
    this.#gain.gain.setTargetAtTime(0, now, GLIDE_S);
    this.#source.stop(now + 5 * GLIDE_S);
  }
}
