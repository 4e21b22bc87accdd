import { getQuickJS } from "quickjs-emscripten";
import { LANES, type Mover, newMovers } from "./movers.ts";

const MOVE = `(buffer) => {
  const positions = new Float32Array(buffer, 0, ${LANES});
  const velocities = new Float32Array(buffer, ${4 * LANES}, ${LANES});
  const [dt] = new Float32Array(buffer, ${8 * LANES});
  for (var lane = 0; lane < ${LANES}; lane++) {
    positions[lane] = positions[lane] + velocities[lane] * dt;
  }
}`;

/** The release build, with one compiled function, and one ArrayBuffer each way a tick. */
export async function quickJsMover(): Promise<Mover> {
  const context = (await getQuickJS()).newContext();
  const move = context.unwrapResult(context.evalCode(MOVE));
  const { bytes, positions } = newMovers();
  return {
    tick() {
      context.newArrayBuffer(bytes.buffer).consume((buffer) => {
        context.unwrapResult(context.callFunction(move, context.undefined, buffer)).dispose();
        context.getArrayBuffer(buffer).consume(({ value }) => {
          bytes.set(value.subarray(0, positions.byteLength));
        });
      });
    },
    positions: () => positions,
  };
}
