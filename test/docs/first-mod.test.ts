import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";

const EXAMPLE = join(INSTALL_ROOT, "examples/hoverboard");
const read = (...path: string[]) => readFileSync(join(...path), "utf8").replaceAll("\r\n", "\n");
const tutorial = read(INSTALL_ROOT, "docs/first-mod.md");

/** `modyard new` and `modyard build` write these. */
const PROVIDED = /(tsconfig\.json|jsconfig\.json|generated\.ts)$/;

test("the tutorial shows or copies every file of the hoverboard, exactly as it is", () => {
  const blocks = [...tutorial.matchAll(/^`(\S+)`\n\n```\w+\n(.*?)^```$/gms)];
  for (const [, path, text] of blocks) expect(text, path).toBe(read(EXAMPLE, path));

  const copies = [...tutorial.matchAll(/^cp "\$MODYARD\/examples\/hoverboard\/(\S+)"/gm)];
  const files = readdirSync(EXAMPLE, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /^(?!\.|build\/).*\.\w+$/.test(path) && !PROVIDED.test(path));
  expect([...blocks, ...copies].map(([, path]) => path).sort()).toEqual(files.sort());
});
