// Hot reload, through the real `modyard dev --headless` on a real folder, in the town.
//
// The mod is the hoverboard with a 300-line source file added. Each round compiles it bare (the
// compiler alone, warm, writing nothing), and then saves a changed constant and waits for the log
// line of the new code's first tick. That covers the watcher, the build, metering and the swap.
//
// The swap is timed by itself too, as a page does it: metering and compiling the module, making the
// instance and exchanging it. Its first tick is left out. The mod's start-up code is slight, and
// is left in.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { checkCode } from "../../host/runtime/check-code.ts";
import { swapCode } from "../../host/runtime/reload/swap-code.ts";
import { assemble } from "../../sdk/compiler/assemble.ts";
import { planCode } from "../../sdk/compiler/generate/plan.ts";
import { SourceFiles } from "../../sdk/compiler/source-files.ts";
import { develop } from "../fixtures/development.ts";
import { emptyFolder, removeSourceMods } from "../fixtures/source-mod.ts";
import { median, type Report } from "./measure.ts";

const MOD = "hoverboard";
const LINES = 300;
const ROUNDS = 7;
const WARM_UP = 2;
const TICK_MS = 1000 / 60;

/** Every function is called, so that the optimiser has all of them to work on. */
function sourceFile(version: number) {
  const step = (n: number) => `function step${n}(at: Vec3, dt: f32): Vec3 {
  let moved = at.addScaled(Vec3.UP, ${n} * dt);
  for (let turn = 0; turn < ${1 + (n % 3)}; turn++) {
    if (moved.length > ${n + 1}) moved = moved.normalised();
  }
  return ${n === 0 ? "moved" : `step${n - 1}(moved, dt)`};
}
`;
  const steps = Array.from({ length: 37 }, (_, n) => step(n)).join("\n");
  const text = `import { log, Vec3 } from "modyard/sdk";

let hasRun = false;
let heightM: f32 = 0;

${steps}
export function extra(dt: f32): void {
  if (!hasRun) log("version ${version}.");
  hasRun = true;
  heightM = step36(new Vec3(1, heightM, 0), dt).y;
}
`;
  if (text.split("\n").length < LINES) throw new Error("The source file is too short.");
  return text;
}

async function timed(work: () => unknown) {
  const startedMs = performance.now();
  await work();
  return performance.now() - startedMs;
}

function swapMs(world) {
  const mods = world.modSet.mods.map((mod) => (mod.id === MOD ? { ...mod } : mod));
  const modSet = { ...world.modSet, mods };
  return timed(() => {
    checkCode(modSet);
    swapCode(world, modSet, MOD, () => {});
  });
}

export default async function reload(): Promise<Report> {
  const folder = join(emptyFolder(), MOD);
  cpSync(join(INSTALL_ROOT, "examples", MOD), folder, { recursive: true });
  const dev = await develop(folder, { headless: true, world: "town" });
  const id = `${MOD}:system/extra`;
  const system = { format: 1, kind: "system", id, phase: "systems", mode: "deterministic" };
  dev.write("system/extra.json", JSON.stringify(system));
  dev.write("assembly/extra.ts", sourceFile(0));
  dev.edit("assembly/index.ts", /$/, 'export { extra } from "./extra";\n');
  await dev.until(/version 0\./);

  const manifest = JSON.parse(readFileSync(join(folder, "mod.json"), "utf8"));
  const { stage } = dev.workshop;
  const { systems } = planCode(manifest, stage.world.modSet.catalogue);
  const samples = [];
  for (let round = 1; round <= WARM_UP + ROUNDS; round++) {
    const compileMs = await timed(() => assemble(new SourceFiles(folder), systems));
    const reloadMs = await timed(() => {
      dev.write("assembly/extra.ts", sourceFile(round));
      return dev.until(new RegExp(`version ${round}\\.`));
    });
    const wholeMs = await swapMs(stage.world);
    const dataMs = await timed(() => {
      dev.edit("class/board.json", /"mass": \d+/, `"mass": ${40 + round}`);
      return dev.until(/Reloaded \S+ files/);
    });
    if (round > WARM_UP) samples.push({ compileMs, reloadMs, wholeMs, dataMs });
  }
  await dev.stop();
  removeSourceMods();

  const typical = (key: string) => median(samples.map((sample) => sample[key]));
  const row = (what: string, key: string) => ({ what, ms: Number(typical(key).toFixed(1)) });
  return {
    title: "Hot reload",
    rows: [
      row("A bare warm compile", "compileMs"),
      row("From saving code to running it", "reloadMs"),
      row("The swap, with start-up code", "wholeMs"),
      row("From saving a class to running it", "dataMs"),
    ],
    ratios: {
      "reload / bare compile": median(samples.map((one) => one.reloadMs / one.compileMs)),
      "swap / tick": typical("wholeMs") / TICK_MS,
    },
  };
}
