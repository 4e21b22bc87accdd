// A guest's own body among things that others move. A round trip takes 300 ms, give or take 60.
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../../../host/disk/install-root.ts";
import { FULL_HEALTH_J } from "../../../../kernel/players/health.ts";
import { openFolder } from "../../../fixtures/compiled-world.ts";
import { apart } from "../party.ts";
import {
  besideSaloon,
  partyOn,
  place,
  seenAboard,
  Trail,
  takeTheWheel,
  withTownMods,
} from "./ground.ts";

const speedOf = ({ self }) => Math.hypot(...self.velocity);

test("a walker moves and jumps in the next tick, barges a bin, and everyone ends up seeing what the server has", () => {
  const party = partyOn();
  const bin = place(party, "ncl:prop/bin-green", [50.1, 0, -3]);
  const ada = party.invite("Ada", { at: [50, 0, 0] });
  const bob = party.invite("Bob", { at: [55, 0, 0] });
  const cyd = party.invite("Cyd", { at: [60, 0, 0], predicts: false });
  party.gather().run(10);
  for (const friend of party.friends) friend.move(0, 1);
  bob.press("jump");
  party.run(1);
  // From rest, at 36 m/s² for a tick.
  expect(ada.self.position[2]).toBeCloseTo(-36 / 3600, 4);
  expect([bob.self.position[1] > 0.09, bob.self.grounded]).toEqual([true, false]);
  expect([ada.player.position[2], cyd.self.position[2]]).toEqual([0, 0]);

  party.until(() => apart(ada.sees(bin), [50.1, 0, -3]) > 0.1);
  expect(apart(party.placeOf(bin), [50.1, 0, -3])).toBeLessThan(0.01);
  for (const friend of party.friends) friend.move(0, 0);
  party.run(200);
  const entities = [bin, ...party.friends.map(({ self }) => self.entity)];
  for (const friend of party.friends) {
    for (const entity of entities) {
      expect(party.placeOf(entity)[2]).toBeLessThan(-2);
      expect(apart(friend.sees(entity), party.placeOf(entity))).toBeLessThan(0.01);
    }
    expect(friend.corrections).toEqual([]);
  }
});

test("a walker is steady on the floor of a bus that someone else drives, and both see them in the same place on it", () => {
  const party = partyOn();
  const bus = place(party, "ncl:vehicle/double-decker", [50, 0, 0]);
  const ada = party.invite("Ada", { at: [52.2, 0, -4] });
  const bob = party.invite("Bob", { at: [49.7, 0.5, 3] });
  takeTheWheel(party.gather(), ada, bus, [50.7, 1, -4.4]);
  const aboard = (viewer) => seenAboard(viewer, bus, bob.self.entity);
  const stood = aboard(bob);
  ada.move(0.2, 1);
  party.run(160, () => expect(apart(aboard(bob), stood)).toBeLessThan(0.02));
  expect([speedOf(ada) > 4, bob.self.floorYawRad < -0.02]).toEqual([true, true]);

  bob.move(0, 1);
  party.run(30);
  bob.move(0, 0);
  party.run(50);
  expect(stood[2] - aboard(bob)[2]).toBeCloseTo(2, 0);
  expect(apart(aboard(ada), aboard(bob))).toBeLessThan(0.02);
  expect(apart(bob.player.gait.platform.local.position, aboard(bob))).toBeLessThan(0.02);
  expect([ada.corrections, bob.corrections]).toEqual([[], []]);
});

test("a van carries its load and sends a cone flying, and its driver sees and hears that at once", () => {
  const party = partyOn();
  const van = place(party, "ncl:vehicle/van", [50, 0, 0]);
  const parcel = place(party, "ncl:prop/parcel", [50, 0.6, 0.2]);
  const cone = place(party, "ncl:prop/cone", [50, 0, -12]);
  const ada = party.invite("Ada", { at: [52, 0, -1] });
  takeTheWheel(party.gather(), ada, van, [50.5, 0.9, -1]);
  const trail = new Trail(ada, van);
  const knocks = () => ada.screen.oneShots.filter(({ position }) => position[2] < -11);
  ada.move(0, 0.6);
  party.until(() => trail.note() ?? ada.sees(cone)[2] < -12.1);
  expect([party.placeOf(cone)[2], knocks().length > 0]).toEqual([expect.closeTo(-12, 2), true]);

  const heard = knocks()[0];
  const speedMs = speedOf(ada);
  party.run(45, trail.note);
  expect(knocks().filter(({ position }) => apart(position, heard.position) < 0.05)).toEqual(
    knocks().slice(0, 1),
  );
  expect([speedOf(ada) > speedMs, trail.worstJerkM < 0.01]).toEqual([true, true]);
  expect(apart(seenAboard(ada, van, parcel), [0, 0.58, 0.2])).toBeLessThan(0.2);
  expect(ada.corrections).toEqual([]);
});

