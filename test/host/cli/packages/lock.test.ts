import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorld } from "../../../../host/disk/open-world.ts";
import { PRICE_TABLE_VERSION } from "../../../../host/sandbox/index.ts";
import { codeMod, dataMod, json, load, world } from "../../packages/sample-mods.ts";
import { project, worldProject } from "./command-line.ts";

const sha256 = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;
const open = ({ root }) => openWorld("world.json", { cwd: root });
const MANAGER = codeMod("boss", { caps: ["player.manage"] });

test("a lock pins the mods, the id table, the rules and the prices, and is the same anywhere", async () => {
  const mods = {
    zz: codeMod("zz", { caps: ["entity.read"] }),
    aa: dataMod("aa", { depends: { zz: "*" } }),
  };
  const [here, there] = [worldProject(["aa"], mods), worldProject(["aa"], mods)];
  await here.run("lock world.json");
  await there.run(`lock ${there.path("world.json")}`);
  expect(here.text("world.lock.json")).toBe(there.text("world.lock.json"));

  const coreIds = [...load(world([]), {}).modSet.catalogue.ids].sort();
  const rules =
    '{"blood":"off","gore":false,"language":"mild","pedHarm":"down","pvp":"off","violence":"stylised","weapons":[]}';
  expect(here.json("world.lock.json")).toMatchObject({
    world: { base: "core:world/flat", rules: sha256(rules) },
    priceTable: PRICE_TABLE_VERSION,
    order: ["core", "zz", "aa"],
    ids: sha256(JSON.stringify([...coreIds, "zz:system/main", "aa:prop/car"])),
    mods: [
      { id: "aa", source: "mods/aa", hash: (await here.report("pack mods/aa")).hash },
      { id: "core", source: "bundle/core" },
      { id: "zz", capabilities: ["entity.read"], limits: { fuelPerTick: 100_000, memMB: 1 } },
    ],
  });
});

test("a version that appears after locking is not used until update", async () => {
  const folder = worldProject(["aa"], {
    aa: dataMod("aa", { depends: { lib: "^1" } }),
    lib: dataMod("lib"),
  });
  await folder.run("lock world.json");
  folder.write({ "mods/lib-new": dataMod("lib", { version: "1.1.0" }), "mods/bb": dataMod("bb") });
  expect((await open(folder)).modSet.mods[1].version).toBe("1.0.0");
  expect((await folder.run("lock world.json")).out).toBe("world.lock.json is up to date.\n");
  await folder.run("add bb world.json");
  expect(folder.locked()).toEqual(["aa 1.0.0", "bb 1.0.0", "lib 1.0.0"]);
  expect((await folder.run("update world.json")).out).toContain('"lib" goes from 1.0.0 to 1.1.0');
  expect(folder.locked()).toEqual(["aa 1.0.0", "bb 1.0.0", "lib 1.1.0"]);
});

test("opening or checking a world writes no lock", async () => {
  const folder = worldProject(["aa"], { aa: dataMod("aa") });
  await open(folder);
  await folder.run("check world.json");
  expect(existsSync(folder.path("world.lock.json"))).toBe(false);
});

test.each(
  [
    [{ "mods/aa/new.txt": "" }, 'the files of "aa" 1.0.0 in mods/aa have changed'],
    [{ "mods/aa": codeMod("aa", { caps: ["entity.read"] }) }, 'and it would gain "entity.read"'],
    [{ "mods/aa": codeMod("aa", {}, { version: "2.0.0" }) }, '"aa" goes from 1.0.0 to 2.0.0'],
    [{ "world.json": json(world([])) }, '"aa" 1.0.0 is no longer loaded'],
    [{ "world.json": json(world(["aa", "bb"])), "mods/bb": dataMod("bb") }, '"bb" 1.0.0 is new'],
    [
      { "world.json": json(world(["aa"], { limits: { aa: { spawnMax: 999 } } })) },
      'the limits of "aa" have changed',
    ],
    [
      { "world.json": json(world(["aa"], { settings: { aa: { loud: true } } })) },
      'the settings of "aa" have changed',
    ],
    [
      { "world.json": json(world(["aa"], { components: { rules: { preset: "rules18" } } })) },
      "the rules have changed",
    ],
  ].map(([edit, words]) => [words, edit]),
)("a locked world is refused until it is locked again when: %s", async (words, edit) => {
  const folder = worldProject(["aa"], {
    aa: codeMod("aa", {}, { settings: { loud: { type: "bool", default: false } } }),
  });
  await folder.run("lock world.json");
  folder.write(edit);
  await expect(open(folder)).rejects.toThrow(words);
  expect((await folder.run("lock world.json")).code).toBe(0);
  expect((await open(folder)).warnings).toEqual([]);
});

