// One mod that uses an optional mod and an npm package, in each place that it might be built from.
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openFolder, runFolder } from "../fixtures/compiled-world.ts";
import { emptyFolder, removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";

const CODE = `import { GROWL } from "growls/assembly";
import { Baa, Prey } from "./generated";
export function hunt(prey: Prey, heard: Baa): void {
  while (prey.next()) console.log(\`\${prey.woolKg}\`);
  console.log(\`\${GROWL} \${prey.length} \${heard.length}\`);
}`;

const parent = emptyFolder();
const farm = writeSourceMod(
  "farm",
  {
    components: { sheep: { world: true, fields: { woolKg: { type: "int", default: 3 } } } },
    events: { baa: { open: true } },
  },
  parent,
);
const wolf = writeSourceMod(
  "wolf",
  {
    code: CODE,
    manifest: { optional: { farm: "^1.0.0" } },
    systems: {
      hunt: {
        reads: ["farm:sheep"],
        eventsIn: ["farm:Baa"],
        queries: { Prey: { with: ["farm:sheep"] } },
      },
    },
  },
  parent,
);
const library = join(parent, "node_modules/growls/assembly");
mkdirSync(library, { recursive: true });
writeFileSync(join(library, "index.ts"), 'export const GROWL = "grr";');
afterAll(removeSourceMods);

test("code that uses an optional mod has the same bytes with and without it, and runs without", async () => {
  const built = () => readFileSync(join(wolf, "build/wolf.wasm"), "hex");
  expect((await runFolder(wolf, 1)).lines).toEqual(["grr 0 0"]);
  const alone = built();
  await openFolder(wolf, { mods: ["farm"] });
  expect(built()).toBe(alone);
});

test("a mod reached through a link finds its packages and its optional mods", async () => {
  const link = join(emptyFolder(), "wolf");
  symlinkSync(wolf, link, "junction");
  expect((await runFolder(link, 1)).lines).toEqual(["grr 0 0"]);
});

test("without a copy of the optional mod, the build says that it needs one", async () => {
  rmSync(farm, { recursive: true });
  await expect(openFolder(wolf)).rejects.toThrow(/the optional mod "farm" could not be opened/);
});
