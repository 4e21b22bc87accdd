// A fresh process, on the built engine: goes on from each save, and prints the hash after every tick.
import { readFileSync } from "node:fs";
import { openWorld } from "../../../../dist/host/disk/open-world.js";
import { openSave } from "../../../../dist/host/runtime/saves/open-save.js";
import { unpackSave } from "../../../../dist/host/runtime/saves/save-file.js";
import { loadPhysics } from "../../../../dist/kernel/physics/engine/load.js";

await loadPhysics();
const results = [];
for (const { target, script, saves } of JSON.parse(readFileSync(0, "utf8"))) {
  const { modSet } = await openWorld(target, { cwd: process.cwd() });
  for (const file of saves) {
    const { world, report } = openSave(modSet, unpackSave(readFileSync(file), file), {
      clock: false,
    });
    const hashes = [];
    while (world.tick < script.length) {
      for (const input of script[world.tick]) world.queueInput(input);
      world.step();
      hashes.push(world.hash());
    }
    results.push({ differences: report.differences, hashes, mods: world.mods() });
  }
}
console.log(JSON.stringify(results));
