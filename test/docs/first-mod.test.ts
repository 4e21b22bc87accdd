import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { blocksOf, textOf } from "./manual.ts";

const EXAMPLE = "examples/hoverboard";

/** What the tutorial has its reader write. The rest comes from `modyard new` and the build. */
const WRITTEN = /^(mod\.json|(class|component|system)\/.+|assembly\/(?!generated)\w+\.ts)$/;

test("the tutorial shows every document and source file of the hoverboard, exactly as it is", () => {
  const shown = blocksOf("docs/first-mod.md").filter(({ file }) => file);
  for (const { file, text } of shown) expect(text, file).toBe(textOf(`${EXAMPLE}/${file}`));

  const files = readdirSync(join(INSTALL_ROOT, EXAMPLE), { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => WRITTEN.test(path));
  expect(shown.map(({ file }) => file).sort()).toEqual(files.sort());
});
