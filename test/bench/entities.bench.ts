// Moving 10,000 entities that the host owns. Ours is a whole tick of a world, with fuel, checks,
// commit and the time backstop. The others are a plain function given typed arrays, and the peers in
// peers/, none of them metered. All take turns, and each must end on exactly the right positions.
import assert from "node:assert/strict";
import { compileLazily } from "../../host/cli/packages/toolchain.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";
import { type Report, takeTurns, timed, timedAsync } from "./measure.ts";
import { extismMover } from "./peers/extism.ts";
import { DT, ENTITIES, LANES, type Mover, newMovers, velocityOf } from "./peers/movers.ts";
import { quickJsMover } from "./peers/quickjs.ts";
import { wasmoonMover } from "./peers/wasmoon.ts";

const ROUNDS = { rounds: 61, warmUp: 40 };
/** Ticks in one turn, chosen so that it takes some milliseconds. */
const QUICK_TICKS = 100;
const PEER_TICKS = 3;

const BY_LANE = `
    movers.positionX += movers.velocityX * dt;
    movers.positionY += movers.velocityY * dt;
    movers.positionZ += movers.velocityZ * dt;`;
const BY_VECTOR = "movers.position = movers.position.addScaled(movers.velocity, dt);";

async function sdkMover(body: string): Promise<Mover & { fuel(): number }> {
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
  const { editor } = world;
  for (let index = 0; index < ENTITIES; index++) {
    const components = { "movers:mover": { velocity: velocityOf(index) } };
    editor.place("movers:class/mover", { instanceId: `bench#${index}`, components });
  }
  const positionOf = (entity: number) => editor.get(entity, "transform").position;
  return {
    tick: () => world.step(),
    positions: () => Float32Array.from(editor.entitiesWith("movers:mover").flatMap(positionOf)),
    fuel: () => world.mods().at(-1).fuelPeak,
  };
}

function plainMove(positions: Float32Array, velocities: Float32Array, count: number, dt: number) {
  for (let lane = 0; lane < 3 * count; lane += 3) {
    positions[lane] += velocities[lane] * dt;
    positions[lane + 1] += velocities[lane + 1] * dt;
    positions[lane + 2] += velocities[lane + 2] * dt;
  }
}

/** Its arrays are properties, so that the optimiser cannot take them for constants. */
function plainMover(): Mover {
  const movers = newMovers();
  return {
    tick: () => plainMove(movers.positions, movers.velocities, ENTITIES, DT),
    positions: () => movers.positions,
  };
}

/** Worked out in 32-bit steps, a lane at a time, sharing no code with any contender. */
function positionsAfter(ticks: number): Float32Array {
  const { velocities } = newMovers();
  const distanceAt = new Map<number, number>();
  for (const speed of new Set(velocities)) {
    let distance = 0;
    for (let tick = 0; tick < ticks; tick++) {
      distance = Math.fround(distance + Math.fround(speed * DT));
    }
    distanceAt.set(speed, distance);
  }
  return Float32Array.from({ length: LANES }, (_, lane) => distanceAt.get(velocities[lane]));
}

export default async function benchmark(): Promise<Report> {
  const lanes = await sdkMover(BY_LANE);
  const vectors = await sdkMover(BY_VECTOR);
  removeSourceMods();
  const contenders = {
    plain: { name: "plain JavaScript", mover: plainMover(), ticks: QUICK_TICKS },
    lanes: { name: "SDK, by lane", mover: lanes, ticks: QUICK_TICKS },
    vectors: { name: "SDK, by Vec3", mover: vectors, ticks: QUICK_TICKS },
    extism: { name: "Extism", mover: await extismMover(), ticks: PEER_TICKS, time: timedAsync },
    quickJs: { name: "quickjs-emscripten", mover: await quickJsMover(), ticks: PEER_TICKS },
    wasmoon: { name: "wasmoon", mover: await wasmoonMover(), ticks: PEER_TICKS },
  };
  const entries = Object.entries(contenders);
  const turns = entries.map(([key, { mover, ticks, time = timed }]) => [
    key,
    time(mover.tick, ticks),
  ]);
  const ms = await takeTurns(Object.fromEntries(turns), ROUNDS);

  for (const { name, mover, ticks } of Object.values(contenders)) {
    const expected = positionsAfter(ticks * (ROUNDS.warmUp + ROUNDS.rounds));
    assert.deepEqual(mover.positions(), expected, `${name} ended on other positions`);
  }
  const bestPeerMs = Math.min(ms.extism, ms.quickJs, ms.wasmoon);
  return {
    title: "Moving 10,000 entities for one tick",
    rows: entries.map(([key, { name, mover }]) => ({
      contender: name,
      µs: Number((1000 * ms[key]).toFixed(1)),
      "over plain": Number((ms[key] / ms.plain).toFixed(2)),
      "over the best peer": Number((ms[key] / bestPeerMs).toFixed(3)),
      fuel: mover.fuel?.() ?? "",
    })),
    ratios: {
      entitiesOverPlainJs: ms.lanes / ms.plain,
      entitiesOverBestPeer: ms.lanes / bestPeerMs,
    },
  };
}
