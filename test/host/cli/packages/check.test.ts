import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { officialSources } from "../../../../host/disk/installed-bundle.ts";
import { openWorld } from "../../../../host/disk/open-world.ts";
import { VERSION } from "../../../../host/disk/version.ts";
import { ruleSaying } from "../../../fixtures/many-rules.ts";
import {
  bundle,
  codeMod,
  dataMod,
  json,
  manifest,
  places,
  SMALLEST_MODULE,
  world,
} from "../../packages/sample-mods.ts";
import { makeZip } from "../../packages/zip/make-zip.ts";
import { project, worldProject } from "./command-line.ts";

const problemsOf = async (folder, path) =>
  places((await folder.report(`check ${path}`)).diagnostics);

test("the smallest world and mod load as a world, a folder and a zip", async () => {
  const folder = project({
    "world.json":
      '{"format":1,"kind":"world","base":"core:world/flat","mods":["tiny"],"components":{"rules":{"preset":"rules12"}}}',
    "mods/tiny": {
      "mod.json": `{"format":1,"kind":"mod","id":"tiny","version":"1.0.0","title":"Tiny","authors":["a"],"license":"MIT","engine":"*",
        "role":"always","wasm":{"module":"tiny.wasm","caps":[],"fuelPerTick":100000,"memMB":1}}`,
      "main.json":
        '{"format":1,"kind":"system","id":"tiny:system/main","phase":"systems","mode":"deterministic"}',
      "tiny.wasm": SMALLEST_MODULE,
    },
  });
  await folder.run("pack mods/tiny --out tiny.zip");
  for (const path of ["world.json", ".", "mods/tiny", "mods/tiny/mod.json", "tiny.zip"]) {
    const mods = [
      { id: "core", official: true },
      { id: "tiny", official: false },
    ];
    expect(await folder.report(`check ${path}`)).toMatchObject({ ok: true, diagnostics: [], mods });
  }
});

test("a world's check shows its rating, permissions, conflicts, origins and writers", async () => {
  const at = { world: [0, 0, 0], rot: [0, 0, 0, 1] };
  const iid = "aa:overlay/yard#car";
  const overlay = (id, entry) =>
    json({
      format: 1,
      kind: "overlay",
      id: `${id}:overlay/yard`,
      layer: "overlay",
      entries: [entry],
    });
  const mover = (id) => ({
    "mod.json": json(manifest(id, { depends: { aa: "*" }, touches: [iid] })),
    "yard.json": overlay(id, { op: "modify", target: iid, set: { at } }),
  });
  const origin = { from: "vendor", vendor: "acme", licence: "CC0-1.0", redistributable: true };
  const system = {
    id: "aa:system/main",
    phase: "systems",
    mode: "deterministic",
    writes: ["transform"],
  };
  const aa = {
    ...codeMod("aa", { caps: ["entity.write:own"] }, { descriptors: { fear: 3 } }),
    "main.json": json({ format: 1, kind: "system", ...system }),
    "car.json": json({ format: 1, kind: "class", id: "aa:prop/car", origin }),
    "yard.json": overlay("aa", { op: "place", iid, class: "aa:prop/car", at }),
  };
  const { code, out } = await worldProject(["bb", "cc"], {
    aa,
    bb: mover("bb"),
    cc: mover("cc"),
  }).run("check world.json");
  expect(code).toBe(0);
  expect(out).toContain(
    "Rating: violence 2 (moderate), fear 3 (strong), language 1 (mild). The rules are rules12.",
  );
  expect(out).toContain('  aa 1.0.0 (unsigned): "aa"\n    - Change the things it made.\n');
  expect(out).toContain(`${iid} is changed by bb and cc; cc wins.`);
  expect(out).toContain("  acme\n    aa:prop/car (CC0-1.0)");
  expect(out).toContain("component transform: aa:system/main");
});

