import { Inflate, inflateSync } from "fflate";
import { clamp } from "../../../kernel/space/clamp.ts";

// Deflate expands at most 1,032 times, so one step overshoots the declared size by at most 17 MB.
const MAX_STEP_BYTES = 16 * 1024;
const MIN_STEP_BYTES = 1024;
/** fflate makes a new buffer for each step's output, so a tightly packed entry takes small steps. */
const STEP_OUTPUT_BYTES = 256 * 1024;
// fflate copies unused input again at every step. No real stream is silent for longer than a
// stored block, which is 64 KB.
const MAX_SILENT_BYTES = 256 * 1024;

/** Most entries are small documents, for which a stream's buffers cost more than the work. */
const MAX_ONE_STEP_BYTES = 4 * 1024;

function inflateAtOnce(data: Uint8Array, size: number): Uint8Array | undefined {
  try {
    // fflate drops what does not fit, so the spare byte is what shows an overshoot.
    const bytes = inflateSync(data, { out: new Uint8Array(size + 1) });
    return bytes.length === size ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function inflateInSteps(data: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  const evenStep = Math.floor((STEP_OUTPUT_BYTES * data.length) / (size + 1));
  const step = clamp(evenStep, MIN_STEP_BYTES, MAX_STEP_BYTES);
  let length = 0;
  let silentBytes = 0;
  const inflate = new Inflate((chunk) => {
    if (length + chunk.length <= size) bytes.set(chunk, length);
    length += chunk.length;
    silentBytes = chunk.length === 0 ? silentBytes + step : 0;
  });
  for (let start = 0; start < data.length; start += step) {
    const end = start + step;
    try {
      inflate.push(data.subarray(start, end), end >= data.length);
    } catch {
      return undefined;
    }
    if (length > size || silentBytes > MAX_SILENT_BYTES) return undefined;
  }
  return length === size ? bytes : undefined;
}

/** Undefined unless the data inflates to exactly `size` bytes. Stops soon after it goes past. */
export function inflateExactly(data: Uint8Array, size: number): Uint8Array | undefined {
  return data.length <= MAX_ONE_STEP_BYTES ? inflateAtOnce(data, size) : inflateInSteps(data, size);
}
