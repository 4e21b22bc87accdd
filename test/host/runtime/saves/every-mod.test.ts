// Every example and official mod is found by listing its folder, so a new one is covered at once.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compileLazily } from "../../../../host/cli/packages/toolchain.ts";
import { INSTALL_ROOT } from "../../../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../../../host/disk/installed-bundle.ts";
import { openWorld } from "../../../../host/disk/open-world.ts";
import { packSave } from "../../../../host/runtime/saves/save-file.ts";
import { saveWorld } from "../../../../host/runtime/saves/save-world.ts";
import { World } from "../../../../host/runtime/world.ts";
import { RandomStream } from "../../../../kernel/mod/random-stream.ts";
import { ACTIONS } from "../../../../kernel/players/inputs.ts";
import { zipOf } from "../../../fixtures/client-library.ts";
import { EXAMPLE_NAMES, EXAMPLES } from "../../../fixtures/examples.ts";
import { personal, reopen, SHOP } from "../../../fixtures/saved-harbour.ts";
import { emptyFolder, removeSourceMods } from "../../../fixtures/source-mod.ts";
import { differingFields } from "./unsaved-fields.ts";

afterAll(removeSourceMods);

/** `SEED=7` tries other inputs and other ticks. */
const { SEED = "1" } = process.env;
const TICKS = 90;
const SAVES_PER_MOD = 2;
const MAX_CLASSES_PLACED = 6;

/**
 * Fields that a restored world may hold differently, because no result depends on them. If the test
 * below names another, either save it (see kernel/state/piece.ts) or give the reason here.
 */
const NOT_STATE = new Set(
  Object.values({
    "presentation and debris": "Stage Debris",
    "the same for the same mods":
      "Vocabulary Documents Blueprints BaseRegistry Physics.#definition",
    "saved as bytes, which the hashes prove": "Engine Probe WasmProgram ColumnBuffer",
    "spare room": "Column.#capacity Column.#draft Column.version Rows.#capacity",
    "worked out again when next needed": `Query NameIndex BodyColumns Assembly.row Assembly.rowVersion
      Assemblies.#written Scene.#relinked Part.cluster EntityStore.#groupsWith EntityStore.blocks
      Instances.#family Switchboard.#ports Welds.#layersVersion`,
    "counts of changes, for caches": `EntityStore.shapeVersion EntityStore.populationVersion
      Group.version Group.rewritten LayerStack.version FieldGrid.#tiles/version`,
    "set afresh in each tick": `Mod.fuelLeft Mod.fuelBudget Mod.eventsThisTick Mod.spawnsThisTick
      Mod.exhausted Group.funded DeliveryQueue.firedByCode Reports Impacts ContactBudget Movers
      Part.before Part.movedInStep`,
    "for the client or the log":
      "Part.soundedAt Assembly.isUnseen Assemblies.unseen Physics.#noticed",
  }).flatMap((names) => names.split(/\s+/)),
);

const folder = emptyFolder();
// It has what the others may lack: plain globals, grown memory, a fault and delayed inputs.
writeFileSync(join(folder, "shop.zip"), zipOf("shop", SHOP));

const foldersIn = (name: string) =>
  readdirSync(join(INSTALL_ROOT, name), { withFileTypes: true }).filter((one) => one.isDirectory());
const TARGETS = [
  join(folder, "shop.zip"),
  ...EXAMPLE_NAMES.map((name) => join(EXAMPLES, name)),
  ...foldersIn("mods").map(({ name }) => join(BUNDLE_FOLDER, `${name}.zip`)),
];

/** Each tick's inputs: some of the mods' classes are placed round a player, who does things at random. */
function scriptFor({ catalogue }, below: (count: number) => number): object[][] {
  const script = Array.from({ length: TICKS }, (): object[] => []);
  const classes = catalogue
    .ofKind("class")
    .filter(({ id, abstract }) => !abstract && !id.startsWith("core:"));
  for (let index = 0; index < Math.min(classes.length, MAX_CLASSES_PLACED); index++) {
    const [{ id }] = classes.splice(below(classes.length), 1);
    const entry = {
      op: "place",
      iid: `core:overlay/mine#n${index}`,
      class: id,
      at: { world: [6 * index, 1.5, -2] },
    };
    script[index].push(personal(entry, id.split(":")[0]));
  }
  script[0].push({ kind: "join", slot: 0, name: "Ada" });
  for (let tick = 5; tick < TICKS; tick += 1 + below(6)) {
    const move = [below(3) - 1, below(2)];
    script[tick].push({ kind: "controls", slot: 0, move, yawRad: below(3) / 10, pitchRad: -0.5 });
    const action = below(3) === 0 ? "use" : ACTIONS[below(ACTIONS.length)];
    script[tick].push({ kind: "action", slot: 0, action, isDown: below(3) > 0 });
  }
  return script;
}

async function play(target: string, index: number) {
  const { modSet } = await openWorld(target, { cwd: folder, compile: compileLazily });
  const random = RandomStream.named(SEED, modSet.mods.at(-1).id);
  const below = (count: number) => Math.floor(random.nextFraction() * count);
  const script = scriptFor(modSet, below);
  const saveTicks = Array.from(
    { length: SAVES_PER_MOD },
    (_, n) => ((n + 1) * TICKS) / SAVES_PER_MOD - 1 - below(TICKS / SAVES_PER_MOD),
  );
  const saves = saveTicks.map((tick) => join(folder, `${index}-${tick}.mysave`));
  const world = World.start(modSet, { seed: SEED, clock: false });
  const hashes: string[] = [];
  for (const [tick, inputs] of script.entries()) {
    if (saveTicks.includes(tick))
      writeFileSync(saves[saveTicks.indexOf(tick)], packSave(saveWorld(world)));
    for (const input of inputs) world.queueInput(input);
    world.step();
    hashes.push(world.hash());
  }
  return { target, script, saves, saveTicks, hashes, world };
}

const runs: Awaited<ReturnType<typeof play>>[] = [];
for (const [index, target] of TARGETS.entries()) runs.push(await play(target, index));

test("a save from any tick goes on in a fresh process with every later hash equal", () => {
  const input = JSON.stringify(
    runs.map(({ target, script, saves }) => ({ target, script, saves })),
  );
  const child = join(import.meta.dirname, "resume-elsewhere.mjs");
  const resumed = JSON.parse(execFileSync(process.execPath, [child], { input, encoding: "utf8" }));
  for (const { target, saveTicks, hashes, world } of runs) {
    for (const tick of saveTicks) {
      const unbroken = { differences: [], hashes: hashes.slice(tick), mods: world.mods() };
      expect(resumed.shift(), `${target} from tick ${tick}`).toEqual(unbroken);
    }
  }
  const [shop] = runs;
  expect(shop.world.mods().at(-1).faults).toMatchObject([{ tick: 45 }]);
});

test("no field of the kernel's is left out of a save", () => {
  const unsaved = runs.flatMap(({ world }) => {
    const restored = reopen(world, world.modSet).world;
    return differingFields(world.state, restored.state, NOT_STATE);
  });
  expect([...new Set(unsaved)].sort()).toEqual([]);
});

test("a world that is opened exactly saves the same portable bytes again", () => {
  const portable = (world: World) =>
    [...saveWorld(world)]
      .filter(([name]) => !name.startsWith("exact/"))
      .map(([name, bytes]) => [name, Buffer.from(bytes).toString("latin1")]);
  for (const { world } of runs)
    expect(portable(reopen(world, world.modSet).world)).toEqual(portable(world));
});
