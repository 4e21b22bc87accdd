// A round trip takes 300 ms in all of these, give or take 60.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { apart, Party } from "../party.ts";
import {
  besideSaloon,
  getIn,
  ground,
  partyOn,
  place,
  SALOON,
  seenAboard,
  Trail,
  takeTheWheel,
} from "./ground.ts";

const speedOf = ({ self }) => Math.hypot(...self.velocity);

describe("each kind of vehicle", () => {
  /** Each is 200 m east of the last. `door` is where its driver stands, and `lift` a key to hold. */
  const FLEET = [
    { id: SALOON, door: [2, 0, 0] },
    { id: "ncl:vehicle/double-decker", door: [2.2, 0, 0] },
    { id: "ncl:vehicle/bicycle", door: [1.2, 0, 0] },
    { id: "ncl:vehicle/launch", door: [1.8, 0, 0], y: 0.77 },
    { id: "ncl:vehicle/helicopter", door: [2, 0, 0], lift: "jump" },
    { id: "hoverboard:vehicle/board", door: [1.2, 0, 0], y: 0.4 },
  ];
  const rides = new Map();
  let party: Party;

  beforeAll(() => {
    party = new Party(ground);
    place(party, "core:zone/water", [800, 1, 0], { owner: "ncl", kv: { size: [190, 1, 400] } });
    for (const [index, { id, door, y = 0, lift }] of FLEET.entries()) {
      const x = 200 * (index + 1);
      const vehicle = place(party, id, [x, y, 0]);
      const friend = party.invite(`Driver ${index}`, { at: door.with(0, x + door[0]) });
      rides.set(id, { vehicle, friend, lift, start: [x, y, 0], trail: new Trail(friend, vehicle) });
    }
    const all = [...rides.values()];
    party.gather();
    for (const { friend, start, lift } of all) {
      friend.lookAt(start.with(1, start[1] + 0.4));
      friend.press("use");
      if (lift) friend.hold(lift);
    }
    party.until(() => all.every(({ friend, vehicle }) => friend.body === vehicle));
    for (const [right, ticks] of [
      [0, 200],
      [0.4, 80],
    ]) {
      for (const { friend } of all) friend.move(right, 1);
      party.run(ticks, () => {
        for (const { trail } of all) trail.note();
      });
    }
    for (const ride of all) ride.foreseen = ride.friend.sees(ride.vehicle);
    const ticks = all.map(({ friend }) => friend.guest.predictor.state.tick);
    party.run(30, () => {
      for (const [index, ride] of all.entries()) {
        if (party.world.tick === ticks[index]) ride.found = party.placeOf(ride.vehicle);
      }
    });
  });
  afterAll(() => party.end());

  test.each(FLEET)("$id goes where its driver's own kernel foresaw, uncorrected", ({ id }) => {
    const { friend, vehicle, start, foreseen, found, trail } = rides.get(id);
    expect([friend.body, friend.corrections, friend.faults]).toEqual([vehicle, [], []]);
    expect(apart(foreseen, start)).toBeGreaterThan(5);
    // A tick's travel, since the server's queue may have grown by a step meanwhile.
    expect(apart(foreseen, found)).toBeLessThan(0.05 + speedOf(friend) / 60);
    expect(trail.worstJerkM).toBeLessThan(0.03);
  });
});

test("the wheel, the pedals, the lamps and the dial answer in the next tick, long before the server hears", () => {
  const party = partyOn();
  const { car, friend } = besideSaloon(party, "Ada", [50, 0]);
  takeTheWheel(party.gather(), friend, car);
  party.run(30);
  const held = (kind: string) => friend.screen.frame.held.filter((one) => one.kind === kind);
  const shown = () => ({
    wheel: held("part-pose").find(({ part }) => part === "wheel_fl").pose.rotation[1],
    engine: held("loop")[0].gain,
    revs: friend.widgets("dial")[0].fraction,
    northM: -friend.sees(car)[2],
    lamps: held("glow").filter(({ name }) => name === "head").length,
  });
  const before = shown();
  friend.move(-1, 1);
  friend.press("crouch");
  party.run(1);
  const after = shown();
  for (const key of ["wheel", "engine", "revs", "northM"]) {
    expect(after[key], key).toBeGreaterThan(before[key]);
  }
  expect(after.lamps).toBe(1 - before.lamps);
  expect(friend.player.move).toEqual([0, 0]);
});

