import { join } from "node:path";
import createPlugin from "@extism/extism";
import asc from "assemblyscript/asc";
import { type Mover, newMovers } from "./movers.ts";

const ROOT = join(import.meta.dirname, "../../..");
const PLUGIN = "test/bench/peers/extism-plugin";

/** On this thread, which is its default and its quickest: a worker would add a message each way. */
export async function startExtismPlugin() {
  let data: Uint8Array | undefined;
  const flags = ["-O3", "--uncheckedBehavior", "always", "--use", `abort=${PLUGIN}/trap`];
  const { stderr } = await asc.main([`${PLUGIN}.ts`, "--baseDir", ROOT, "-o", "out", ...flags], {
    writeFile(_name, contents) {
      data = contents as Uint8Array;
    },
  });
  if (!data) throw new Error(`The plug-in does not compile: ${stderr}`);
  return createPlugin({ wasm: [{ data }] });
}

/** One call a tick: every entity is its input, and the new positions are its output. */
export async function extismMover(): Promise<Mover> {
  const plugin = await startExtismPlugin();
  const { bytes, positions } = newMovers();
  return {
    async tick() {
      const output = await plugin.call("move", bytes);
      bytes.set(output.bytes());
    },
    positions: () => positions,
  };
}
