import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCli } from "../../../host/cli/program.ts";
import { INSTALL_ROOT } from "../../../host/disk/install-root.ts";
import { readSaveFile } from "../../../host/disk/save-on-disk.ts";
import { Forge } from "../../../host/forge/forge.ts";
import { secretIn } from "../../../host/net/invitation.ts";
import { Replicator } from "../../../host/net/replication/replicator.ts";
import { readSave } from "../../../host/runtime/saves/read-save.ts";
import { World } from "../../../host/runtime/world.ts";
import { type WatMod, watModFiles } from "../../fixtures/wat-world.ts";
import { json, world } from "../packages/sample-mods.ts";
import { followLink } from "../server/sockets.ts";
import { project, worldProject } from "./packages/command-line.ts";

const folderOf = (id: string, mod: WatMod = {}) => Object.fromEntries(watModFiles(id, mod));
const until = (condition, interval = 20) => vi.waitUntil(condition, { timeout: 100_000, interval });
const secretOf = (link) => secretIn(new URL(link).hash);
const savedPlayers = (path) => readSave(readSaveFile({ path, label: "" }), "").portable.players;

/** In this process. `type` waits for its answer to hold the text. */
async function serving({ root }, line) {
  const input = new PassThrough();
  const output = { out: "", err: "" };
  const keep = (stream) => (text) => {
    output[stream] += text;
  };
  const ended = runCli(`serve ${line} --port 0 --data data --json`.split(" "), {
    cwd: root,
    stdout: keep("out"),
    stderr: keep("err"),
    typedLines: () => createInterface({ input }),
  });
  const stop = () => {
    input.write("stop\n");
    return ended;
  };
  onTestFinished(() => stop().catch(() => {}));
  await until(() => output.out.includes("\n"));
  async function type(typed, answer) {
    const { length } = output.err;
    input.write(`${typed}\n`);
    // If it never does, the assertion shows what came instead.
    await until(() => output.err.includes(answer, length)).catch(() => {});
    expect(output.err.slice(length)).toContain(answer);
    return output.err.slice(length);
  }
  return { ...JSON.parse(output.out), output, type, stop, ended };
}

