// The Rust example, beside the official AssemblyScript mods, and the template, as docs/rust.md says.
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { scenario } from "../../sdk/testing/index.ts";
import { develop } from "../fixtures/development.ts";
import { EXAMPLES } from "../fixtures/examples.ts";
import { project } from "../host/cli/packages/command-line.ts";
import { rustEnvironment } from "./rust.ts";
import { INSTALL_TIMEOUT_MS } from "./tools.ts";

const FIREWORKS = join(EXAMPLES, "fireworks");
const BUILD = "cargo build --release --locked";
const LINT = "cargo fmt --check; cargo clippy --release --locked -- --deny warnings";

const read = (...path: string[]) => readFileSync(join(...path), "utf8").replaceAll("\r\n", "\n");

let env: NodeJS.ProcessEnv;

async function shell(script: string, cwd: string, bin = "") {
  const options = { cwd, env: { ...env, PATH: `${bin}${delimiter}${env.PATH}` } };
  return (await promisify(execFile)("bash", ["-euc", script], options)).stdout;
}

beforeAll(async () => {
  env = rustEnvironment();
  await shell(BUILD, FIREWORKS);
}, INSTALL_TIMEOUT_MS);

describe("the example", () => {
  const town = JSON.parse(read(INSTALL_ROOT, "content/worlds/town.json"));

  /** In a gale. The sun soon sets, which lights the first rocket. */
  function townAtDusk() {
    const clock = { ...town.settings.clock, hour: 21.7, timeScale: 600 };
    const settings = { clock, weather: { start: "gale", changes: false } };
    return { ...town, mods: [...town.mods, "fireworks"], settings };
  }

  const rocketsOf = (world) => world.entities("fireworks:rocket");
  const stagesOf = (world) => rocketsOf(world).map((id) => world.get(id, "fireworks:rocket").stage);

  test("is formatted, and passes clippy", () => shell(LINT, FIREWORKS));

  test("builds as a copy too, which has no warnings and passes its scenario tests", async () => {
    const folder = project({});
    await folder.run("new copy --example fireworks");
    await shell(BUILD, folder.path("copy"));
    const { ok, diagnostics, tests } = await folder.report("test copy");
    expect(tests.filter(({ status }) => status !== "passed")).toEqual([]);
    expect([ok, diagnostics]).toEqual([true, []]);
  });

  test("passes the audit, with no finding", async () => {
    const folder = project({});
    await folder.run(`pack ${FIREWORKS} --out fireworks.zip`);
    const report = await folder.report("audit fireworks.zip");
    expect(report).toMatchObject({ verdict: "pass", findings: [] });
  });

  test("is set off by the town's clock, heat and fire, and saves and replays exactly", async () => {
    const [SAVED_AT, MORE_TICKS] = [120, 180];
    const dusk = townAtDusk();
    const world = await scenario({ mod: FIREWORKS, world: dusk, seed: "rust" });
    world.step();
    const rockets = rocketsOf(world);
    const [startX, , startZ] = world.get(rockets[0], "transform").position;
    world.step(SAVED_AT - 1);
    expect(stagesOf(world)).toContain("fizzing");
    world.step(MORE_TICKS);
    const end = { tick: world.tick, hash: world.hash() };
    expect(rocketsOf(world)).not.toContain(rockets[0]);
    world.stepUntil(() => rocketsOf(world).length === 0, 600);

    const caught = world.events("OnIgnite").filter(({ sender }) => sender === "fire");
    expect(caught.map(({ values }) => values.entity)).toEqual(
      expect.arrayContaining(rockets.slice(1)),
    );
    const bursts = world.events("fireworks:Burst").map(({ values }) => values.position);
    expect(bursts).toHaveLength(5);
    const [windX, windZ] = ["wind_east", "wind_south"].map((field) => world.sample(field, 0, 0));
    const [x, , z] = bursts[0];
    const downwindM = ((x - startX) * windX + (z - startZ) * windZ) / Math.hypot(windX, windZ);
    expect(downwindM).toBeGreaterThan(5);

    const folder = project({ "world.json": JSON.stringify(dusk) });
    await folder.run(`pack ${FIREWORKS} --out mods/fireworks.zip`);
    await folder.run(`run world.json --seed rust --ticks ${SAVED_AT} --save dusk.mysave`);
    const rest = `--load dusk.mysave --ticks ${MORE_TICKS} --record dusk.myrec`;
    expect(await folder.report(`run world.json ${rest}`)).toMatchObject(end);
    expect(await folder.report("replay dusk.myrec")).toMatchObject(end);
  });
});

test("the template does all that its page says", async () => {
  const page = read(INSTALL_ROOT, "docs/rust.md");
  const blocks = (language: string) =>
    [...page.matchAll(/^```(\w+)\n(.*?)\n```$/gms)].flatMap(([, tag, text]) =>
      tag === language ? [text] : [],
    );
  const [start, publish] = blocks("sh");
  const [greeting, ...faults] = blocks("text");
  const [systems, columns, ...mistakes] = blocks("rust");

  const folder = project({ "bin/.keep": "" });
  const [bin, pond] = [folder.path("bin"), folder.path("pond")];
  symlinkSync(join(INSTALL_ROOT, "dist/host/cli/main.js"), join(bin, "modyard"));
  const output = await shell(start, folder.root, bin);
  expect(output).toContain(greeting);
  expect(output).toContain("2 passed, 0 failed");
  expect(read(pond, "Cargo.lock")).toBe(read(INSTALL_ROOT, "sdk/templates/rust/Cargo.lock"));
  await shell(LINT, pond);

  const frogs = read(pond, "src/frogs.rs");
  expect(read(pond, "src/lib.rs")).toContain(systems);
  expect(frogs).toContain(columns);

  expect(await shell(publish, pond, bin)).toMatch(/\bpass/i);
  expect(Object.keys(unzipSync(readFileSync(join(pond, "pond.zip"))))).toEqual([
    "class/frog.json",
    "component/frog.json",
    "mod.json",
    "system/hatch.json",
    "system/hop.json",
    "target/wasm32-unknown-unknown/release/gameplay.wasm",
  ]);

  const dev = await develop(pond);
  onTestFinished(dev.stop);
  const rebuild = (line: string) => {
    dev.write("src/frogs.rs", frogs.replace("pub fn hop() {", `$&\n${line}`));
    return shell(BUILD, pond);
  };
  await rebuild('log::write(&format!("🐸 {}", settings::rule("gore")));');
  expect(await dev.outcome()).toContain("Reloaded pond's code");
  await dev.until(/pond: 🐸 false/);
  await dev.stop();

  expect(mistakes).toHaveLength(2);
  for (const [index, mistake] of mistakes.entries()) {
    await rebuild(mistake);
    expect((await folder.run("run pond --ticks 600")).err).toContain(faults[index]);
  }
});
