// Moving 10,000 entities for one tick: through the SDK, and as a plain JavaScript function.
import assert from "node:assert/strict";
import { getHeapSpaceStatistics } from "node:v8";
import { compileLazily } from "../../host/cli/packages/toolchain.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";
import { interleave, type Report } from "./measure.ts";

const ENTITIES = 10_000;
const TICKS_PER_ROUND = 200;
const DT = Math.fround(1 / 60);

const BY_LANE = `
    movers.positionX += movers.velocityX * dt;
    movers.positionY += movers.velocityY * dt;
    movers.positionZ += movers.velocityZ * dt;`;
const BY_VECTOR = "movers.position = movers.position.addScaled(movers.velocity, dt);";

function velocityOf(index: number) {
  return [(index % 7) - 3, (index % 5) / 4, (index % 3) - 1];
}

async function startWorld(body: string) {
  const folder = writeSourceMod("movers", {
    components: { mover: { fields: { velocity: { type: "vec3" } } } },
    classes: { mover: { components: { "movers:mover": {} } } },
    systems: {
      move: {
        reads: ["movers:mover"],
        writes: ["transform"],
        queries: { Movers: { with: ["transform", "movers:mover"] } },
      },
    },
    code: `import { Movers } from "./generated";
      export function move(movers: Movers, dt: f32): void { while (movers.next()) { ${body} } }`,
  });
  const { modSet } = await openWorld(folder, { cwd: folder, compile: compileLazily });
  const world = World.start(modSet);
  for (let index = 0; index < ENTITIES; index++) {
    const components = { "movers:mover": { velocity: velocityOf(index) } };
    world.editor.place("movers:class/mover", { instanceId: `bench#${index}`, components });
  }
  return world;
}

function plainMove(positions: Float32Array, velocities: Float32Array, count: number, dt: number) {
  for (let lane = 0; lane < 3 * count; lane += 3) {
    positions[lane] += velocities[lane] * dt;
    positions[lane + 1] += velocities[lane + 1] * dt;
    positions[lane + 2] += velocities[lane + 2] * dt;
  }
}

function repeated(tick: () => void) {
  return () => {
    for (let done = 0; done < TICKS_PER_ROUND; done++) tick();
  };
}

/** New objects start in the young generation. The least of several tries leaves out collections. */
function garbageBytesPerTick(round: () => void) {
  const used = () => getHeapSpaceStatistics().find((one) => one.space_name === "new_space");
  const growthOver = (action: () => void) => {
    const growths = Array.from({ length: 9 }, () => {
      const before = used()?.space_used_size ?? 0;
      action();
      return (used()?.space_used_size ?? 0) - before;
    });
    return Math.min(...growths.filter((growth) => growth >= 0));
  };
  return (growthOver(round) - growthOver(() => {})) / TICKS_PER_ROUND;
}

export default async function benchmark(): Promise<Report> {
  const worlds = { lanes: await startWorld(BY_LANE), vectors: await startWorld(BY_VECTOR) };
  removeSourceMods();
  const positions = new Float32Array(3 * ENTITIES);
  const velocities = Float32Array.from(
    Array.from({ length: ENTITIES }, (_, n) => velocityOf(n)).flat(),
  );
  const contenders = {
    plain: repeated(() => plainMove(positions, velocities, ENTITIES, DT)),
    lanes: repeated(() => worlds.lanes.step()),
    vectors: repeated(() => worlds.vectors.step()),
  };
  const ms = interleave(contenders, { rounds: 41, warmUp: 40 });

  for (const world of Object.values(worlds)) {
    for (const [index, entity] of world.editor.entitiesWith("movers:mover").entries()) {
      const [x] = (world.editor.get(entity, "transform") as { position: number[] }).position;
      // JavaScript rounds once where 32-bit arithmetic rounds twice.
      assert.ok(Math.abs(x - positions[3 * index]) <= Math.abs(x) * 1e-3);
    }
  }
  const names = { plain: "plain JavaScript", lanes: "SDK, by lane", vectors: "SDK, by vector" };
  const rows = (["plain", "lanes", "vectors"] as const).map((key) => ({
    contender: names[key],
    "µs a tick": Number(((1000 * ms[key]) / TICKS_PER_ROUND).toFixed(1)),
    "over plain": Number((ms[key] / ms.plain).toFixed(2)),
    "garbage, bytes a tick": garbageBytesPerTick(contenders[key]),
    fuel: key === "plain" ? "" : worlds[key].mods()[1].fuelPeak,
  }));
  const ratios = { entitiesOverPlainJs: ms.lanes / ms.plain };
  return { title: "Moving 10,000 entities, with checks and commit", rows, ratios };
}