/** The built program, with its standard input closed. */
async function spawnServer({ root }, port = 0, ...more) {
  const main = join(INSTALL_ROOT, "dist", "host", "cli", "main.js");
  const args = `serve world.json --port ${port} --data data --autosave-seconds 1 --json`.split(" ");
  const child = spawn(process.execPath, [main, ...args, ...more], {
    cwd: root,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  return { ...JSON.parse(line), child, exited };
}

function keepStepping(guest) {
  const timer = setInterval(() => guest.step(), 1000 / 60);
  onTestFinished(() => clearInterval(timer));
  return guest;
}

test("a killed server leaves its recording, and restarts with the same links and players", async () => {
  const folder = worldProject([], { aa: folderOf("aa") });
  const first = await spawnServer(folder, 0, "--record", "night.rec");
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/join#invite=[0-9a-f]{32}$/);
  expect(statSync(folder.path("data/door.json")).mode & 0o077).toBe(0);
  await followLink(first.url, "Ann");
  const bob = keepStepping(await followLink(first.url, "Bob"));
  bob.input({ kind: "controls", move: [0.9, 0.4], yawRad: 0, pitchRad: 0 });
  await until(
    () => existsSync(first.autosave) && savedPlayers(first.autosave)[1]?.position[0] > 2,
    300,
  );

  const rival = await folder.run("serve world.json --port 0 --data data");
  expect(rival).toMatchObject({
    code: 1,
    err: expect.stringContaining("another server is using this folder"),
  });
  await until(() => existsSync(folder.path("night.rec")));
  first.child.kill("SIGKILL");
  await first.exited;
  expect((await folder.run("replay night.rec")).err).toContain("Verified");
  const [, saved] = savedPlayers(first.autosave);

  const second = await spawnServer(folder, first.port);
  expect([second.url, second.ownerUrl]).toEqual([first.url, first.ownerUrl]);
  expect(second.tick).toBeGreaterThanOrEqual(60);
  const back = await followLink(first.url, "Bob");
  expect(back.welcome.slot).toBe(1);

  folder.write({ "world.json": json(world(["aa"])) });
  second.child.kill("SIGUSR2");
  await back.closed;
  expect(back.closing.reason).toBe("mods-changed");
  const again = await followLink(first.url, "Bob");
  second.child.kill("SIGTERM");
  expect(await second.exited).toEqual([0, null]);
  await again.closed;
  expect(again.closing.reason).toBe("shutdown");
  const [, last] = savedPlayers(first.autosave);
  expect(last.identity).toBe(saved.identity);
  // They were walking, and take a step to stop.
  expect(Math.abs(last.position[0] - saved.position[0])).toBeLessThan(1);
  expect(readdirSync(folder.path("data")).filter((name) => name.startsWith("in-use"))).toEqual([]);
});

test("a damaged autosave is left alone until it is moved, or set aside with --fresh", async () => {
  const folder = project({});
  const server = await serving(folder, "flat");
  await server.type("save", "Saved tick");
  expect(await server.stop()).toBe(0);
  const damaged = readFileSync(server.autosave).subarray(0, 200);
  folder.write({ "data/autosave": damaged });

  const { code, err } = await folder.run("serve flat --port 0 --data data");
  expect(code).toBe(1);
  expect(err).toMatch(/damaged.* whole, in data\/autosave.previous. It has not been touched/);
  expect(readFileSync(server.autosave)).toEqual(damaged);

  folder.remove("data/autosave");
  const mended = await serving(folder, "flat");
  expect(mended.output.err).toContain("Carrying on from data/autosave.previous");
  await mended.stop();

  folder.write({ "data/autosave": damaged });
  const fresh = await serving(folder, "flat --fresh");
  const [, kept] = /kept as (\S+)\.\n/.exec(fresh.output.err);
  expect([fresh.tick, readFileSync(folder.path(kept))]).toEqual([0, damaged]);
});

test("a save that cannot be written is reported, play goes on, and the exit code says so", async () => {
  const server = await serving(project({}), "flat");
  mkdirSync(server.autosave);
  await server.type("save", "data/autosave:1:1 error: cannot write this");
  await server.type("list", "0 of 32");
  expect(await server.stop()).toBe(1);
});

test("what a guest builds is saved long before the autosave is due, and is theirs after a restart", async () => {
  const folder = project({});
  const first = await serving(folder, "flat --autosave-seconds 86400");
  const entries = [{ op: "place", iid: "#a", class: "core:logic/relay", at: { world: [0, 1, 0] } }];
  await (await followLink(first.url, "Ann")).ask("forge", { kind: "apply", entries });
  await until(() => existsSync(first.autosave));
  const { portable } = readSave(readSaveFile({ path: first.autosave, label: "" }), "");
  expect(portable.changes).toMatchObject([{ author: "builder_1", entry: { author: "Ann" } }]);
  await first.stop();

  const second = await serving(folder, "flat");
  const { value } = await (await followLink(second.url, "Ann")).ask("forge", { kind: "layer" });
  expect(value.entries).toEqual([portable.changes[0].entry]);
});

test.each([
  ["the world's own step", World.prototype, "step", "autosave.failed"],
  ["what follows the step", Replicator.prototype, "afterTick", "autosave"],
])(
  "after a failure in %s, the server saves what it can, and ends",
  async (_, part, method, name) => {
    const folder = project({});
    const server = await serving(folder, "flat");
    const ann = await followLink(server.url, "Ann");
    await until(() => ann.mirror.self);
    const failing = vi.spyOn(part, method).mockImplementation(() => {
      throw new Error("ours");
    });
    onTestFinished(() => failing.mockRestore());
    await expect(server.ended).rejects.toThrow("ours");
    await ann.closed;
    expect(ann.closing.message).toBe("The server has failed.");
    expect(readdirSync(folder.path("data")).sort()).toEqual([name, "door.json"]);
    expect(server.output.err).toContain(`in data/${name}.`);
    expect(savedPlayers(folder.path(`data/${name}`))).toMatchObject([{ name: "Ann" }]);
  },
);

test("an edit that is made in the moment before a stop is saved", async () => {
  const server = await serving(project({}), "flat");
  const { ask } = Forge.prototype;
  const asking = vi.spyOn(Forge.prototype, "ask").mockImplementation(function (...args) {
    server.stop();
    return ask.apply(this, args);
  });
  onTestFinished(() => asking.mockRestore());
  const entries = [{ op: "place", iid: "#a", class: "core:logic/relay", at: { world: [0, 1, 0] } }];
  const ann = await followLink(server.url, "Ann");
  expect(await ann.ask("forge", { kind: "apply", entries })).toMatchObject({ value: { ok: true } });
  await server.ended;
  const { portable } = readSave(readSaveFile({ path: server.autosave, label: "" }), "");
  expect(portable.changes).toMatchObject([{ author: "builder_1" }]);
});

test("the owner lists, kicks, renews and pardons, and it all outlasts a restart", async () => {
  const folder = project({});
  const first = await serving(folder, "flat");
  const names = ['2" has left.\u001b[2J\u202e', "Bob", "2"];
  for (const name of names) await followLink(first.url, name);
  expect(await first.type("list", '#3 "2"')).toContain('#1 "2\\" has left.[2J"');
  await first.type("kick 2", "Kicked Bob.");
  await first.type("kick nobody", "Nobody here is nobody.");
  await first.type("kick", "Usage: kick NAME|NUMBER");
  await first.type(first.ownerUrl, "There is no such command.");
  for (const link of [first.url, first.ownerUrl])
    expect(first.output.err).not.toContain(secretOf(link));
  const renewed = await first.type("renew", "Invite link");
  await first.stop();
  expect(first.output.out.trimEnd()).not.toContain("\n");

  const second = await serving(folder, "flat");
  expect(secretOf(second.url)).not.toBe(secretOf(first.url));
  expect(renewed).toContain(secretOf(second.url));
  await expect(followLink(second.url, "Bob")).rejects.toThrow("The owner has removed you");
  await second.type("pardon bob", '"Bob" may come back');
  expect((await followLink(second.url, "Bob")).isPlaying).toBe(true);
});

test("mods change while it runs, their words stay text, and each set's recording replays", async () => {
  const run = "(call $log.write (i32s 0x4a325b1b 0x3123200a))";
  const folder = worldProject(["bb"], {
    bb: folderOf("bb", { systems: { look: "" }, caps: ["player.read"] }),
    aa: folderOf("aa", { provides: ["powered"], isGamemode: true, systems: { main: { run } } }),
    broken: { ...folderOf("broken"), "thing.json": "{" },
  });
  const server = await serving(folder, "world.json --record night.rec");
  const ann = await followLink(server.url, "Ann");
  await server.type("add broken", "mods/broken/thing.json");
  await server.type("add aa\nn", "that was declined");
  await server.type("reload", "The mods have not changed.");
  expect([ann.isPlaying, folder.json("world.json").mods]).toEqual([true, ["bb"]]);

  const told = await server.type("add aa\ny", '"aa" 1.0.0 is new');
  expect(told.match(/"\w+" may now/g)).toEqual(['"aa" may now']);
  const again = keepStepping(await followLink(server.url, "Ann"));
  expect(again.invitation.lock.order).toEqual(["core", "aa", "bb"]);
  again.input({ kind: "controls", move: [0.9, 0.4], yawRad: 0, pitchRad: 0 });
  await server.type("gamemode start aa", "] aa: \\u001b[2J\\u000a #1\n");
  await server.type("gamemode stop", "Stopping aa.");
  await server.type("remove aa", '"aa" 1.0.0 is no longer loaded');
  expect(await server.stop()).toBe(0);
  for (const file of ["night.rec", "night.2.rec", "night.3.rec"]) {
    expect(await folder.run(`replay ${file}`)).toMatchObject({
      code: 0,
      err: expect.stringContaining("Verified"),
    });
  }
});

test("a bundled world's changes go to a copy in the data folder, which the next run uses", async () => {
  const folder = project({ data: { flat: { mods: { aa: folderOf("aa") } } } });
  const first = await serving(folder, "flat");
  await first.type("add bb", "This world's mods folder is data/flat/mods.");
  expect(existsSync(folder.path("data/flat/world.json"))).toBe(false);
  await first.type("add aa", '"aa" 1.0.0 is new');
  await first.stop();
  const second = await serving(folder, "flat");
  await second.type("mods", "aa 1.0.0: running");
});

test.each([
  ["serve nowhere", 1, 'no file, folder or bundled world "nowhere"'],
  ["serve flat --url example.org", 2, "with no path"],
  ["serve flat --url https://example.org/game", 2, "with no path"],
  ["serve flat --host=", 2, "0.0.0.0 for all"],
  ["serve flat --max-players 65", 2, "from 1 to 64"],
  ["serve flat --port 0 --data data", 1, "door.json:1:1 error: this file is damaged"],
])("%s exits %i", async (line, code, message) => {
  const outcome = await project({ data: { "door.json": "{}" } }).run(line);
  expect(outcome).toMatchObject({ code, err: expect.stringContaining(message) });
});