test("two who drive level see each other level, and when they collide neither sees one car inside the other", () => {
  const party = partyOn();
  const drivers = [besideSaloon(party, "Ada", [50, 0]), besideSaloon(party, "Bob", [54, 0])];
  party.gather();
  for (const { friend, car } of drivers) takeTheWheel(party, friend, car);
  const [ada, bob] = drivers;
  const gaps = () => [
    seenAboard(ada.friend, ada.car, bob.car),
    seenAboard(bob.friend, bob.car, ada.car),
  ];
  for (const { friend } of drivers) friend.move(0, 0.8);
  party.run(150);
  // Drawn as late as a passenger sees it, the other would be over 4 m behind.
  expect(speedOf(ada.friend)).toBeGreaterThan(10);
  for (const gap of gaps()) expect(Math.abs(gap[2])).toBeLessThan(1);

  ada.friend.move(0.6, 0.8);
  let leastM = Infinity;
  party.run(90, () => {
    leastM = Math.min(leastM, ...gaps().map((gap) => Math.hypot(...gap)));
  });
  // Each is 1.8 m wide.
  expect(leastM).toBeGreaterThan(1.5);
  expect(Math.abs(party.placeOf(bob.car)[0] - 54)).toBeGreaterThan(0.2);
});

test("what the gravity gun holds stays in front of one who walks, and all see it thrown", async () => {
  const party = partyOn(
    await openFolder(join(INSTALL_ROOT, "examples/gravity_gun"), withTownMods()),
  );
  const ada = party.invite("Ada", { at: [0.5, 0, -2.2] });
  const bob = party.invite("Bob", { at: [9, 0, 0], predicts: false });
  const crate = place(party, "ncl:prop/crate", [0.5, 0, -9]);
  party.gather().run(60);
  const gun = [...ada.screen.things.values()].find(({ classId }) => /^gravity_gun/.test(classId));
  ada.lookAt(ada.sees(gun.id));
  ada.press("use");
  party.until(() => ada.self.holding === gun.id, 60);
  ada.lookAt([0.5, 0.3, -9]);
  ada.press("secondary");
  party.run(5);
  ada.steer({ yawRad: 0, pitchRad: 0.1 });
  party.run(90);

  const aheadM = (viewer = ada) => ada.self.position[2] - viewer.sees(crate)[2];
  const stillM = aheadM();
  let leastM = stillM;
  ada.move(0, 1);
  party.run(60, () => {
    leastM = Math.min(leastM, aheadM());
  });
  expect(stillM).toBeCloseTo(2.6, 0);
  expect(leastM).toBeGreaterThan(stillM - 0.8);

  ada.move(0, 0);
  ada.press("primary");
  party.until(() => aheadM(ada) > 10 && aheadM(bob) > 10, 90);
  expect(ada.corrections).toEqual([]);
});

test("one who is knocked down loses their character to the server, and has it again when they get up", () => {
  const party = partyOn();
  const ada = party.invite("Ada", { at: [50, 0, 0] });
  party.gather();
  ada.move(0, 1);
  party.run(30);
  const { entity } = ada.self;
  party.world.state.players.hurt(entity, FULL_HEALTH_J, entity);
  party.until(() => ada.self.isDown, 30).run(40);
  const fallenAt = ada.sees(entity);
  expect([ada.body, apart(fallenAt, ada.player.position) < 0.05]).toEqual([undefined, true]);
  party.until(() => ada.body === entity).run(30);
  expect([ada.self.isDown, apart(ada.sees(entity), fallenAt) > 1]).toEqual([false, true]);
  expect(ada.corrections).toEqual([]);
});