test("a lock still holds after a Windows checkout, and after a source is replaced by its package", async () => {
  const folder = worldProject(["aa"], { aa: dataMod("aa") });
  await folder.run("lock world.json");
  for (const file of [
    "world.json",
    "world.lock.json",
    "mods/aa/mod.json",
    "mods/aa/class/car.json",
  ]) {
    folder.write({ [file]: folder.text(file).replaceAll("\n", "\r\n") });
  }
  expect(await folder.report("check world.json")).toMatchObject({ ok: true, diagnostics: [] });
  await folder.run("pack mods/aa --out mods/aa.zip");
  folder.remove("mods/aa");
  expect(await folder.report("check world.json")).toMatchObject({ ok: true, diagnostics: [] });
});

/** A world whose lock reads as if an earlier Modyard, with another `core`, had written it. */
async function lockedBeforeUpgrade() {
  const folder = worldProject(["aa"], { aa: codeMod("aa") });
  await folder.run("lock world.json");
  const lock = folder.json("world.lock.json");
  const core = Object.assign(lock.mods[1], { version: "0.0.1", hash: sha256("core") });
  lock.mods.push({ ...core, id: "retired", source: "bundle/retired" });
  lock.world.build = sha256("plane");
  folder.write({ "world.lock.json": json({ ...lock, engine: "0.0.1" }) });
  return folder;
}

test("a lock from before an upgrade loads with one warning, until it is locked again", async () => {
  const folder = await lockedBeforeUpgrade();
  const { code, err } = await folder.run("run world.json --ticks 1");
  expect([code, err]).toEqual([0, expect.stringContaining('"core" goes from 0.0.1 to')]);
  expect((await open(folder)).warnings).toMatchObject([{ code: "upgraded-lock" }]);
  await folder.run("lock world.json");
  expect((await open(folder)).warnings).toEqual([]);
});

test.each([
  ['the files of "aa"', { "mods/aa/new.txt": "" }],
  ['"bb" 1.0.0 is new', { "world.json": json(world(["aa", "bb"])), "mods/bb": dataMod("bb") }],
  [
    "the rules",
    { "world.json": json(world(["aa"], { components: { rules: { preset: "rules18" } } })) },
  ],
])("an upgrade excuses no change of the world's own: %s", async (words, edit) => {
  const folder = await lockedBeforeUpgrade();
  folder.write(edit);
  const { diagnostics } = await folder.report("check world.json");
  expect(diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
    { code: "stale-lock", message: expect.stringContaining(words) },
  ]);
});

test("without an upgrade, a bundled mod that the lock lacks is refused", async () => {
  const folder = worldProject([], {});
  await folder.run("lock world.json");
  folder.write({
    "world.json": json(world(["rotor"], { grants: { rotor: ["provides:rotor_vehicle"] } })),
  });
  await expect(open(folder)).rejects.toThrow(/"rotor" \S+ is new/);
});

test("an edited lock cannot give a mod more, and a damaged one says how to recover", async () => {
  const folder = worldProject(["aa"], { aa: codeMod("aa") });
  await folder.run("lock world.json");
  const lock = folder.json("world.lock.json");
  lock.mods[0].capabilities.push("player.manage");
  folder.write({ "world.lock.json": json(lock) });
  await expect(open(folder)).rejects.toThrow('the grants of "aa" have changed');
  folder.write({ "world.lock.json": "<<<<<<< HEAD" });
  await expect(open(folder)).rejects.toThrow("delete it and run `modyard lock`");
});

test("a world's own base files are pinned by their bytes, and must be inside its folder", async () => {
  const folder = worldProject([], {}, { build: "map/build.bin", registry: "map/registry.json" });
  folder.write({ map: { "build.bin": "terrain", "registry.json": "[]\r\n" } });
  const { lock } = await folder.report("lock world.json");
  expect(lock.world).toMatchObject({ build: sha256("terrain"), registry: sha256("[]\r\n") });
  folder.write({ "world.json": json(world([], { build: folder.path("map/build.bin") })) });
  expect((await folder.report("lock world.json")).diagnostics).toMatchObject([
    { pointer: "/build", severity: "error" },
  ]);
});

test("add brings dependencies, and remove restores the world byte for byte", async () => {
  const folder = worldProject(["aa"], {
    aa: dataMod("aa"),
    bb: dataMod("bb", { depends: { boss: "*" } }),
    boss: MANAGER,
  });
  const before = folder.text("world.json");
  expect((await folder.run("add bb@^1 world.json --yes")).code).toBe(0);
  expect(folder.json("world.json")).toMatchObject({
    mods: ["aa", "bb@^1"],
    grants: { boss: ["player.manage"] },
  });
  expect(folder.locked()).toEqual(["aa 1.0.0", "bb 1.0.0", "boss 1.0.0"]);
  expect((await folder.run("remove boss world.json")).err).toContain(
    'loads as a dependency of "bb"',
  );
  expect((await folder.run("remove bb world.json")).out).toContain('Removed the grants of "boss".');
  expect(folder.text("world.json")).toBe(before);
  expect(folder.locked()).toEqual(["aa 1.0.0"]);
});

