// No back door. Every mod in mods/ runs its own scenario tests here twice: signed, from the bundle,
// and unsigned under a stranger's id, with the same grants. Both must pass, and read the same numbers.
//
// The tests are ordinary ones, which `modyard test mods/ID` also runs. Here they share one process,
// and each set of mods is loaded once, because that costs more than most tests.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../host/disk/installed-bundle.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { RandomStream } from "../../kernel/mod/random-stream.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { compileSource } from "../../sdk/compiler/compile-source.ts";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import type { ScenarioOptions } from "../../sdk/testing/types.ts";
import { copyAsStranger, strangersId } from "./stranger.ts";
import { witnessed } from "./witnessed.ts";

interface Edition {
  id: string;
  isOfficial: boolean;
  /** What is loaded, and where its tests and their fixtures are. */
  mod: string;
  folder: string;
  original: string;
}

const MODS = join(INSTALL_ROOT, "mods");
const scratch = mkdtempSync(join(tmpdir(), "modyard-strangers-"));
const opened = new Map<string, ReturnType<typeof openWorld>>();
let found: Map<string, () => unknown>;
let run: { edition: Edition; numbers: number[] };

vi.doMock("node:test", () => ({ test: (name, body) => found.set(name, body) }));
vi.doMock("modyard/testing", () => ({ scenario }));
afterAll(() => rmSync(scratch, { recursive: true }));
await loadPhysics();

function open({ mod, folder, original }: Edition, { with: others = [], world }: ScenarioOptions) {
  const key = JSON.stringify([mod, others, world]);
  const extraMods = others.map((path) => resolve(path.startsWith("..") ? original : folder, path));
  const compile = async (source) => void (await compileSource(source));
  if (!opened.has(key)) opened.set(key, openWorld(mod, { cwd: folder, world, extraMods, compile }));
  return opened.get(key);
}

async function scenario(options: ScenarioOptions = {}) {
  const { edition, numbers } = run;
  const { modSet } = await open(edition, options);
  expect(modSet.mods.find(({ id }) => id === edition.id).official).toBe(edition.isOfficial);
  return witnessed(new RunningScenario(modSet, edition.id, options), numbers);
}

async function testsOf({ folder }: Edition) {
  found = new Map();
  const names = readdirSync(join(folder, "test")).filter((name) => name.endsWith(".test.mjs"));
  for (const name of names.sort()) await import(join(folder, "test", name));
  return [...found];
}

async function numbersFrom(edition: Edition, body: () => unknown): Promise<number[]> {
  run = { edition, numbers: [] };
  await body();
  return run.numbers;
}

/** A mod's random stream is seeded by its id, which is no privilege, so the copy is dealt the same. */
function dealTheSame(id: string) {
  const { named } = RandomStream;
  const original = (step: string) => (step === strangersId(id) ? id : step);
  return vi
    .spyOn(RandomStream, "named")
    .mockImplementation((...name) => named(...name.map(original)));
}

for (const id of readdirSync(MODS).sort()) {
  const original = join(MODS, id);
  const copy = copyAsStranger(original, scratch);
  const signed = join(BUNDLE_FOLDER, `${id}.zip`);
  const official = { id, isOfficial: true, mod: signed, folder: original, original };
  const stranger = { id: strangersId(id), isOfficial: false, mod: copy, folder: copy, original };
  const tests = await testsOf(official);
  const copiedTests = await testsOf(stranger);

  describe(id, () => {
    test("has scenario tests", () => expect(tests).not.toEqual([]));

    for (const [index, [name, body]] of tests.entries()) {
      test(name, async () => {
        const expected = await numbersFrom(official, body);
        onTestFinished(dealTheSame(id).mockRestore);
        const numbers = await numbersFrom(stranger, copiedTests[index][1]);
        expect(expected).not.toEqual([]);
        expect(numbers).toEqual(expected);
      });
    }
  });
}
