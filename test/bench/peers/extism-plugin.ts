// AssemblyScript, on Extism's own kit.
import { Host } from "@extism/as-pdk";

/** Extism offers no `abort`, so its guide has each plug-in bring one. */
// biome-ignore lint/correctness/noUnusedVariables: the compiler's `--use` names it.
function trap(_message: string | null, _file: string | null, _line: u32, _column: u32): void {
  unreachable();
}

export function nothing(): i32 {
  return 0;
}

export function move(): i32 {
  const input = Host.input();
  const floats = Float32Array.wrap(input.buffer);
  const lanes = floats.length / 2;
  const dt = floats[2 * lanes];
  for (let lane = 0; lane < lanes; lane++) floats[lane] += floats[lanes + lane] * dt;
  Host.output(input.subarray(0, 4 * lanes));
  return 0;
}
