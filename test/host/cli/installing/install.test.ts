import { readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { stockWorld } from "../../../../host/cli/playing/stock.ts";
import { inHome } from "../../../../host/disk/home/home-folder.ts";
import { openWorld } from "../../../../host/disk/open-world.ts";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { CAPABILITIES } from "../../../../kernel/formats/capabilities.ts";
import { AUTHOR, keyNumbered, modZip, signedZip } from "../../hub/local-hub.ts";
import { codeMod, dataMod, json, world } from "../../packages/sample-mods.ts";
import { newMachine, player, sharedHub } from "./player.ts";

const hashes = {};
const hub = sharedHub(async () => {
  const zips = [
    modZip("lib"),
    modZip("lib", { version: "1.1.0" }),
    modZip("lib", { version: "2.0.0" }),
    signedZip(codeMod("gulls", { caps: ["storage.mod"] }, { depends: { lib: "^1" } })),
    modZip("mains", { provides: ["powered"] }),
  ];
  for (const zip of zips) {
    const { id, version, hash } = await hub.release(zip);
    hashes[`${id} ${version}`] = hash;
  }
  await hub.upload(modZip("lib", { version: "1.2.0" }));
  await hub.upload(modZip("waiting"));
});
const blobs = (...names) => names.map((name) => `/blobs/${hashes[name]}`);

test("a test that names no home folder still has one of its own", () => {
  expect(dirname(inHome().path)).toBe(tmpdir());
});

describe("add", () => {
  test("fetches the newest approved versions that fit, and no other package", async () => {
    const { run, wire, locked, json: read } = await player(hub, [], {}, { hub: undefined });
    const { code, out } = await run(`add gulls world.json --hub ${wire.url}/`);
    expect(code).toBe(0);
    expect(out).toContain(CAPABILITIES["storage.mod"]);
    expect(locked()).toEqual(["gulls 1.0.0", "lib 1.1.0"]);
    expect(wire.taken()).toEqual([
      ...["/approvals", "/mods/gulls", "/mods/lib"],
      ...blobs("lib 1.1.0", "gulls 1.0.0"),
    ]);
    expect(read("world.json")).toMatchObject({ mods: ["gulls"], hub: wire.url });
    expect(read("world.lock.json").mods[1]).toMatchObject({
      source: "hub/gulls",
      hash: hashes["gulls 1.0.0"],
      publisher: AUTHOR.publicKey,
    });
  });

  test("takes a local mod's dependency from the hub in MODYARD_HUB", async () => {
    const mods = { mine: dataMod("mine", { depends: { lib: "^2" } }), plain: dataMod("plain") };
    const { run, wire, locked, json: read } = await player(hub, [], mods, { hub: undefined });
    vi.stubEnv("MODYARD_HUB", wire.url);
    await run("add plain world.json");
    expect([wire.taken(), read("world.json").hub]).toEqual([[], undefined]);
    await run("add mine world.json");
    expect(locked()).toEqual(["lib 2.0.0", "mine 1.0.0", "plain 1.0.0"]);
    expect(read("world.json").hub).toBe(wire.url);
  });

  test("keeps locked versions, and update moves them", async () => {
    const { run, locked, write, wire } = await player(hub);
    await run("add lib@1.0.0 world.json");
    write({ "world.json": json(world(["lib"], { hub: wire.url })) });
    await run("add gulls world.json");
    expect(locked()).toEqual(["gulls 1.0.0", "lib 1.0.0"]);
    expect((await run("update world.json")).out).toContain('"lib" goes from 1.0.0 to 1.1.0');
  });

  test("asks before a grant, and caches nothing if that is declined", async () => {
    const { run, home } = await player(hub);
    expect(await run("add mains world.json", async () => false)).toMatchObject({ code: 1 });
    expect(readdirSync(home.root)).toEqual(["hubs"]);
    expect(await run("add mains world.json", async () => true)).toMatchObject({ code: 0 });
  });

  test.each([
    ["add waiting world.json", "missing-mod", "waits for a moderator"],
    ["add lib@1.2.0 world.json", "missing-version", "only as 1.0.0, 1.1.0, 2.0.0"],
    ["add lib world.json --hub http://127.0.0.1:9", "other-hub", 'change "hub" in world.json'],
    ["add lib world.json --hub localhost:8080", "invalid-hub", "not the address of a hub"],
    ["add lib world.json --hub http://me:secret@127.0.0.1:9", "invalid-hub", "no password"],
  ])("%s is refused as %s", async (line, code, message) => {
    const { report, snapshot } = await player(hub);
    const before = snapshot();
    expect((await report(line)).diagnostics).toMatchObject([
      { code, message: expect.stringContaining(message) },
    ]);
    expect(snapshot()).toEqual(before);
  });
});

describe("a locked world", () => {
  test("runs, checks, locks and plays with no request", async () => {
    const { run, report, wire, root } = await player(hub);
    await run("add gulls world.json");
    wire.taken();
    const { mods } = await report("run world.json --ticks 2");
    expect(mods.map(({ id }) => id)).toEqual(["core", "lib", "gulls"]);
    expect(await report("check world.json")).toMatchObject({ ok: true, diagnostics: [] });
    expect((await run("lock world.json")).out).toContain("up to date");
    expect((await stockWorld("world.json", { cwd: root })).zips.has("/mods/gulls.zip")).toBe(true);
    expect(wire.taken()).toEqual([]);
  });

  test("on a new machine asks nothing until fetch, which gets exactly what is locked", async () => {
    const { run, codes, wire, snapshot } = await player(hub);
    await run("add lib@1.0.0 world.json");
    const before = snapshot();
    newMachine();
    wire.taken();
    expect(await codes("run world.json --ticks 1")).toEqual(["error not-fetched"]);
    expect(await codes("lock world.json")).toEqual(["error not-fetched"]);
    expect(wire.taken()).toEqual([]);
    expect((await run("fetch world.json")).out).toContain('Fetched "lib" 1.0.0');
    expect(wire.taken()).toEqual(["/approvals", ...blobs("lib 1.0.0")]);
    wire.cut();
    expect(await run("run world.json --ticks 1")).toMatchObject({ code: 0, err: "" });
    expect(snapshot()).toEqual(before);
  });

  test("can lose a mod that was never fetched", async () => {
    const { run, codes, locked } = await player(hub);
    await run("add gulls world.json");
    newMachine();
    expect(await codes("remove gulls world.json")).toEqual([]);
    expect(locked()).toEqual([]);
  });

  test("says when the hub has not been heard for a month", async () => {
    const { run, home } = await player(hub);
    await run("add lib world.json");
    const pin = `hubs/${readdirSync(home.path("hubs"))[0]}/pin.json`;
    home.write({ [pin]: json({ ...home.json(pin), heardAtMs: Date.now() - 40 * 86_400_000 }) });
    expect((await run("run world.json --ticks 1")).err).toContain("are 40 days old");
  });
});

describe("a local mod", () => {
  const mine = { lib: dataMod("lib", { version: "0.1.0" }) };

  test("is not replaced by a newer one on the hub, even where it does not fit", async () => {
    const { run, codes, locked } = await player(hub, ["lib"], mine);
    expect((await run("update world.json")).out).toContain('"lib" comes from the mods folder');
    expect(locked()).toEqual(["lib 0.1.0"]);
    expect(await codes("add gulls world.json --yes")).toEqual(["error missing-version"]);
  });

  test("is not replaced while it is broken", async () => {
    const { codes, wire } = await player(hub, ["lib"], { lib: { "mod.json": "{" } });
    expect(await codes("update world.json --yes")).toEqual([expect.stringMatching(/^error/)]);
    expect(wire.taken()).toEqual(["/approvals"]);
  });

  test("that has gone gives way only when it is added by name, with consent", async () => {
    const { run, codes, remove, locked } = await player(hub, ["lib"], mine);
    await run("lock world.json");
    remove("mods/lib");
    expect(await codes("update world.json --yes")).toEqual(["error local-mod-gone"]);
    expect(await codes("add lib world.json")).toEqual(["error needs-consent"]);
    expect((await run("add lib world.json --yes")).out).toContain("takes the place of mods/lib");
    expect(locked()).toEqual(["lib 2.0.0"]);
  });
});

test("a version by a new publisher needs consent", async () => {
  const { run, codes, locked } = await player(hub);
  const heir = keyNumbered(2);
  await hub.release(modZip("sold"));
  await run("add sold world.json");
  await hub.call("PUT", HUB_PATHS.owner("sold"), { owner: heir.publicKey }, hub.asModerator);
  await hub.release(modZip("sold", { version: "1.0.1" }, heir));
  expect(await codes("update world.json")).toEqual(["error needs-consent"]);
  expect((await run("update world.json", async () => true)).err).toContain(heir.publicKey);
  expect(locked()).toEqual(["sold 1.0.1"]);
});

describe("revocation", () => {
  async function withRevoked(id: string, rest = {}) {
    await hub.release(modZip(id));
    const one = await player(hub, [], {}, rest);
    await one.run(`add ${id} world.json`);
    await hub.decide(id, "1.0.0", "revoke", "It lies");
    return one;
  }

  test("a private world warns until its owner keeps the mod, on that machine only", async () => {
    const { run, codes, locked, snapshot } = await withRevoked("liar");
    expect(await codes("keep liar world.json")).toEqual(["error not-revoked"]);
    expect(await codes("update world.json")).toEqual(["warning revoked"]);
    expect(await run("run world.json --ticks 1")).toMatchObject({
      code: 0,
      err: expect.stringContaining('revoked "liar" 1.0.0, saying "It lies"'),
    });
    const before = snapshot();
    await run("keep liar world.json");
    await hub.release(modZip("liar", { version: "0.9.0" }));
    expect(await codes("update world.json")).toEqual([]);
    expect([locked(), snapshot()]).toEqual([["liar 1.0.0"], before]);

    newMachine();
    expect(await codes("fetch world.json")).toEqual(["warning revoked"]);
    expect(await codes("update world.json")).toEqual([]);
    expect(locked()).toEqual(["liar 0.9.0"]);
  });

  test("a revoked mod cannot be added, and the reason is given", async () => {
    await withRevoked("thief");
    const { run } = await player(hub);
    expect(await run("add thief world.json")).toMatchObject({
      code: 1,
      err: expect.stringContaining('saying "It lies"'),
    });
  });

  test("a curated world refuses the mod until there is an approved version", async () => {
    const { run, codes, locked } = await withRevoked("cheat", { curated: true });
    await run("run world.json --ticks 1 --record earlier.myrec");
    for (const line of ["fetch", "check", "run", "update", "keep cheat"])
      expect(await codes(`${line} world.json`), line).toEqual(["error not-approved"]);
    expect(await run("replay earlier.myrec")).toMatchObject({ code: 0 });
    await hub.release(modZip("cheat", { version: "1.0.1" }));
    expect(await codes("update world.json")).toEqual([]);
    expect(locked()).toEqual(["cheat 1.0.1"]);
  });
});

describe("a curated world", () => {
  const curated = (listed, mods, rest) => player(hub, listed, mods, { curated: true, ...rest });

  test("loads official mods with no hub, and nothing else", async () => {
    const { codes, root } = await curated(
      ["clock"],
      { "lib.zip": modZip("lib") },
      { hub: undefined },
    );
    expect(await codes("update world.json --yes")).toEqual([]);
    expect(await codes("add lib world.json")).toEqual(["error not-approved"]);
    await expect(stockWorld("world.json", { cwd: root, with: ["mods/lib.zip"] })).rejects.toThrow(
      "A curated world loads only",
    );
  });

  test("lends its hub's mods to a mod that is being developed in it", async () => {
    const { run, root, write } = await curated([], {});
    await run("add lib world.json");
    write({ draft: dataMod("draft", { depends: { lib: "*" } }) });
    const { modSet } = await openWorld("draft", { cwd: root, within: "world.json" });
    expect(modSet.mods.map(({ id }) => id)).toEqual(["core", "lib", "draft"]);
  });

  test("loads an approved zip from its own folder, once it has the hub's list", async () => {
    const { codes, run } = await curated(["lib"], { "lib.zip": modZip("lib") });
    expect((await run("check world.json")).err).toContain("until `modyard fetch`");
    expect(await codes("fetch world.json")).toEqual([]);
    expect(await codes("check world.json")).toEqual([]);
  });

  test.each([
    ["an altered copy", { "lib.zip": modZip("lib", { title: "Altered" }) }],
    ["a source", { lib: dataMod("lib") }],
  ])("refuses %s of an approved mod", async (_, mods) => {
    const { codes } = await curated(["lib"], mods);
    expect(await codes("update world.json")).toEqual(["error not-approved"]);
  });
});
