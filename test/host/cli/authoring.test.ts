import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stockWorld } from "../../../host/cli/playing/stock.ts";
import { EXAMPLES } from "../../fixtures/examples.ts";
import { project } from "./packages/command-line.ts";

describe("new", () => {
  test("makes a mod that runs, logs and passes its own tests, with an editor's files", async () => {
    const folder = project({});
    expect((await folder.run("new My-Hello")).out).toContain('Created the mod "my_hello"');
    for (const file of [
      ".gitattributes",
      "assembly/generated.ts",
      ".modyard/sdk/index.ts",
      ".modyard/testing.d.ts",
    ]) {
      expect(existsSync(folder.path(`My-Hello/${file}`)), file).toBe(true);
    }
    expect(folder.json(join("My-Hello", folder.json("My-Hello/mod.json").$schema))).toHaveProperty(
      "properties.wasm",
    );

    const { code, out } = await folder.run("run My-Hello --ticks 600");
    expect(code).toBe(0);
    expect(out).toContain("[0] my_hello: Hello! Dropping 3 balls.");
    expect(out).toMatch(/my_hello +0\.1\.0 +running +[\d,]+ +\d+ KB +none/);
    expect(out).toMatch(/Tick 600, 3 entities\.\nState hash sha256:[0-9a-f]{64}\n$/);
    expect((await folder.run("test My-Hello")).out).toContain("2 passed, 0 failed");
  });

  test("has a template with no code", async () => {
    const folder = project({});
    await folder.run("new wired --template no-code");
    const { io } = await folder.report("run wired --ticks 300 --trace");
    const [source, target] = ["seconds", "crate"].map((slug) => `wired:overlay/main#${slug}`);
    // The third second ends at tick 180. The counter hears a tick later, and then waits 30.
    expect(io.at(-1)).toEqual({ tick: 211, source, output: "OnHitMax", target, input: "Kill" });
    expect(await folder.report("test wired")).toMatchObject({
      ok: true,
      tests: [{ status: "passed" }],
    });
  });

  test("has a template for a mission, which is won and lost in its tests", async () => {
    const folder = project({});
    await folder.run("new errand --template mission");
    expect(await folder.report("test errand")).toMatchObject({
      ok: true,
      diagnostics: [],
      tests: [{ status: "passed" }, { status: "passed" }],
    });
  });

  test("has a template for a gamemode, which a run of its folder starts", async () => {
    const folder = project({});
    await folder.run("new hill --template gamemode");
    expect((await folder.run("test hill")).out).toContain("2 passed, 0 failed");
    const { entities, log, mods } = await folder.report("run hill --ticks 2");
    expect([entities, log[0].tick, mods.at(-1).isPlayed]).toEqual([1, 0, true]);
  });

  test("copies an example under its own id, without what was built in it", async () => {
    const folder = project({});
    expect(await folder.report("new vans --example courier")).toMatchObject({ id: "courier" });
    expect(folder.text("vans/class/van.json")).toBe(
      readFileSync(join(EXAMPLES, "courier/class/van.json"), "utf8"),
    );
    await folder.run("new birds --example gulls");
    expect(existsSync(folder.path("birds/assembly/fly.ts"))).toBe(true);
    expect(existsSync(folder.path("birds/build"))).toBe(false);
  });

  test("copies a bundled world, which can then be changed", async () => {
    const folder = project({});
    await folder.run("new yard --world flat");
    await folder.run("new yard/mods/wired --template no-code");
    expect((await folder.run("add wired yard")).code).toBe(0);
    expect(folder.json("yard/world.json").mods).toEqual(["wired"]);
  });

  test("has a template in Rust, which says how to build it", async () => {
    const folder = project({});
    expect((await folder.run("new pond --template rust")).out).toContain("cargo build --release");
    expect(folder.text("pond/.gitignore")).toContain("/target/");
    const { code, err } = await folder.run("run pond");
    expect([code, err]).toEqual([1, expect.stringContaining("Run `cargo build --release` in")]);

    const { warnings, notes } = await stockWorld("flat", { cwd: folder.root, offer: ["."] });
    expect([warnings, notes]).toEqual([[], [expect.stringContaining('"pond" is left off')]]);
  });

  test.each([
    ["new taken --world flat", 1, "is not an empty folder"],
    ["new fine --example gulls --template mission", 2, "cannot be used with"],
    ["new taken", 1, "is not an empty folder"],
    ["new x", 1, "2 to 32 of a-z"],
    ["new ncl", 1, "official mod"],
    ["new fine --template ../..", 2, "Allowed choices"],
    ["build taken", 1, "not a folder with a mod.json"],
  ])("%s exits %d and changes nothing", async (line, code, words) => {
    const folder = project({ "taken/notes.txt": "mine" });
    const result = await folder.run(line);
    expect([result.code, result.err]).toEqual([code, expect.stringContaining(words)]);
    expect(readdirSync(folder.root, { recursive: true })).toEqual(["taken", "taken/notes.txt"]);
  });
});

test("a failing or broken test exits 1, and says where", async () => {
  const folder = project({});
  await folder.run("new wired --template no-code");
  folder.write({
    "wired/test/wiring.test.mjs": `import { describe, test } from "node:test";
import { scenario } from "modyard/testing";
describe("a suite", () => test("asks too much", async () => (await scenario()).entities("wired:nothing")));`,
    "wired/test/broken.test.mjs": "import(",
  });
  const { code, out } = await folder.run("test wired");
  expect(code).toBe(1);
  expect(out).toContain(
    'This world has no component "wired:nothing".\n    at test/wiring.test.mjs:3',
  );
  expect(out).toContain("SyntaxError");
  expect(out).toContain("0 passed, 2 failed");
});
