import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { qualifiedName, START_EXPORT } from "../../host/api/abi/declaration.ts";
import { listInterfaces } from "../../host/build/abi/listing.ts";
import { compileLazily } from "../../host/cli/packages/toolchain.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { ASSEMBLY_ENTRY } from "../../host/packages/mod/code.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { wat } from "../host/sandbox/modules.ts";
import { componentOf, loadJco } from "./jco.ts";
import { startUnderJco } from "./jco-program.ts";
import { INSTALL_TIMEOUT_MS } from "./tools.ts";

const scratch = mkdtempSync(join(tmpdir(), "modyard-jco-"));

beforeAll(async () => void (await Promise.all([loadJco(), loadPhysics()])), INSTALL_TIMEOUT_MS);
afterAll(() => rmSync(scratch, { recursive: true }));

function sourcesIn(parent: string): string[] {
  const path = join(INSTALL_ROOT, parent);
  const names = existsSync(path) ? readdirSync(path) : [];
  return names
    .filter((name) => existsSync(join(path, name, ASSEMBLY_ENTRY)))
    .map((name) => `${parent}/${name}`);
}

async function open(folder: string) {
  const { modSet } = await openWorld(folder, { cwd: INSTALL_ROOT, compile: compileLazily });
  return modSet;
}

/** For folders in which a build's output does not belong. */
function openCopy(source: string) {
  const copy = join(scratch, basename(source));
  cpSync(join(INSTALL_ROOT, source), copy, { recursive: true });
  return open(copy);
}

/** Presentation is outside the hash. */
function shownBy({ state: { stage } }: World) {
  return [stage.takeOneShots(), stage.held(), stage.panelsFor(0)];
}

async function play(start, ticks: number, inputs) {
  const log = [];
  const faults = [];
  const world = await start({
    clock: false,
    onLog: (line) => log.push(line),
    // The other lines are a stack trace, which only our sandbox gives.
    onFault: (_, { lines }) => faults.push(lines[0]),
  });
  for (const input of inputs) world.queueInput(input);
  const shown = [];
  const hashes = Array.from({ length: ticks }, () => {
    world.step();
    shown.push(shownBy(world));
    return world.hash();
  });
  return { log, faults, hashes, shown };
}

async function expectSameUnderJco(modSet, ticks: number, inputs = []) {
  const called = new Set<string>();
  const ours = await play((options) => World.start(modSet, options), ticks, inputs);
  const theirs = await play((options) => startUnderJco(modSet, options, called), ticks, inputs);
  expect(theirs).toEqual(ours);
  return { ...ours, called };
}

test.for([
  ...sourcesIn("sdk/templates").map((source) => [source, openCopy]),
  ...["examples", "mods"].flatMap(sourcesIn).map((source) => [source, open]),
])("jco accepts %s, which then plays as it does under our glue", async ([source, load]) => {
  const { faults, called } = await expectSameUnderJco(await load(source), 600);
  expect(faults).toEqual([]);
  expect(called).not.toHaveLength(0);
});

test("every host function works under jco's glue as it does under ours", async () => {
  const probe = await openCopy("test/conformance/probe-mod");
  const { called, faults, log } = await expectSameUnderJco(probe, 12, [
    { kind: "join", slot: 0, name: "Zoë", at: { position: [0, 0, 0] } },
    { kind: "action", slot: 0, action: "use", isDown: true },
  ]);
  const declared = listInterfaces().flatMap(({ name, functions }) =>
    functions.map((declaration) => `${name}.${declaration.name}`),
  );
  expect(faults).toEqual([
    'probe aborted in system "stop" at tick 6: arrêt 🛑',
    expect.stringContaining(`entity ${0xfffffff0}`),
  ]);
  expect([...called].sort()).toEqual(declared.sort());
  expect(log.map(({ text }) => text)).toContain("settings true -7 0.25 aé€🐦");
});

function moduleImporting(name: string, signature: string): Uint8Array {
  return wat(`
    (import "${qualifiedName("time")}" "${name}" (func ${signature}))
    (memory (export "memory") 1)
    (func (export "run-system") (param i32))
    (func (export "${START_EXPORT}"))`);
}

test("jco refuses an import that differs from the WIT", async () => {
  await expect(componentOf(moduleImporting("dt", "(result f32)"))).resolves.toBeDefined();
  await expect(componentOf(moduleImporting("dt", "(result f64)"))).rejects.toThrow(/type mismatch/);
  await expect(componentOf(moduleImporting("now", "(result f32)"))).rejects.toThrow(/`now`/);
});
