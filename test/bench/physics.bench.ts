// A whole tick with 1,000 awake props on the town's streets, against Rapier's pipeline alone.
//
// The bare world is restored from our engine's own snapshot, so it holds the same bodies, and both get
// the same kicks, outside the timing. They step in turn, and must end with the props in the same places,
// but for the few bins that lose a lid, which Rapier alone never breaks off.
// What sleeping and static things add is found by running the same props in a town with none.
import assert from "node:assert/strict";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics, rapier } from "../../kernel/physics/engine/load.ts";
import { stepBare } from "./bare-rapier.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const PROPS = 1000;
const SLEEPING = 2000;
const STATIC = 2000;
const SPACING_M = 4;
const TICKS_PER_KICK = 20;
const WARM_KICKS = 4;
const KICKS = 9;
/** What floats must be asleep. It would sink in the bare world, and so change the solver's order. */
const MOORING_TICKS = 240;

const ROOM = { kind: "box", dims: [2.5, 2, 2.5] };

const CRATES = ["ncl:prop/crate"];
const MIXED = ["ncl:prop/crate", "ncl:prop/cone", "ncl:prop/crate", "ncl:prop/bin-green"];
const SCENES = [
  { name: "crates, sliding", classes: CRATES, hopMs: 0 },
  { name: "crates, cones and hinged bins, sliding", classes: MIXED, hopMs: 0 },
  { name: "the same, each landing 3 times a second", classes: MIXED, hopMs: 1.3 },
];

/** Level, open places at street height, nearest the spawn first. */
function openGround({ state }: World): number[][] {
  const { queries } = state.physics;
  const places = [];
  for (let x = -400; x <= 400; x += SPACING_M) {
    for (let z = -400; z <= 400; z += SPACING_M) {
      const hit = queries.ray([x, 50, z], [0, -1, 0], 60);
      if (hit?.entity !== 0 || Math.abs(hit.point[1]) > 0.5) continue;
      const above = { position: [x, hit.point[1] + 1.02, z], rotation: [0, 0, 0, 1] };
      if (queries.overlaps(ROOM, above).length === 0) places.push(hit.point);
    }
  }
  return places.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
}

function placeAll(world: World, classes: string[], places: number[][]): number[] {
  return places.map((position, index) =>
    world.editor.place(classes[index % classes.length], {
      instanceId: `bench#${world.state.entities.nextId}`,
      components: { transform: { position } },
    }),
  );
}

function ours(world: World, classes: string[], places: number[][]) {
  const { physics } = world.state;
  for (let tick = 0; tick < MOORING_TICKS; tick++) world.step();
  const props = placeAll(world, classes, places);
  for (let tick = 0; tick < 180; tick++) world.step();
  const parts = props.flatMap((prop) => physics.part(prop).assembly.parts);
  const kick = (velocity: number[]) => {
    for (const part of parts) {
      part.lanes.set([...velocity, 0, 0, 0], 7);
      physics.scene.engine.setVelocities(part.body, part.lanes);
    }
  };
  return { physics, parts, kick, step: () => world.step() };
}

function bareCopyOf({ physics, parts }: ReturnType<typeof ours>) {
  const world = rapier().World.restoreSnapshot(physics.scene.engine.snapshot());
  const bodies = parts.map(({ body }) => world.getRigidBody(body));
  const kick = ([x, y, z]: number[]) => {
    for (const body of bodies) {
      body.setLinvel({ x, y, z }, true);
      body.setAngvel({ x: 0, y: 0, z: 0 }, true);
    }
  };
  return { bodies, kick, step: () => stepBare(world) };
}

/** Each one's mean tick in milliseconds, from the median time of each tick after a kick. */
function race(contenders, hopMs: number): number[] {
  const samples = contenders.map(() => Array.from({ length: TICKS_PER_KICK }, () => []));
  for (let kick = -WARM_KICKS; kick < KICKS; kick++) {
    for (const one of contenders) one.kick([kick % 2 === 0 ? 1 : -1, hopMs, 0]);
    for (let tick = 0; tick < TICKS_PER_KICK; tick++) {
      for (const [index, { step }] of contenders.entries()) {
        const ms = millisecondsOf(step);
        if (kick >= 0) samples[index][tick].push(ms);
      }
    }
  }
  return samples.map((ticks) => ticks.map(median).reduce((a, b) => a + b) / TICKS_PER_KICK);
}

export default async function benchmark(): Promise<Report> {
  const { modSet } = await openWorld("town", { cwd: process.cwd(), build: false });
  await loadPhysics();
  const places = openGround(World.start(modSet));
  const [near, far] = [places.slice(0, PROPS), places.slice(PROPS, PROPS + SLEEPING + STATIC)];
  assert.equal(far.length, SLEEPING + STATIC);

  const rows = SCENES.map(({ name, classes, hopMs }) => {
    const town = ours(World.start(modSet), classes, near);
    const bare = bareCopyOf(town);
    const [tickMs, bareMs] = race([town, bare], hopMs);
    const alike = town.parts.filter(
      ({ isAwake, lanes }, index) => isAwake && lanes[0] === bare.bodies[index].translation().x,
    );
    assert.ok(alike.length >= 0.95 * town.parts.length, `${name}: ${alike.length} are alike`);
    return { scene: name, ms: tickMs, against: "bare Rapier", "its ms": bareMs };
  });

  const [crowded, emptied] = [World.start(modSet), World.start(modSet)];
  placeAll(crowded, CRATES, far.slice(0, SLEEPING));
  placeAll(crowded, ["ncl:prop/street-lamp"], far.slice(SLEEPING));
  emptied.state.entities.destroy([...emptied.state.physics.assemblies.byEntity.keys()]);
  const pair = [crowded, emptied].map((world) => ours(world, CRATES, near));
  const [crowdedMs, emptiedMs] = race(pair, 0);
  assert.equal(pair[0].physics.movers.awake.length, PROPS);
  const scene = `crates, beside ${crowded.entityCount - PROPS} sleeping and static things`;
  rows.push({ scene, ms: crowdedMs, against: "none of them", "its ms": emptiedMs });

  const ratios = rows.map((row) => row.ms / row["its ms"]);
  const rounded = (value: number) => Number(value.toFixed(2));
  return {
    title: "A tick with 1,000 awake props in the town",
    rows: rows.map((row, index) => {
      const times = { ms: rounded(row.ms), "its ms": rounded(row["its ms"]) };
      return { ...row, ...times, ratio: rounded(ratios[index]) };
    }),
    ratios: { physicsOverBareRapier: ratios[1], withSleepingAndStatic: ratios[3] },
  };
}
