import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { zipOf } from "../fixtures/client-library.ts";
import type { WatMods } from "../fixtures/wat-world.ts";

/**
 * Writes a flat world for `visit`, which needs no compiler. The `spares` start switched off.
 * `more` is written over the world's document.
 */
export function flatWorld(mods: WatMods, spares: WatMods = {}, more = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "modyard-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "mods"));
  for (const [id, mod] of Object.entries({ ...mods, ...spares }))
    writeFileSync(join(folder, "mods", `${id}.zip`), zipOf(id, mod));
  const world = {
    format: 1,
    kind: "world",
    base: "core:world/flat",
    mods: Object.keys(mods),
    components: { rules: { preset: "rules12" } },
    ...more,
  };
  const file = join(folder, "flat.json");
  writeFileSync(file, JSON.stringify(world));
  return file;
}
