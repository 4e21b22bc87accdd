import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openFolder, runFolder } from "../fixtures/compiled-world.ts";
import { removeSourceMods, type SourceMod, writeSourceMod } from "../fixtures/source-mod.ts";

afterAll(removeSourceMods);

const MOVERS = { reads: ["transform"], queries: { Movers: { with: ["transform"] } } };

function build(code: string, more: SourceMod = {}) {
  return openFolder(writeSourceMod("aa", { code, systems: { main: MOVERS }, ...more }));
}

test.each([
  [
    "reading the clock",
    "// Not Date.now().\nexport function main(): void {\n  console.log(Date.now().toString());\n}",
    /^assembly\/index.ts:3:15 error: Date.now is not available: .* Use world.tick\(\)/,
  ],
  [
    "an import of its own",
    "declare function fetch(): void;\nexport function main(): void { fetch(); }",
    /^assembly\/index.ts:1:18 error: fetch is not available: a mod reaches the host only through/,
  ],
  [
    "a type error",
    'export function main(): void {\n  const count: i32 = "one";\n}',
    /^assembly\/index.ts:2:22 error: Type 'String' is not assignable to type 'i32'/,
  ],
  [
    "a system with no function",
    "export function mian(): void {}",
    /^system\/main.json:\d+:\d+ error: this system has no code. Write "export function main\(\): void"/,
  ],
  [
    "a parameter that nothing supplies",
    "export function main(count: i32): void {}",
    /^assembly\/index.ts:1:22 error: .* each of these types once: Movers, /,
  ],
  [
    "setting a component that is only read",
    'import { Movers } from "./generated";\nexport function main(all: Movers): void { all.positionX = 1; }',
    /^assembly\/index.ts:2:43 error: .* only the components in its "writes"/,
  ],
  [
    "a variable that would outlive its vector",
    'import { Vec3 } from "modyard/sdk";\nlet last = Vec3.UP;\nexport function main(): void { last = last.scale(2); }',
    /^assembly\/index.ts:2:5 error: "last" outlives a system call/,
  ],
  [
    "a variable that would outlive its ray",
    'import { RayHit } from "modyard/sdk";\nlet last: RayHit | null = null;\nexport function main(): void { last = null; }',
    /^assembly\/index.ts:2:5 error: "last" outlives a system call, but a RayHit/,
  ],
  [
    "an import from inside the SDK",
    'import { Scratch } from "modyard/sdk/internal";',
    /^assembly\/index.ts:1:25 error: "modyard\/sdk\/internal" is inside the SDK/,
  ],
  [
    "a missing file",
    'import { x } from "./gone";',
    /^assembly\/index.ts:1:19 error: File 'assembly\/gone.ts' not found/,
  ],
  [
    "a package that is not installed",
    'import { x } from "noise/assembly";',
    /^assembly\/index.ts:1:19 error: Cannot find "noise\/assembly" in node_modules/,
  ],
  [
    "a for-of loop over a query",
    'import { Movers } from "./generated";\nexport function main(all: Movers): void { for (const one of all) {} }',
    /^assembly\/index.ts:2:43 error: Not implemented: Iterators. Use "while \(rows.next\(\)\)"/,
  ],
  [
    "code that makes the compiler throw",
    `const deep = ${"(".repeat(50_000)}1${")".repeat(50_000)};`,
    /^assembly\/index.ts:1:1 error: the compiler failed on this mod/,
  ],
])("%s is refused at build, with its place", async (_, code, message) => {
  await expect(build(code)).rejects.toThrow(message);
});

test("a source that is not UTF-8 is refused as that", async () => {
  const folder = writeSourceMod("aa", { code: "export {};" });
  writeFileSync(join(folder, "assembly/index.ts"), Buffer.from("\ufeffexport {};", "utf16le"));
  await expect(openFolder(folder)).rejects.toThrow(/^assembly\/index.ts:1:1 .* as UTF-8.$/);
});

test("two systems may share a query's name only if it means the same", async () => {
  const systems = { main: MOVERS, other: { ...MOVERS, writes: ["transform"] } };
  await expect(build("export {};", { systems })).rejects.toThrow(
    /^system\/other.json.* Give this query another name/,
  );
});

test("a source gives the same bytes anywhere, and is compiled again only when it changes", async () => {
  const code = `import { Vec3 } from "modyard/sdk";
import { GREETING } from "./words";
const seen: Vec3[] = [];
export function main(): void {
  console.log(\`\${GREETING}
\${seen.length}\`);
}
export function undocumented(): void {}`;
  const mod = (text: string) =>
    writeSourceMod("aa", {
      code: text,
      systems: { main: {} },
      files: { "assembly/words.ts": 'export const GREETING = "hi";' },
    });
  const [unix, windows] = [mod(code), mod(`\ufeff${code.replaceAll("\n", "\r\n")}`)];
  const outputs = (folder: string) =>
    ["aa.wasm", "aa.wasm.map"].map((name) => readFileSync(join(folder, "build", name), "hex"));
  const builtAt = () => statSync(join(unix, "build/aa.wasm")).mtimeMs;
  await openFolder(unix);
  await openFolder(windows);
  expect(outputs(windows)).toEqual(outputs(unix));

  const first = builtAt();
  const { warnings } = await openFolder(unix);
  expect(builtAt()).toBe(first);
  expect(warnings).toMatchObject([
    { code: "short-lived", file: "assembly/index.ts", line: 3 },
    { code: "not-a-system", file: "assembly/index.ts", line: 8 },
  ]);
  writeFileSync(join(unix, "assembly/words.ts"), 'export const GREETING = "bye";');
  expect((await runFolder(unix, 1)).lines).toEqual(["bye\n0"]);
});
