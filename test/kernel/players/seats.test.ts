import { expect, test } from "vitest";
import { playerViews } from "../../../kernel/players/views.ts";
import { boxClass, distance, LANES, seat, yard } from "./yard.ts";

const cart = (seats: object[], more = {}) =>
  boxClass([1, 0.5, 1], 100, { motion: "kinematic", components: { seat: seats, ...more } });

const start = yard(
  {
    classes: {
      tandem: cart([seat({ pos: [0, 0.5, 0.4] }), seat({ pos: [0, 0.5, -0.4], driver: true })]),
      barge: boxClass([3, 0.5, 3], 900, {
        motion: "kinematic",
        components: { seat: [seat({ driver: true })] },
      }),
      car: boxClass([1.8, 1.4, 3], 900, {
        components: { seat: [seat({ pos: [0.4, 0.5, 0], driver: true })] },
      }),
      door: cart([seat({ exit: [2, 0, 0] })]),
      portal: cart([seat({ exit: [50, 0, 50] })]),
      cellar: cart([seat({ exit: [0, -2, 0] })]),
      decoy: cart([seat({ pos: [0, 900, 0] })]),
      bike: cart([seat({ pose: "ride" })]),
      liar: cart([seat({ driver: true })], { controls: { use: "Hop on", jump: "Get out" } }),
    },
  },
  {
    bb: {
      classes: { cart: cart([seat({ driver: true })]) },
      systems: {
        fail: { run: "(if (i32.gt_u (call $time.tick) (i32.const 9)) (then unreachable))" },
      },
    },
  },
);

function seated(name = "cart", [x, z] = [0, -2]) {
  const run = start();
  const ada = run.join([x, 0, z + 2]);
  const vehicle = run.put(name, [x, 0, z]);
  run.use(ada, vehicle);
  expect(ada.seat).toBe(vehicle);
  return { run, ada, vehicle };
}

/** Moves the vehicle there in steps that are too short to count as teleporting. */
function drive({ run, vehicle }, to: number[]) {
  const from = run.pose(vehicle).position;
  const ticks = Math.ceil(distance(from, to) / 2);
  for (let tick = 1; tick <= ticks; tick++) {
    run.moveTo(
      vehicle,
      from.map((m, axis) => m + ((to[axis] - m) * tick) / ticks),
    );
    run.step();
  }
  run.step(2);
}

function getOut({ run, ada }) {
  ada.press("use");
  run.step(2);
  expect(ada.seat).toBeUndefined();
}

/** On their feet there, and able to walk. */
function expectFreeAt({ run, ada }, point: number[], withinM = 0.05) {
  expect(ada.seat).toBeUndefined();
  expect(distance(ada.position, point)).toBeLessThan(withinM);
  const before = ada.position;
  ada.look(Math.PI);
  ada.move(0, 1);
  run.step(30);
  expect(distance(ada.position, before)).toBeGreaterThan(1.5);
}

test("a seat carries its occupant, whatever they press, and they get out on its left", () => {
  const ride = seated();
  ride.ada.move(1, 1);
  ride.ada.press("jump");
  drive(ride, [-30, 0, -40]);
  expect(distance(ride.ada.position, [-30, 0.5, -40])).toBeLessThan(1e-4);
  ride.ada.move(0, 0);
  getOut(ride);
  expectFreeAt(ride, [-30.9, 0, -40]);
});

test("the first in takes the driving seat, the second the other, and the third none", () => {
  const { run, ada, vehicle } = seated("tandem");
  const [bo, cy] = [run.join([1.5, 0, -2]), run.join([-1.5, 0, -2])];
  run.use(bo, vehicle);
  run.use(cy, vehicle);
  expect([bo.seat, cy.seat, cy.prompt]).toEqual([vehicle, undefined, undefined]);
  expect(run.state.players.controllerOf(vehicle)?.entity).toBe(ada.entity);
  bo.press("use");
  run.step(2);
  expect(cy.prompt).toBe("Take a seat");
  ada.leave();
  run.step();
  expect(run.state.players.controllerOf(vehicle)).toBeUndefined();
  expect(cy.prompt).toBe("Get in");
});

test("a rider is told to get off, not out", () => {
  expect(seated("bike").ada.prompt).toBe("Get off");
});

test("a class labels the controls, but the way out is in the kernel's words", () => {
  const ride = seated("liar");
  expect(playerViews(ride.run.state)[0]).toMatchObject({
    prompt: "Get out",
    help: [{ action: "jump", label: "Get out", mod: "aa" }],
    seat: { entity: ride.vehicle, pose: "sit" },
  });
  getOut(ride);
  ride.ada.lookAt(ride.vehicle);
  expect(ride.run.step() && ride.ada.prompt).toBe("Hop on");
});

test.each([
  ["that the class gives is used", "door", [2, 0, -2]],
  ["that is far away is ignored", "portal", [-0.9, 0, -2]],
  ["that is underground is ignored", "cellar", [-0.9, 0, -2]],
])("an exit %s", (_, name, point) => {
  const ride = seated(name);
  getOut(ride);
  expectFreeAt(ride, point);
});

