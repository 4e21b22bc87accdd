// Fifty hatchbacks, each with a player at the wheel, driving up the town's avenues at 10 m/s.
//
// "Update and step" is the vehicles mod's simulation systems, with their host calls and commits, and
// the kernel's whole physics step. The peer is restored from our engine's own snapshot, so it has the
// same town and the same bodies. It runs Rapier's ray-cast vehicle controller on them and then the
// bare pipeline. The two take turns, 10 ticks at a time, and each figure is the median tick's. The `post`
// systems are timed apart, since the peer shows nothing.
//
// Fuel is the most that any one tick took, with all of the mod's systems.
// What parked cars add is found by taking the drivers out, against the town with none of these cars.
import assert from "node:assert/strict";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics, rapier } from "../../kernel/physics/engine/load.ts";
import { Supervisor } from "../../kernel/schedule/supervisor.ts";
import { ScriptedPlayer } from "../../sdk/testing/scripted-player.ts";
import { stepBare } from "./bare-rapier.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const CARS = 50;
const HATCH = "ncl:vehicle/hatch";
const SPEED_MS = 10;
const GAP_M = 12;
const ROAD_AHEAD_M = 170;
const TICKS_PER_TURN = 10;
const WARM_TURNS = 45;
const TURNS = 45;

const undoings: (() => void)[] = [];

/** On the crown of an avenue, facing north, with a clear road ahead. */
function startingGrid({ modSet, state }: World): number[][] {
  const { registry } = modSet.catalogue.get("ncl:world/town", "base");
  const junctions = registry.filter(({ kind }) => kind === "junction");
  const clearance = { kind: "box", dims: [2.2, 1.5, ROAD_AHEAD_M] };
  const places = [];
  for (const x of new Set(junctions.map(({ position }) => position[0]))) {
    const stops = junctions
      .filter(({ position }) => position[0] === x)
      .map(({ position }) => position[2]);
    for (let z = Math.max(...stops); z > Math.min(...stops) + ROAD_AHEAD_M; z -= GAP_M) {
      const ahead = { position: [x, 0.8, z + 3 - ROAD_AHEAD_M / 2], rotation: [0, 0, 0, 1] };
      if (state.physics.queries.overlaps(clearance, ahead).length === 0) places.push([x, 0, z]);
    }
  }
  assert(places.length >= CARS, `The town has room for only ${places.length} cars.`);
  return places.slice(0, CARS);
}

function run(world: World, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) world.step();
}

export function seatDrivers(world: World) {
  const grid = startingGrid(world);
  const cars = grid.map((position, slot) => {
    const at = { position: [position[0] + 1.6, 0.05, position[2]] };
    world.queueInput({ kind: "join", slot, name: `Driver ${slot}`, at });
    const placement = { instanceId: `bench#${slot}`, components: { transform: { position } } };
    return world.editor.place(HATCH, placement);
  });
  run(world, 90);
  const drivers = cars.map((car, slot) => {
    const driver = new ScriptedPlayer(world, world, "vehicles", world.state.players.inSlot(slot));
    driver.lookAt(car);
    driver.press("use");
    return driver;
  });
  run(world, 20);
  assert.deepEqual(
    drivers.map(({ seat }) => seat),
    cars,
  );
  return { bodies: cars.map((car) => world.state.physics.part(car)), drivers };
}

function peerOf(world: World, bodies) {
  const peer = rapier().World.restoreSnapshot(world.state.physics.scene.engine.snapshot());
  const { joints, components } = world.modSet.catalogue.resolvedClass(HATCH);
  const controllers = bodies.map(({ body }) => {
    const controller = peer.createVehicleController(peer.getRigidBody(body));
    controller.setIndexForwardAxis = 2;
    for (const [index, { part, radiusM, suspension }] of components.vehicle.wheels.entries()) {
      const [x, y, z] = joints.find(({ b }) => b === part).anchor;
      const [down, axle] = [
        { x: 0, y: -1, z: 0 },
        { x: 1, y: 0, z: 0 },
      ];
      controller.addWheel({ x, y, z }, down, axle, suspension.restM, radiusM);
      controller.setWheelSuspensionStiffness(index, 28);
      controller.setWheelSuspensionCompression(index, 2.4);
      controller.setWheelSuspensionRelaxation(index, 3);
    }
    return controller;
  });
  const speeds = () => controllers.map((one) => -one.chassis().linvel().z);
  const steer = () => {
    for (const [index, speedMs] of speeds().entries()) {
      controllers[index].chassis().wakeUp();
      for (const wheel of [0, 1])
        controllers[index].setWheelEngineForce(wheel, speedMs < SPEED_MS ? 1500 : 0);
    }
  };
  const step = () => {
    for (const controller of controllers) controller.updateVehicle(peer.timestep);
    stepBare(peer);
  };
  return { speeds, steer, step };
}

