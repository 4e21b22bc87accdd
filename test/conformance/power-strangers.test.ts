// The power mod beside the farm of its own tests: with hostile neighbours, a fault, and saves.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../host/disk/installed-bundle.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { personal, reopen, stepped } from "../fixtures/saved-harbour.ts";
import { emptyFolder, removeSourceMods } from "../fixtures/source-mod.ts";

afterAll(removeSourceMods);
await loadPhysics();

const FARM = "farm:overlay/grid#";
const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);

/** Its things are numbered, and the first is a source. The others take its `kinds` of wire in turn. */
function stranger(id: string, { things = 1, kinds = 1, links = [] as number[][], districts = 0 }) {
  const iid = (slug: number | string) => `${id}:overlay/main#${slug}`;
  const place = (slug: number | string, classId: string, x = 0) => ({
    op: "place",
    iid: iid(slug),
    class: classId,
    at: { world: [x, 0, 5000] },
  });
  const classOf = (name: string, power: object) => ({
    kind: "class",
    id: `${id}:prop/${name}`,
    systems: { power },
  });
  const entries = [
    ...upTo(things).map((n) => place(n, `${id}:prop/${n === 0 ? "dynamo" : `wire${n % kinds}`}`)),
    ...links.map(([a, b], n) => ({ op: "link", iid: iid(`l${n}`), a: iid(a), b: iid(b) })),
    ...upTo(districts).map((n) => place(`d${n}`, "core:power/district", 256 * n)),
  ];
  const about = { version: "1.0.0", title: id, authors: ["a"], license: "MIT" };
  const documents = [
    { kind: "mod", id, ...about, engine: "*", role: "always" },
    { kind: "overlay", id: `${id}:overlay/main`, layer: "overlay", entries },
    classOf("dynamo", { role: "source", supplyW: 1e15 }),
    ...upTo(kinds).map((n) => classOf(`wire${n}`, { role: "conductor" })),
  ];
  const folder = join(emptyFolder(), id);
  mkdirSync(folder);
  for (const [n, document] of documents.entries()) {
    const text = JSON.stringify({ format: 1, ...document });
    writeFileSync(join(folder, n === 0 ? "mod.json" : `${n}.json`), text);
  }
  return folder;
}

async function farmWith(...others: string[]) {
  const extraMods = [join(INSTALL_ROOT, "mods/power/test/farm"), ...others];
  const opened = await openWorld(join(BUNDLE_FOLDER, "power.zip"), {
    cwd: INSTALL_ROOT,
    extraMods,
  });
  return opened.modSet;
}

test("strangers' huge, cyclic and tangled grids limit only themselves", async () => {
  const ring = (count: number) => upTo(count).map((n) => [n, (n + 1) % count]);
  const tangle = upTo(8000).map((n) => [n % 40, 40 + ((n * 7) % 41)]);
  const modSet = await farmWith(
    stranger("aa", { things: 5000, links: [...ring(5000), ...ring(5000).toReversed()] }),
    stranger("bb", { things: 81, links: tangle }),
    stranger("cc", { things: 300, kinds: 200, links: ring(300), districts: 200 }),
  );
  const world = new RunningScenario(modSet, "power", {});
  const isOn = (iid: string) => world.get(world.instance(iid) as number, "powered").on;
  world.step(50);
  const sources = ["aa", "bb", "cc"].map((id) => `${id}:overlay/main#0`);
  for (const iid of [...sources, `${FARM}generator`]) {
    world.fire(world.instance(iid) as number, "SetPowered", false);
  }
  world.step(16);

  expect([`${FARM}lamp`, `${FARM}depot-lamp`].map(isOn)).toEqual([false, true]);
  // The news waits its turn behind 200 classes, but not behind 4,000 wires.
  world.step(14);
  const told = world.events("OnPowerLost").map(({ values }) => values.entity);
  expect(told).toContain(world.instance(`${FARM}lamp`));
  const paidFor = Math.floor(5_000_000 / 1200);
  expect([paidFor - 1, paidFor].map((n) => isOn(`aa:overlay/main#${n}`))).toEqual([false, true]);
  expect(["bb:overlay/main#41", "cc:overlay/main#150"].map(isOn)).toEqual([false, false]);
  expect(world.log.find(({ mod }) => mod === "bb")?.text).toContain("only its first 256 links");
  expect(world.mod()).toMatchObject({ status: "running", faults: [] });
});

/** The kiln is on, the village is dark and the switch has been tripped for a second. */
function eventfulFarm(modSet) {
  const world = World.start(modSet, { clock: false });
  const the = (slug: string) => world.state.instances.withId(FARM + slug)?.entity as number;
  world.editor.set(the("kiln"), "powered", { switchedOn: true });
  world.editor.set(the("turbine"), "powered", { switchedOn: false });
  world.editor.raise("OnLightningStrike", { position: [0, 0, 0] }, "core");
  return { world: stepped(world, 75), the };
}

function levelsIn(world: World): number[] {
  return ["kiln", "lamp", "alarm", "depot-lamp"].map((slug) => {
    const entity = world.state.instances.withId(FARM + slug)?.entity as number;
    return world.editor.get(entity, "powered").level as number;
  });
}

/** The breaker closes after ten seconds, and only what it feeds hears of that. */
function expectToCarryOn(world: World) {
  const raised: string[] = [];
  const run = (ticks: number) => {
    for (let tick = 0; tick < ticks; tick++) {
      world.step();
      raised.push(...world.state.raised.map(({ type }) => type.name));
    }
    return levelsIn(world);
  };
  expect(run(8 * 60)).toEqual([1000 / 1600, 0, 0, 1]);
  expect(raised).toEqual([]);
  expect(run(90)).toEqual([0.5, 0.5, 0, 1]);
  expect(raised).toEqual(upTo(4).map(() => "OnPowerRestored"));
}

const plain = await farmWith();
const withAnother = await farmWith(stranger("aa", {}));

test("a save carries on exactly, and under other mods it keeps its switches and trips", () => {
  const { world } = eventfulFarm(plain);
  const [same, other] = [plain, withAnother].map((modSet) => reopen(world, modSet).world);
  for (const each of [world, same, other]) expectToCarryOn(each);
  expect(same.hash()).toBe(world.hash());
});

test("a fault loses nothing, and is blamed on the stranger whose door cannot be moved", () => {
  const { world } = eventfulFarm(withAnother);
  const dynamo = world.state.instances.withId("aa:overlay/main#0")?.entity as number;
  world.editor.set(dynamo, "door", { isHeld: true });
  expectToCarryOn(world);
  const report = world.mods().find(({ id }) => id === "power");
  expect(report).toMatchObject({ status: "running", faults: [{ kind: "denied", blamed: "aa" }] });
});

test("a link that is made or removed in play takes effect", () => {
  const { world } = eventfulFarm(plain);
  const cable = { iid: `${FARM}cable`, a: `${FARM}dynamo`, b: `${FARM}lamp` };
  world.queueInput(personal({ op: "link", ...cable }, "farm"));
  expect(levelsIn(stepped(world, 8))[1]).toBe(1);
  world.queueInput(personal({ op: "remove", target: cable.iid }, "farm"));
  expect(levelsIn(stepped(world, 8))[1]).toBe(0);
});