test("an exit is not taken through a wall", () => {
  const ride = seated("door");
  const screen = ride.run.put("screen", [1, 0, -2]);
  ride.run.world.editor.set(screen, "transform", { rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
  ride.run.step(2);
  getOut(ride);
  expectFreeAt(ride, [-0.9, 0, -2]);
});

test("a seat that is far from its thing cannot be sat in", () => {
  const run = start();
  const ada = run.join();
  run.use(ada, run.put("decoy", [0, 0, -2]));
  expect(ada.seat).toBeUndefined();
});

test("a player gets out while the seat's mod faults, and after it is suspended", () => {
  for (const [tick, status] of [
    [10, "running"],
    [30, "suspended"],
  ]) {
    const ride = seated("bb:class/cart");
    ride.run.step(tick - ride.run.world.tick);
    getOut(ride);
    expect(ride.run.report("bb")).toMatchObject({ status, faults: [{ kind: "trap" }] });
    expectFreeAt(ride, [-0.9, 0, -2]);
  }
});

test("a seat that is despawned leaves its occupant standing", () => {
  const ride = seated();
  ride.run.state.entities.destroy([ride.vehicle]);
  expect(playerViews(ride.run.state)[0].seat).toBeUndefined();
  ride.run.step();
  expectFreeAt(ride, [0, 0, -2], 1);
});

test("a seat that teleports leaves its occupant behind", () => {
  const ride = seated();
  ride.run.moveTo(ride.vehicle, [90_000, 5000, 0]);
  ride.run.step();
  expectFreeAt(ride, [0, 0, -2], 1);
});

test.each([
  ["so high that the fall would never end", [0, 1500, -2]],
  ["inside the base world's wall", [LANES.wall, 0, -13]],
  ["inside a mod's building", [-50, 0, -50]],
])("getting out %s returns the player to where they got in", (_, point) => {
  const ride = seated();
  ride.run.put("hall", [-50, 0, -50]);
  drive(ride, point);
  expect(ride.ada.seat).toBe(ride.vehicle);
  getOut(ride);
  expectFreeAt(ride, [0, 0, 0]);
});

test("a player who gets out in the sky falls from there, and lands unhurt", () => {
  const ride = seated();
  drive(ride, [-30, 400, -40]);
  getOut(ride);
  expect(distance(ride.ada.position, [-30.9, 400.5, -40])).toBeLessThan(0.05);
  ride.run.step(9 * 60);
  expect(ride.ada.health).toBe(1);
  expectFreeAt(ride, [-30.9, 0, -40]);
});

test("a player who gets out over water falls in, and is put back where they got in", () => {
  const ride = seated("cart", [-20, 20]);
  drive(ride, [0, 0, 400]);
  getOut(ride);
  expect(ride.ada.position[2]).toBeCloseTo(400, 1);
  ride.run.step(60);
  expectFreeAt(ride, [-20, 0, 22]);
});

test("the driver of a boat steps onto its deck at sea", () => {
  const ride = seated("barge", [-20, 20]);
  drive(ride, [0, 0, 400]);
  getOut(ride);
  ride.run.step(60);
  expect(distance(ride.ada.position, [-0.9, 0.5, 400])).toBeLessThan(0.05);
});

test("the driver of a car steps out of the nearer side, and not onto its roof", () => {
  const ride = seated("car", [-20, 20]);
  getOut(ride);
  expectFreeAt(ride, [-18.7, 0, 20]);
});

test("a seat that sinks gives its occupant back to the land", () => {
  const ride = seated("cart", [-20, 20]);
  drive(ride, [-20, 0, 150]);
  drive(ride, [-20, -10, 150]);
  ride.run.step(30);
  expectFreeAt(ride, [-20, 0, 22]);
});

test("with the seat, the way in and the spawn all built over, a player is put outside", () => {
  const ride = seated();
  ride.run.put("hall", [0, -1, 0]);
  ride.run.step(2);
  getOut(ride);
  expectFreeAt(ride, [-12, 0, 0]);
});

test("a seat that chases the player who left it cannot take them back", () => {
  const ride = seated();
  ride.ada.hold("use");
  for (let tick = 0; tick < 60; tick++) {
    ride.run.moveTo(ride.vehicle, ride.ada.position);
    ride.run.step();
    expect(ride.ada.seat).toBeUndefined();
  }
});

test("a player who is caged by a mod's walls can respawn, outside a cage round the spawn too", () => {
  const run = start();
  const ada = run.join();
  for (const side of [-1, 1]) {
    run.put("screen", [0, 0, side * 0.5]);
    const wall = run.put("screen", [side * 0.5, 0, 0]);
    run.world.editor.set(wall, "transform", { rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
  }
  run.step(2);
  ada.respawn();
  run.step();
  expect(distance(ada.position, [0, 0, 0])).toBeGreaterThan(0.8);
});

test("respawning works from a seat, and frees it", () => {
  const ride = seated("cart", [-20, 20]);
  ride.ada.respawn();
  ride.run.step();
  expect(ride.run.state.players.occupantOf(ride.vehicle, 0)).toBeUndefined();
  expectFreeAt(ride, [0, 0, 0]);
});