/** Adds the time that a method takes to `spent`, under the name that its arguments give. */
function timed(spent, owner, method: string, nameOf: (...args) => string): void {
  const original = owner[method];
  owner[method] = function (...args) {
    const name = nameOf(...args);
    spent[name] = (spent[name] ?? 0) + millisecondsOf(() => original.apply(this, args));
  };
  undoings.push(() => Object.assign(owner, { [method]: original }));
}

function race(world: World, { bodies, drivers }: ReturnType<typeof seatDrivers>) {
  const peer = peerOf(world, bodies);
  const mod = world.state.mods.named("vehicles");
  const spent: Record<string, number> = {};
  timed(spent, world.state.physics, "step", () => "step");
  timed(spent, Supervisor.prototype, "run", (system) => {
    if (system.mod !== mod) return "others";
    return system.cosmetic ? "show" : "update";
  });
  const ticks = [];
  for (let turn = -WARM_TURNS; turn < TURNS; turn++) {
    for (const [index, driver] of drivers.entries()) {
      driver.drive({ throttle: -bodies[index].velocity[2] < SPEED_MS ? 0.6 : 0.1 });
    }
    peer.steer();
    const ours = Array.from({ length: TICKS_PER_TURN }, () => {
      Object.assign(spent, { update: 0, step: 0, show: 0 });
      world.step();
      return { ...spent };
    });
    for (const tick of ours) {
      const peerMs = millisecondsOf(peer.step);
      if (turn >= 0) ticks.push({ ...tick, peer: peerMs });
    }
  }
  for (const undo of undoings.splice(0)) undo();
  const speeds = [...peer.speeds(), ...bodies.map(({ velocity }) => -velocity[2])];
  assert(
    speeds.every((speedMs) => Math.abs(speedMs - SPEED_MS) < 2),
    `Some have crashed: ${speeds}`,
  );
  assert.deepEqual(
    world.mods().flatMap(({ faults }) => faults),
    [],
  );
  return ticks;
}

/** For a tick, in the mean. */
function idleCost(world: World): { ms: number; fuel: number } {
  const mod = world.state.mods.named("vehicles");
  let fuel = 0;
  for (let tick = 0; tick < 240; tick++) {
    world.step();
    fuel += (mod.fuelBudget - mod.fuelLeft) / 240;
  }
  const turns = Array.from({ length: 15 }, () => millisecondsOf(() => run(world, 120)) / 120);
  return { ms: median(turns), fuel };
}

export default async function benchmark(): Promise<Report> {
  await loadPhysics();
  const { modSet } = await openWorld("town", { cwd: process.cwd() });
  const [world, quiet] = [0, 1].map(() => World.start(modSet, { clock: false }));
  for (const one of [world, quiet]) run(one, 240);
  const fleet = seatDrivers(world);
  const ticks = race(world, fleet);
  const { fuelPeak } = world.state.mods.named("vehicles");

  for (const driver of fleet.drivers) driver.leave();
  run(world, 600);
  const [parked, empty] = [world, quiet].map(idleCost);

  const each = (name: string) => Number(median(ticks.map((tick) => tick[name])).toFixed(3));
  const ratio = median(ticks.map(({ update, step }) => update + step)) / each("peer");
  const rows = [
    { what: "update", "ms a tick": each("update") },
    { what: "physics step", "ms a tick": each("step") },
    { what: "showing", "ms a tick": each("show") },
    { what: "Rapier's controller and step", "ms a tick": each("peer") },
    { what: "all systems, at their peak (target: 5,000,000)", fuel: fuelPeak },
    {
      what: `added by ${CARS} parked cars`,
      "ms a tick": Number((parked.ms - empty.ms).toFixed(3)),
      fuel: Math.round(parked.fuel - empty.fuel),
    },
  ];
  const ratios = { "vehicles / Rapier's controller (target: 1.5)": Number(ratio.toFixed(2)) };
  return { title: `${CARS} cars in the town`, rows, ratios };
}