test("a passenger rides along, and the car is drawn once and without a break as it changes hands", () => {
  const party = partyOn();
  const { car, friend: ada } = besideSaloon(party, "Ada", [50, 0]);
  const bob = party.invite("Bob", { at: [48, 0, 0] });
  party.gather().run(30);
  const trail = new Trail(ada, car);
  const wheelCounts = new Set();
  const note = () => {
    trail.note();
    wheelCounts.add(ada.screen.frame.held.filter(({ kind }) => kind === "part-pose").length);
  };
  ada.lookAt([50, 0.5, 0]);
  ada.press("use");
  party.run(45, note);
  getIn(party, bob, car);
  ada.move(0.1, 1);
  party.run(150, note);

  expect([ada.body, bob.body, bob.self.isDriving]).toEqual([car, undefined, false]);
  expect(speedOf(ada)).toBeGreaterThan(10);
  for (const viewer of [ada, bob]) {
    expect(apart(seenAboard(viewer, car, ada.self.entity), [0.36, 0.42, 0])).toBeLessThan(0.01);
    expect(apart(seenAboard(viewer, car, bob.self.entity), [-0.36, 0.42, 0])).toBeLessThan(0.01);
  }

  // Her picture of it is a round trip ahead of the server's, which is over 4 m here.
  const speedMs = speedOf(ada);
  ada.press("use");
  ada.move(0, 0);
  let northM = -Infinity;
  party.run(60, () => {
    note();
    expect(-ada.sees(car)[2]).toBeGreaterThan(northM);
    northM = -ada.sees(car)[2];
  });
  expect([ada.body, ada.self.seat, bob.self.seat.entity]).toEqual([
    ada.self.entity,
    undefined,
    car,
  ]);
  expect(trail.worstJerkM).toBeLessThan(speedMs / 60);
  expect([[...wheelCounts], ada.corrections]).toEqual([[4], []]);
});

test("one who gets in as they walk up is never drawn back along their way", () => {
  const party = partyOn();
  const car = place(party, SALOON, [50, 0, 0]);
  const ada = party.invite("Ada", { at: [56, 0, 0] });
  party.gather().run(30);
  ada.lookAt([50, 0.5, 0]);
  ada.move(0, 1);
  party.until(() => ada.self.position[0] < 53);
  ada.lookAt([50, 0.5, 0]);
  ada.press("use");
  const eastsM = [];
  party.run(45, () => eastsM.push(ada.self.seat ? undefined : ada.sees(ada.self.entity)[0]));
  const onFootM = eastsM.filter((eastM) => eastM !== undefined);
  expect([ada.body, onFootM.length > 10]).toEqual([car, true]);
  expect(Math.max(...onFootM.slice(1).map((eastM, at) => eastM - onFootM[at]))).toBeLessThan(0.02);
});