test("a fault in the manifest does not hide those in the documents", async () => {
  const folder = project({
    aa: {
      "mod.json": json(manifest("aa", { role: "never" })),
      "x.json": "{",
      "y.json": json({ format: 1, kind: "class", id: 1 }),
    },
  });
  const { code, out } = await folder.run("check aa --json");
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject({
    ok: false,
    diagnostics: [
      { severity: "error", file: "mod.json", line: 12, pointer: "/role" },
      { file: "x.json", line: 1 },
      { file: "y.json", line: 4, pointer: "/id" },
    ],
  });
});

test("a file with a byte-order mark reads like the clean file", async () => {
  const marked = Object.fromEntries(
    Object.entries(dataMod("aa")).map(([path, text]) => [path, `\ufeff${text}`]),
  );
  const folder = project({ "world.json": `\ufeff${json(world(["aa"]))}`, "mods/aa": marked });
  const clean = await worldProject(["aa"], { aa: dataMod("aa") }).report("lock world.json");
  expect(clean.ok).toBe(true);
  expect(await folder.report("lock world.json")).toEqual(clean);
});

test("a lone mod finds dependencies inside and beside it, whatever else lies there", async () => {
  const folder = project({
    aa: {
      ...dataMod("aa", { depends: { inner: "*", boss: "*" } }),
      "mods/inner": dataMod("inner"),
    },
    "aa-next": dataMod("aa", { version: "2.0.0" }),
    boss: codeMod("boss", { caps: ["player.manage"] }),
    broken: { "mod.json": "{" },
    impostor: dataMod("core", { version: "9.0.0" }),
    "photos.zip": "junk",
    extra: dataMod("extra"),
  });
  const options = {
    cwd: folder.root,
    extraMods: ["extra"],
    world: { limits: { boss: { spawnMax: 1 } } },
  };
  const { modSet, warnings, notes } = await openWorld("aa", options);
  expect(modSet.mods.map(({ id, version }) => `${id} ${version}`)).toEqual([
    `core ${VERSION}`,
    "boss 1.0.0",
    "extra 1.0.0",
    "inner 1.0.0",
    "aa 1.0.0",
  ]);
  expect(modSet.mods[1].limits.spawnMax).toBe(1);
  expect(warnings).toEqual([]);
  expect(notes).toEqual([expect.stringContaining('Granted "boss" player.manage')]);
});

test("a mod whose dialogue nothing would say is told what to depend on", async () => {
  const entries = ruleSaying("aa", 1, []).map((one) => ({ format: 1, ...one }));
  const pack = json({ format: 1, kind: "dialogue-pack", id: "aa:dialogue/all", entries });
  const warningsOf = async (rest) => {
    const folder = project({ aa: { ...dataMod("aa", rest), "dialogue.json": pack } });
    return (await openWorld("aa", { cwd: folder.root })).warnings.map(({ message }) => message);
  };
  expect(await warningsOf({})).toEqual([expect.stringContaining('Add "dialogue": "*"')]);
  expect(await warningsOf({ depends: { dialogue: "*" } })).toEqual([]);
});

test("a bundled world opens by name, and an unknown name lists them", async () => {
  const folder = project({ flat: { "notes.txt": "" } });
  expect(await folder.report("check flat")).toMatchObject({ ok: true, mods: [{ id: "core" }] });
  expect((await folder.run("check moon")).err).toMatch(
    /no file, folder or bundled world "moon".*"flat"/,
  );
});

test("the bundle holds each official source, which alone may use its name unsigned", async () => {
  const folder = project({ core: dataMod("core") });
  expect(await problemsOf(folder, "core")).toEqual(["error reserved-name mod.json#/id"]);
  expect(officialSources()).toHaveLength(bundle.offers.size);
  const core = officialSources().find((path) => path.endsWith("core"));
  expect((await openWorld(core, { cwd: folder.root })).subject.manifest.value.id).toBe("core");
});

