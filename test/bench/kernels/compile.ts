// The other files here are AssemblyScript. Each exports `run(size)`, which returns a checksum.
import { readFileSync } from "node:fs";
import asc from "assemblyscript/asc";

/** Each kernel's size, chosen so that a call takes some milliseconds. */
export const KERNEL_SIZES = {
  "integer-loop": 5_000_000,
  "n-body": 30_000,
  recursion: 31,
  sort: 100_000,
  allocation: 400,
};

export const kernelImports = {
  env: {
    abort() {
      throw new Error("The kernel aborted.");
    },
  },
};

export async function compileKernel(name: string) {
  const source = readFileSync(new URL(`${name}.ts`, import.meta.url), "utf8");
  const { binary, error, stderr } = await asc.compileString(source, { optimizeLevel: 3 });
  if (error || !binary) throw new Error(`${name} does not compile: ${stderr}`);
  return new Uint8Array(binary);
}
