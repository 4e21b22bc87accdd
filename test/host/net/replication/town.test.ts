// A guest's frames of the town, against the frame that solo play makes of the same world.
import { beforeAll, expect, test } from "vitest";
import { FrameBuilder } from "../../../../host/runtime/frames/frame-builder.ts";
import { World } from "../../../../host/runtime/world.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import { sit } from "../../../../kernel/players/seats.ts";
import { playerViews } from "../../../../kernel/players/views.ts";
import { poseOf } from "../../../../kernel/space/entity-pose.ts";
import { compose, lengthOf, subtract } from "../../../../kernel/space/pose.ts";
import { townWithOnly } from "../../../fixtures/living-world.ts";
import { streetAt } from "../../../fixtures/town-driver.ts";
import { gapBetween, Relay, Screen } from "./relay.ts";

const [DRIVER, PASSENGER] = [0, 1];
let relay: Relay;
let car: number;
/** By tick. */
const truth = new Map();

function noteTruth() {
  const { state } = relay.world;
  const held = state.stage.held().filter(({ entity, anchor }) => (entity ?? anchor) === car);
  truth.set(state.tick, { pose: poseOf(state, car), held, players: playerViews(state) });
}

beforeAll(async () => {
  await loadPhysics();
  const modSet = await townWithOnly(["ncl", "vehicles", "clock", "power"]);
  const world = World.start(modSet, { clock: false });
  relay = new Relay(world);
  const [x, , z] = streetAt(world.state.players.spawns[0].position).on;
  const components = { transform: { position: [x, 0, z] } };
  car = world.editor.place("ncl:vehicle/hatch", { instanceId: "test#car", components });
  for (const slot of [DRIVER, PASSENGER]) relay.join(slot, [x + 3, 0.2, z + slot]);
  relay.run(12);
  for (const player of world.state.players.all) sit(world.state, player, car, player.slot);
  world.queueInput({ kind: "controls", slot: DRIVER, move: [0.1, 1], yawRad: 0, pitchRad: 0 });
  relay.run(20);
  for (const isDown of [true, false]) {
    world.queueInput({ kind: "action", slot: DRIVER, action: "crouch", isDown });
    relay.run(2);
  }
  relay.run(50, noteTruth);
});

test("a moving car, its wheels, its lamps and its riders are shown as they were, in every tick", () => {
  const { mirror, screen } = relay.viewers.get(PASSENGER);
  for (let tick = 0; tick < 8; tick++) {
    relay.run(1, noteTruth);
    expect(relay.world.tick - mirror.shownTick).toBeLessThanOrEqual(4);
    const { pose, held, players } = truth.get(Math.round(mirror.shownTick));
    expect(gapBetween(screen.poseOf(car), [...pose.position, ...pose.rotation])).toBeLessThan(0.01);
    for (const [index, { position, seat }] of players.entries()) {
      const shown = screen.frame.players[index];
      expect(gapBetween([shown.position, shown.seat], [position, seat])).toBeLessThan(0.01);
    }

    const shown = screen.frame.held.filter(({ entity, anchor }) => (entity ?? anchor) === car);
    const ofKind = (all, wanted) => all.filter(({ kind }) => kind === wanted);
    expect(ofKind(held, "light").length).toBeGreaterThan(0);
    for (const kind of ["light", "glow", "paint"]) {
      expect(gapBetween(ofKind(shown, kind), ofKind(held, kind))).toBeLessThan(0.02);
    }
    expect(gapBetween(ofKind(shown, "loop"), ofKind(held, "loop"))).toBeLessThan(0.15);
    const { parts } = relay.world.state.physics.assemblies.byEntity.get(car).blueprint;
    const rimsOf = (all) =>
      ofKind(all, "part-pose").map(({ part, pose }) => {
        const [x, y, z] = parts.find(({ name }) => name === part).centre;
        return compose(pose, { position: [x, y + 0.3, z], rotation: [0, 0, 0, 1] }).position;
      });
    expect(rimsOf(held)).toHaveLength(4);
    expect(gapBetween(rimsOf(shown), rimsOf(held))).toBeLessThan(0.02);
  }
  const [before, after] = [8, 0].map((ago) => truth.get(relay.world.tick - ago).pose.position);
  expect(lengthOf(subtract(after, before))).toBeGreaterThan(0.2);
});

test("only the driver has the dashboard", () => {
  const dials = (slot) =>
    relay.viewers.get(slot).screen.frame.panels.filter(({ mod }) => mod === "vehicles");
  expect([dials(DRIVER).length, dials(PASSENGER).length]).toEqual([1, 0]);
  expect(relay.viewers.get(DRIVER).self).toMatchObject({ isDriving: true, seatIndex: 0 });
});

// It is last, because a solo frame takes what has moved from the replicator.
test("a guest who joins late is shown all that solo play shows, with what rests exactly in place", () => {
  const { world, replicator } = relay;
  const late = relay.join(2);
  const stirred = new Set();
  const noteAwake = () => {
    for (const { entity } of world.state.physics.movers.awake) stirred.add(entity);
  };
  noteAwake();
  relay.run(16, noteAwake);
  const { frame, self } = new FrameBuilder(world.state).take(2);
  const solo = new Screen().apply(frame);
  const { screen } = late;

  expect(solo.things.size).toBeGreaterThan(500);
  expect(screen.things).toEqual(solo.things);
  expect(stirred.size).toBeLessThan(solo.things.size / 4);
  const isAsleep = (id) => !stirred.has(id) && id > 0;
  const misplaced = [...solo.poses].filter(([id, parts]) =>
    parts.some((pose, part) => gapBetween(screen.poseOf(id, part), pose) > (isAsleep(id) ? 0 : 1)),
  );
  expect(misplaced).toEqual([]);
  expect(solo.lamps.size).toBeGreaterThan(0);
  expect(screen.lamps).toEqual(solo.lamps);
  expect(gapBetween(screen.frame.fields.backgrounds, frame.fields.backgrounds)).toBeLessThan(1);
  const paints = ({ held }) => held.filter(({ kind }) => kind === "paint").length;
  expect(paints(screen.frame)).toBe(paints(frame));
  expect(gapBetween(screen.frame.panels, frame.panels)).toBeLessThan(0.01);
  expect(gapBetween({ ...late.self }, self)).toBeLessThan(0.01);
  for (const slot of relay.viewers.keys()) expect(replicator.statusOf(slot).resyncs).toBe(0);
});