test("a link inside a mod is refused, unless it is among files that are never packed", async () => {
  const folder = project({
    aa: dataMod("aa"),
    "outside/secret.txt": "",
    mods: { "readme.txt": "" },
    "world.json": json(world(["aa"])),
  });
  symlinkSync(folder.path("outside"), folder.path("aa/node_modules"));
  symlinkSync(folder.path("aa"), folder.path("mods/aa"));
  expect(await problemsOf(folder, "world.json")).toEqual([]);
  symlinkSync(folder.path("outside"), folder.path("aa/class/more"));
  expect(await problemsOf(folder, "world.json")).toEqual(["error link mods/aa/class/more#"]);
});

test("a folder or zip past the size limit is refused by its size alone", async () => {
  const folder = project({ aa: { ...dataMod("aa"), "huge.bin": "" }, "huge.zip": "" });
  truncateSync(folder.path("aa/huge.bin"), 2 ** 28 + 1);
  truncateSync(folder.path("huge.zip"), 2 ** 27 + 1);
  expect(await problemsOf(folder, "aa")).toEqual(["error too-large .#"]);
  expect(await problemsOf(folder, "huge.zip")).toEqual(["error too-large huge.zip#"]);
});

test("a zip that cannot be opened is one error", async () => {
  const folder = project({
    "aa.zip": makeZip([
      { name: "mod.json", flags: 1 },
      { name: "x.json", flags: 1 },
    ]),
  });
  expect(await problemsOf(folder, "aa.zip")).toEqual(["error encrypted-zip aa.zip#"]);
});

test("a truncated zip that a world needs is the one error", async () => {
  const folder = worldProject(["aa"], {});
  folder.write({ aa: dataMod("aa") });
  await folder.run("pack aa");
  folder.write({ "mods/aa-1.0.0.zip": readFileSync(folder.path("aa-1.0.0.zip")).subarray(0, 200) });
  expect(await problemsOf(folder, "world.json")).toEqual(["error damaged-zip mods/aa-1.0.0.zip#"]);
});

test.each([
  ["check world.json/x", "cannot read this: not a directory"],
  ["check aa/class", "there is no manifest"],
  ["check aa/class/car.json", 'a "world" is needed here'],
  ["pack aa --out world.json/x.zip", "not a directory"],
  ["pack world.json", "only a mod can be packed"],
  ["verify gone.zip", "no such file or directory"],
  ["verify aa", "Run `modyard pack` on it first"],
])("%s is a clear message", async (line, words) => {
  const folder = project({ aa: dataMod("aa"), "world.json": json(world([])) });
  expect(await folder.run(line)).toMatchObject({ code: 1, err: expect.stringContaining(words) });
});

test("an archive under another name, and a mod one folder too deep, are told apart from bad JSON", async () => {
  const folder = worldProject(["aa"], {});
  folder.write({ "mods/aa-1.0/aa": dataMod("aa"), "aa.tgz": gzipSync("{}") });
  await folder.run("pack mods/aa-1.0/aa --out aa.zip");
  folder.write({ "aa.zip.1": readFileSync(folder.path("aa.zip")) });
  for (const [path, words] of [
    ["aa.zip.1", "but a zip"],
    ["aa.tgz", "but a gzip archive"],
    ["mods/aa-1.0", 'there is one in "aa"'],
    ["world.json", 'there is one in "aa"'],
  ]) {
    const outcome = await folder.run(`check ${path}`);
    expect(outcome).toMatchObject({ code: 1, err: expect.stringContaining(words) });
  }
});

test("a mod's text cannot drive the terminal", async () => {
  const folder = project({
    aa: dataMod("aa", { title: "\u001b[2J\ncore 1.0.0 (official)\u202e" }),
  });
  const { out } = await folder.run("check aa");
  expect(out.split("\n")[0]).toBe(
    'aa 1.0.0 (unsigned): "\\u001b[2J\\ncore 1.0.0 (official)\\u202e"',
  );
});
