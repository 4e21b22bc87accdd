import { expect, test } from "vitest";
import { packRow } from "../../../../host/net/wire/rows.ts";
import { ENTRY_KINDS, Entry } from "../../../../host/net/wire/state/packet.ts";
import { RandomStream } from "../../../../kernel/mod/random-stream.ts";
import { poseOf } from "../../../../kernel/space/entity-pose.ts";
import { playing } from "../../../fixtures/errands.ts";
import { gapBetween } from "./relay.ts";
import { errands, hosted, UPRIGHT } from "./small-world.ts";

test("a spawn binds its entity to its instance id, class and mod, and a despawn follows", () => {
  const { state, relay, viewer, place } = hosted(errands);
  const placed = [...viewer.mirror.things.values()].find(({ iid }) => iid?.endsWith("barrow"));
  expect(placed).toMatchObject({ classId: "yard:class/cart", mod: "yard", epoch: 0 });
  expect(state.entities.instanceIds.get(placed.eid)).toBe(placed.iid);

  const marker = place("quiet:class/marker", [1.234567, 2, 3]);
  relay.run(6);
  expect(viewer.screen.poseOf(marker)).toEqual([Math.fround(1.234567), 2, 3, ...UPRIGHT]);
  state.entities.destroy([marker]);
  relay.run(6);
  expect(viewer.screen.things.has(marker)).toBe(false);
  expect(viewer.mirror.things.has(marker)).toBe(false);
});

test("a change of hands reaches the spawn, and then a row of an earlier epoch is dropped", () => {
  const { state, relay, viewer, place } = hosted();
  const eid = place("quiet:class/marker", [1, 0, 0]);
  relay.run(4);
  const title = { entity: eid, epoch: 0xffff, owner: state.players.inSlot(0).entity };
  relay.run(1);
  relay.run(1, () => state.ownership.add(title));
  const thing = viewer.mirror.things.get(eid);
  expect([thing.owner, thing.epoch, thing.rows[0].epoch]).toEqual([0, 0xffff, 0xffff]);
  // Nobody may own a marker, so the next tick takes it back, and the epoch wraps.
  relay.run(2);
  expect([thing.owner, thing.epoch]).toEqual([undefined, 0]);

  const placeAfterRowOf = (epoch: number) => {
    viewer.isReading = false;
    relay.run(2);
    const row = packRow({ ...thing.rows[0], epoch, position: [9, 0, 0] });
    viewer.mirror.receive(
      Uint8Array.of(...viewer.inFlight.pop(), ENTRY_KINDS + Entry.rows, ...row),
    );
    return thing.rows[0].position[0];
  };
  expect([0xffff, 0].map(placeAfterRowOf)).toEqual([1, 9]);
});

test("rows come at 30, 20 and 5 Hz by distance, and a world at rest costs only headers", () => {
  const { world, relay, viewer, place, moveTo } = hosted();
  const rows = viewer.rowCounts;
  const movers = [20, 150, 900].map((x) => [place("quiet:class/marker", [x, 1, 0]), x]);
  const move = () => {
    for (const [entity, x] of movers) moveTo(entity, [x, 1, world.tick / 20]);
  };
  relay.run(24, move);
  rows.clear();
  relay.run(120, move);
  expect(movers.map(([entity]) => rows.get(entity) / 2)).toEqual([30, 20, 5]);
  relay.run(120);
  expect(relay.rateOver(60, 0)).toBeLessThanOrEqual(30 * 5);
});

test("through jitter and a stall a falling body never jumps, and it lands exactly", () => {
  const { state, relay, viewer, place } = hosted();
  const crate = place("quiet:class/crate", [5, 30, 5]);
  const random = RandomStream.named("1", "test", "jitter");
  const heights = [];
  for (let tick = 0; tick < 120; tick++) {
    viewer.isReading = (tick < 70 || tick > 80) && random.nextFraction() < 0.5;
    relay.run(1);
    if (viewer.screen.things.has(crate)) heights.push(viewer.screen.poseOf(crate)[1]);
  }
  const falls = heights.slice(1).map((y, index) => heights[index] - y);
  expect(heights.at(-1)).toBeLessThan(20);
  expect(Math.min(...falls)).toBeGreaterThanOrEqual(0);
  // It reaches 20 m/s, which is a third of a metre in a tick.
  expect(Math.max(...falls)).toBeLessThan(0.5);
  expect(Math.min(...falls.slice(70, 85))).toBeGreaterThan(0.05);

  viewer.isReading = true;
  relay.run(300);
  const { position, rotation } = poseOf(state, crate);
  expect(viewer.screen.poseOf(crate)).toEqual([...position, ...rotation]);
});

test("a teleport is not shown on the way, however far outside a row's ranges it goes", () => {
  const { relay, viewer, place, moveTo } = hosted();
  const marker = place("quiet:class/marker", [0, 0, 0]);
  relay.run(10);
  const seen = new Set();
  moveTo(marker, [-90_000, 5000, 12]);
  for (let tick = 0; tick < 30; tick++) {
    relay.run(1);
    seen.add(viewer.screen.poseOf(marker).slice(0, 3).join());
  }
  expect([...seen]).toEqual(["0,0,0", "-90000,5000,12"]);
});

test("parts that go their own ways, and debris, are shown where they are", () => {
  const { state, relay, viewer, place } = hosted();
  const hatch = place("quiet:class/hatch", [20, 1, 20]);
  relay.run(2);
  const lid = state.physics.exactPart(hatch, 1);
  state.physics.push(lid, [0, 0, 5 * lid.massKg]);
  state.physics.debris.scatter("quiet:class/crate", { position: [9, 2, 9], rotation: UPRIGHT });
  relay.run(240);
  const [[id, piece]] = state.physics.debris.pieces;
  expect(viewer.screen.things.get(id).classId).toBe("quiet:class/crate");
  expect(gapBetween(viewer.screen.poseOf(id), [...piece.parts[0].lanes.slice(0, 7)])).toBe(0);
  expect(gapBetween(viewer.screen.poseOf(hatch, 1), [...lid.lanes.slice(0, 7)])).toBe(0);
  expect(gapBetween(viewer.screen.poseOf(hatch, 1), viewer.screen.poseOf(hatch))).toBeGreaterThan(
    1,
  );
});

test("a guest's own pose carries its riders, and gives way to the server's without a jump", () => {
  const { world, relay, viewer, place } = hosted(errands);
  const cart = place("yard:class/cart", [0, 0.25, 8]);
  relay.run(60);
  playing(world).seat(0, cart);
  relay.run(60);
  const { mirror, screen } = viewer;
  const [x] = viewer.self.position;
  const poses = new Map([[cart, [{ position: [2, 0.25, 8], rotation: UPRIGHT }]]]);
  const { frame, self } = mirror.take({ poses, shows: () => false });
  expect([screen.apply(frame).poseOf(cart)[0], self.position[0] - x]).toEqual([
    2,
    expect.closeTo(2, 2),
  ]);
  relay.run(1);
  expect(screen.poseOf(cart)[0]).toBeGreaterThan(1.5);
  relay.run(45);
  expect(screen.poseOf(cart)[0]).toBe(poseOf(world.state, cart).position[0]);
});
