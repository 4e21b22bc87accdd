// A save of the town after a second of play: its size, and the time of each step from a world to a
// file and back. Only "sections" runs on the thread that ticks. Times are medians of interleaved
// rounds, each the lesser of elapsed and CPU time.
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { openSave } from "../../host/runtime/saves/open-save.ts";
import { packSave, unpackSave } from "../../host/runtime/saves/save-file.ts";
import { saveWorld } from "../../host/runtime/saves/save-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const TARGET_BYTES = 5_000_000;
const ROUNDS = 5;

export default async function save(): Promise<Report> {
  const { modSet } = await openWorld("town", { cwd: INSTALL_ROOT });
  await loadPhysics();
  const world = World.start(modSet, { clock: false });
  world.queueInput({ kind: "join", slot: 0, name: "Ada" });
  while (world.tick < 60) world.step();

  const sections = saveWorld(world);
  const file = packSave(sections);
  const open = (isPortable: boolean): void => {
    const opened = openSave(modSet, sections, { clock: false, isPortable });
    if (opened.report.isExact === isPortable) throw new Error(JSON.stringify(opened.report));
    opened.world.state.physics.release();
  };
  const steps = Object.entries({
    sections: () => saveWorld(world),
    "of which Rapier's own snapshot": () => world.state.physics.scene.engine.snapshot(),
    compress: () => packSave(sections),
    "verify and inflate": () => unpackSave(file, "town"),
    "open exactly": () => open(false),
    "open from the portable part": () => open(true),
  });
  const rounds = Array.from({ length: ROUNDS }, () => steps.map(([, run]) => millisecondsOf(run)));
  const portable = new Map([...sections].filter(([name]) => !name.startsWith("exact/")));
  return {
    title: `Saving the town, ${world.entityCount} entities`,
    rows: [
      {
        what: "sections",
        bytes: [...sections.values()].reduce((sum, { length }) => sum + length, 0),
      },
      { what: "file", bytes: file.length },
      { what: "its portable part", bytes: packSave(portable).length },
      ...steps.map(([what], index) => ({
        what,
        ms: Math.round(median(rounds.map((round) => round[index]))),
      })),
    ],
    ratios: { "town's save / 5 MB": file.length / TARGET_BYTES },
  };
}
