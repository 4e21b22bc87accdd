// `check` and then `lock`, through the command line's own code, on worlds of source folders.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCli } from "../../host/cli/program.ts";
import { json, manifest, world } from "../host/packages/sample-mods.ts";
import { median, type Report } from "./measure.ts";

const CLASSES_PER_MOD = 98;
const ROUNDS = 3;

/** A component, an overlay, and classes that extend and use those of the mod depended on. */
function documentsOf(id: string, parent: string | undefined): object[] {
  const fields = { charge: { type: "float", min: 0, max: 100 } };
  const classes = Array.from({ length: CLASSES_PER_MOD }, (_, index) => ({
    kind: "class",
    id: `${id}:prop/thing-${index}`,
    description: `Thing ${index} of ${id}.`,
    extends: parent && [`${parent}:prop/thing-${index}`],
    components: { [`${parent ?? id}:battery`]: { charge: index } },
  }));
  const entries = classes.slice(0, 20).map((one, index) => ({
    op: "place",
    iid: `${id}:overlay/yard#thing-${index}`,
    class: one.id,
    at: { world: [index, 0, 0], rot: [0, 0, 0, 1] },
  }));
  return [
    { kind: "component", id: `${id}:component/battery`, fields },
    { kind: "overlay", id: `${id}:overlay/yard`, layer: "overlay", entries },
    ...classes,
  ];
}

/** Each mod depends on one of the first ten, so inheritance is as deep at either size. */
function writeWorld(folder: string, modCount: number): void {
  const ids = Array.from({ length: modCount }, (_, index) => `mod${index}`);
  ids.forEach((id, index) => {
    const parent = index < 10 ? undefined : ids[index % 10];
    const modFolder = join(folder, "mods", id);
    mkdirSync(modFolder, { recursive: true });
    writeFileSync(
      join(modFolder, "mod.json"),
      json(manifest(id, { depends: parent && { [parent]: "^1" } })),
    );
    documentsOf(id, parent).forEach((document, number) => {
      writeFileSync(join(modFolder, `${number}.json`), json({ format: 1, ...document }));
    });
  });
  writeFileSync(join(folder, "world.json"), json(world(ids)));
}

async function secondsFor(command: string, cwd: string): Promise<number> {
  const started = performance.now();
  const code = await runCli([command, "world.json"], {
    cwd,
    stdout: () => {},
    stderr: console.error,
  });
  if (code !== 0) throw new Error(`${command} failed.`);
  return (performance.now() - started) / 1000;
}

export default async function checkBenchmark(): Promise<Report> {
  const root = mkdtempSync(join(tmpdir(), "modyard-bench-"));
  const sizes = [100, 1000].map((mods) => ({
    mods,
    folder: join(root, `${mods}`),
    check: [],
    lock: [],
  }));
  try {
    for (const { mods, folder } of sizes) writeWorld(folder, mods);
    await secondsFor("check", sizes[0].folder);
    for (let round = 0; round < ROUNDS; round++) {
      for (const { folder, check, lock } of sizes) {
        rmSync(join(folder, "world.lock.json"), { force: true });
        check.push(await secondsFor("check", folder));
        lock.push(await secondsFor("lock", folder));
      }
    }
  } finally {
    rmSync(root, { recursive: true });
  }
  const [small, large] = sizes.map(({ check, lock }) => median(check) + median(lock));
  return {
    title:
      "Checking and locking (target: a few seconds, and ten times the size within 12 times that)",
    rows: sizes.map(({ mods, check, lock }) => ({
      mods,
      documents: mods * (CLASSES_PER_MOD + 2),
      "check s": median(check).toFixed(2),
      "lock s": median(lock).toFixed(2),
    })),
    ratios: { "check and lock, 10x size": large / small },
  };
}
