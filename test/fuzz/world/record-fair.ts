import { Recorder } from "../../../host/runtime/recording/recorder.ts";
import { fair, openFair } from "./fair.ts";
import { INPUTS } from "./inputs.ts";

const SEGMENT_TICKS = 8;

/** An input each tick. Packing it ends a segment. */
export async function recordFair(): Promise<Uint8Array> {
  const world = openFair();
  const recorder = new Recorder();
  recorder.begin(world, fair);
  for (const [index, input] of INPUTS.entries()) {
    world.queueInput(input);
    world.step();
    if ((index + 1) % SEGMENT_TICKS === 0) await recorder.pack();
  }
  return (await recorder.pack()).file;
}