test("a mod whose files are gone can be removed", async () => {
  const folder = worldProject(["aa", "gone"], { aa: dataMod("aa") });
  expect((await folder.run("remove gone world.json")).code).toBe(0);
  expect(folder.locked()).toEqual(["aa 1.0.0"]);
});

test("add shows ordinary permissions, and asks before a grant", async () => {
  const folder = worldProject([], { aa: codeMod("aa", { caps: ["entity.read"] }), boss: MANAGER });
  expect((await folder.run("add aa world.json")).out).toContain("See the things in the world.");
  const before = folder.snapshot();

  expect(await folder.run("add boss world.json")).toMatchObject({
    code: 1,
    err: expect.stringContaining("pass --yes"),
  });
  const declined = await folder.run("add boss world.json", async () => false);
  expect(declined).toMatchObject({ code: 1, err: expect.stringContaining("Put players in teams") });
  expect(folder.snapshot()).toEqual(before);

  expect((await folder.run("add boss world.json", async () => true)).code).toBe(0);
  expect(folder.json("world.json").grants).toEqual({ boss: ["player.manage"] });
});

test.each([
  [
    "a wider version",
    { "mods/new": codeMod("aa", { caps: ["entity.read"] }, { version: "2.0.0" }) },
  ],
  [
    "a new dependency with permissions",
    {
      "mods/new": codeMod("aa", {}, { version: "2.0.0", depends: { spy: "*" } }),
      "mods/spy": codeMod("spy", { caps: ["player.read"] }),
    },
  ],
])("update asks before %s", async (_, files) => {
  const folder = worldProject(["aa"], { aa: codeMod("aa") });
  await folder.run("lock world.json");
  folder.write(files);
  expect((await folder.report("update world.json")).diagnostics).toMatchObject([
    { code: "needs-consent" },
  ]);
  expect(folder.locked()).toEqual(["aa 1.0.0"]);
  await folder.run("update world.json --yes");
  expect(folder.locked()[0]).toBe("aa 2.0.0");
});

test("add asks when it widens a mod that is locked already, and lock never grants", async () => {
  const wider = codeMod("aa", { caps: ["entity.read"] }, { version: "2.0.0" });
  const folder = worldProject(["aa@^1"], { aa: codeMod("aa"), wider, boss: MANAGER });
  await folder.run("lock world.json");
  expect((await folder.report("add aa@^2 world.json")).diagnostics).toMatchObject([
    { code: "needs-consent" },
  ]);
  folder.write({ "world.json": json(world(["boss"])) });
  expect((await folder.report("lock world.json")).diagnostics).toMatchObject([
    { code: "not-granted" },
  ]);
});

test.each([
  "add nope",
  "add aa@^9",
  "add aa@soon",
  "add mods/aa",
  "add invalid",
  "add badcode",
  "remove nope",
])("%s fails, and leaves the world and its lock as they were", async (command) => {
  const invalid = { ...dataMod("invalid"), "x.json": json({ format: 1, kind: "class" }) };
  const badcode = { ...codeMod("badcode"), "code.wasm": "not a module" };
  const folder = worldProject(["aa"], { aa: dataMod("aa"), invalid, badcode });
  await folder.run("lock world.json");
  const before = folder.snapshot();
  expect((await folder.run(`${command} world.json`)).code).toBe(1);
  expect(folder.snapshot()).toEqual(before);
});

test("if the lock cannot be written, or the world is edited meanwhile, nothing is", async () => {
  const folder = worldProject([], { boss: MANAGER });
  const edited = json(world([], { description: "Mine" }));
  const editing = async () => {
    folder.write({ "world.json": edited });
    return true;
  };
  expect((await folder.run("add boss world.json", editing)).err).toContain(
    "edited while this command ran",
  );
  const blocking = async () => {
    mkdirSync(folder.path("world.lock.json"));
    return true;
  };
  expect((await folder.run("add boss world.json", blocking)).err).toContain("cannot write this");
  expect(folder.text("world.json")).toBe(edited);
  expect(folder.snapshot().map(([name]) => name)).toEqual([
    "mods",
    "world.json",
    "world.lock.json",
  ]);
});

test("only a world file of the user's own can be locked", async () => {
  const folder = worldProject([], { aa: dataMod("aa") });
  for (const name of ["flat", "mods/aa"]) {
    expect((await folder.report(`lock ${name}`)).diagnostics).toMatchObject([
      { code: "not-a-world-file" },
    ]);
  }
});

test("a first lock leaves official mods to check, which gives a mod's provided names one line", async () => {
  const folder = project({});
  await folder.run("new yard --world workshop");
  const first = await folder.run("lock yard");
  expect(first.out).not.toContain("may now");
  expect(first.out).toContain("`modyard check` lists what the official mods may do.");
  expect((await folder.run("check yard")).out).toContain(
    "- Decide how these behave, for every mod in the world: bystander, speaker.",
  );
});
