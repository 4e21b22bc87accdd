// What it costs to call a system that does nothing. Ours is a hundredth of a whole tick of a world
// of 100 SDK mods, each with its own code, instance and memory, fuel and the time backstop included.
// Extism's is one awaited call of an empty function, with no input, always on the same plug-in.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileLazily } from "../../host/cli/packages/toolchain.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { emptyFolder, removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";
import { type Report, takeTurns, timed, timedAsync } from "./measure.ts";
import { startExtismPlugin } from "./peers/extism.ts";

const MODS = 100;
const TICKS_PER_TURN = 200;
const TEMPLATE_ID = "idle999";
const SKETCH = { caps: [], systems: { idle: {} } };

async function modSetOf(path: string) {
  const { modSet } = await openWorld(path, { cwd: emptyFolder(), compile: compileLazily });
  return modSet;
}

/** Compiled once. Each copy logs its own id at start-up, so the engine can share no code among them. */
async function startIdleWorld() {
  const code = `console.log("${TEMPLATE_ID} is ready"); export function idle(): void {}`;
  const { mods } = await modSetOf(writeSourceMod(TEMPLATE_ID, { ...SKETCH, code }));
  const template = mods.at(-1).code.bytes;
  const idOffset = Buffer.from(template).indexOf(Buffer.from(TEMPLATE_ID, "utf16le"));

  const folder = emptyFolder();
  const ids = Array.from({ length: MODS }, (_, index) => `idle${100 + index}`);
  const wasm = { module: "idle.wasm", caps: [], fuelPerTick: 10_000, memMB: 1 };
  for (const id of ids) {
    const module = Buffer.from(template);
    module.write(id, idOffset, "utf16le");
    const files = { [wasm.module]: module };
    writeSourceMod(id, { ...SKETCH, manifest: { wasm }, files }, join(folder, "mods"));
  }
  const file = join(folder, "world.json");
  const components = { rules: { preset: "rules12" } };
  const document = { format: 1, kind: "world", base: "core:world/flat", mods: ids, components };
  writeFileSync(file, JSON.stringify(document));

  const logged: string[] = [];
  const world = World.start(await modSetOf(file), { onLog: ({ text }) => logged.push(text) });
  removeSourceMods();
  assert.deepEqual(
    logged,
    ids.map((id) => `${id} is ready`),
  );
  return world;
}

export default async function benchmark(): Promise<Report> {
  const world = await startIdleWorld();
  const plugin = await startExtismPlugin();
  const ms = await takeTurns(
    {
      tick: timed(() => world.step(), TICKS_PER_TURN),
      extism: timedAsync(() => plugin.call("nothing"), MODS * TICKS_PER_TURN),
    },
    { rounds: 101, warmUp: 40 },
  );

  const called = world.mods().filter(({ fuelPeak, faults }) => fuelPeak > 0 && faults.length === 0);
  assert.equal(called.length, MODS);
  assert.equal(await plugin.call("nothing"), null);
  const systemMs = ms.tick / MODS;
  return {
    title: "Calling code that does nothing",
    rows: [
      { call: `a system, among ${MODS} mods`, ns: Math.round(1e6 * systemMs) },
      { call: "an Extism function", ns: Math.round(1e6 * ms.extism) },
    ],
    ratios: { dispatchOverExtism: systemMs / ms.extism },
  };
}