test("a driver has the server's ice, its build of their car and its burst tyre, but keeps their own light switch", () => {
  const party = partyOn();
  for (let zM = -20; zM < 4; zM++) {
    for (const xM of [49, 51]) party.world.editor.setField("ice", 0.5, { xM, zM });
  }
  const kv = { build: { slots: { engine: "ncl:vpart/turbo" } } };
  const { car, friend } = besideSaloon(party, "Ada", [50, 0], { kv });
  takeTheWheel(party.gather(), friend, car);
  const { entities, vocabulary } = friend.guest.predictor.state;
  const own = (field: string) => entities.value(car, vocabulary.columns.named(field))[0];
  friend.move(0, 1);
  party.run(90);
  const { state } = friend.guest.predictor;
  const ice = state.gridOf(vocabulary.fields.named("ice"));
  expect([ice.sample(51, -2), state.instances.of(car).kv, friend.corrections]).toEqual([
    0.5,
    kv,
    [],
  ]);

  party.world.editor.set(car, "vehicles:car", { flatTyres: 4 });
  friend.press("crouch");
  friend.move(0, 0);
  party.run(45, () => expect(own("vehicles:car.isLightSwitched")).toBe(1));
  expect(own("vehicles:car.flatTyres")).toBe(4);
  expect(friend.widgets("text")).toEqual([{ kind: "text", text: "Flat tyre" }]);
});

test("a blast reaches a driver as a correction, which their picture closes on gradually", () => {
  const party = partyOn();
  const { car, friend } = besideSaloon(party, "Ada", [50, 0]);
  takeTheWheel(party.gather(), friend, car);
  const trail = new Trail(friend, car);
  const { physics } = party.world.state;
  physics.shove(car, [8 * physics.part(car).massKg, 0, 0]);
  party.run(150, trail.note);
  expect(friend.corrections).toEqual(["pushed"]);
  expect(party.placeOf(car)[0]).toBeGreaterThan(52);
  expect(apart(friend.sees(car), party.placeOf(car))).toBeLessThan(0.02);
  expect(trail.worstJerkM).toBeLessThan(0.25);
});

test("a driver whose line drops finds themselves at the wheel again", () => {
  const party = partyOn();
  const { car, friend } = besideSaloon(party, "Ada", [50, 0]);
  takeTheWheel(party.gather(), friend, car);
  friend.move(0, 1);
  party.run(50);
  friend.link.cut();
  party.run(10);
  expect([friend.guest.closing.reason, party.world.state.ownership.ownerOf(car)]).toEqual([
    "lost",
    undefined,
  ]);
  friend.connect();
  party.until(() => friend.body === car);
  const speedMs = speedOf(friend);
  friend.move(0, 1);
  party.run(60);
  expect(speedOf(friend)).toBeGreaterThan(speedMs + 2);
  expect([friend.self.isDriving, friend.corrections]).toEqual([true, []]);
});

test("a driver whose game stalls for two seconds loses the car, and gets it back where the server has it", () => {
  const party = partyOn();
  const { car, friend } = besideSaloon(party, "Ada", [50, 0]);
  takeTheWheel(party.gather(), friend, car);
  friend.move(0, 1);
  party.run(40);
  friend.isFrozen = true;
  party.run(120);
  friend.isFrozen = false;
  party.run(90);
  const rulings = friend.rulings.slice(-2).map(({ kind, reason }) => reason ?? kind);
  expect([rulings, friend.body, friend.player.move]).toEqual([["silent", "grant"], car, [0, 1]]);
  // Her picture is under half a second ahead.
  expect(apart(friend.sees(car), party.placeOf(car))).toBeLessThan(speedOf(friend) / 2);
});

test("the Metro stays the server's, and still answers its driver", () => {
  const party = partyOn();
  const path = [
    [0, 0, 40],
    [0, 0, -200],
  ];
  place(party, "core:rail/track", [50, 0, 0], { owner: "ncl", kv: { path } });
  const train = place(party, "ncl:vehicle/metro-car", [50, 0, 0]);
  const friend = party.invite("Ada", { at: [50, 0.9, -4.6] });
  getIn(party.gather(), friend, train, [49.4, 1.3, -5.9]);
  friend.move(0, 1);
  party.until(() => friend.sees(train)[2] < -0.1);
  expect([friend.body, friend.self.isDriving]).toEqual([undefined, true]);
  expect(apart(seenAboard(friend, train, friend.self.entity), [-0.6, 1.3, -5.9])).toBeLessThan(
    0.01,
  );
});
