// What has come off a vehicle, among the mods that a player would meet it with.
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../host/disk/installed-bundle.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { breakOff } from "../../kernel/physics/joints/breakage.ts";
import { lengthOf, subtract } from "../../kernel/space/pose.ts";
import { compileSource } from "../../sdk/compiler/compile-source.ts";
import { ScriptedPlayer } from "../../sdk/testing/scripted-player.ts";

await loadPhysics();
const { modSet } = await openWorld(join(INSTALL_ROOT, "examples/gravity_gun"), {
  cwd: INSTALL_ROOT,
  extraMods: ["ncl", "vehicles", "rotor"].map((id) => join(BUNDLE_FOLDER, `${id}.zip`)),
  compile: async (source) => void (await compileSource(source)),
});

const distanceM = (a, b): number => lengthOf(subtract(a, b));

/** A vehicle at (10, 0, -10), with someone at its controls. */
function boarded(classId: string) {
  const world = World.start(modSet, { clock: false });
  const { state } = world;
  const step = (ticks = 1): void => {
    for (let tick = 0; tick < ticks; tick++) world.step();
    expect(world.mods().flatMap(({ faults }) => faults)).toEqual([]);
  };
  const arrive = (position: number[]): ScriptedPlayer => {
    const slot = state.players.all.length;
    world.queueInput({ kind: "join", slot, name: "", at: { position } });
    step();
    const common = { subject: "vehicles", placed: 0 };
    return new ScriptedPlayer(world, { step }, common, state.players.inSlot(slot));
  };
  const components = { transform: { position: [10, 0, -10] } };
  const vehicle = world.editor.place(classId, { instanceId: "test#1", components });
  const driver = arrive([12, 0, -10]);
  driver.lookAt([10, 1, -10]);
  driver.press("use");
  step(30);
  expect(driver.seat).toBe(vehicle);
  const knockOff = (name: string) => {
    const index = modSet.catalogue
      .resolvedClass(classId)
      .parts.findIndex((one) => one.name === name);
    const part = state.physics.exactPart(vehicle, index);
    breakOff(state.physics, part, 0);
    return part;
  };
  const read = (component: string) => world.editor.get(vehicle, component);
  return { world, state, step, arrive, vehicle, driver, knockOff, read };
}

function withDoorOff() {
  const scene = boarded("ncl:vehicle/hatch");
  const door = scene.knockOff("door_l");
  scene.state.physics.push(door, [-3 * door.massKg, 0, 0]);
  scene.step(180);
  return { ...scene, door };
}

test("a door is carried and thrown with the gravity gun, while its car is occupied", () => {
  const { world, state, step, arrive, door, read } = withDoorOff();
  const ada = arrive([0.5, 0, -2.2]);
  step(60);
  ada.lookAt(world.editor.entitiesWith("gravity_gun:gun")[0]);
  ada.press("use");
  step(10);
  ada.walkTo([4, 0, -8]);
  ada.lookAt([...door.centre]);
  ada.press("secondary");
  step();
  ada.look(Math.PI / 2);
  step(120);
  expect(distanceM(door.centre, [ada.position[0] - 2.6, 1.4, ada.position[2]])).toBeLessThan(0.2);

  const { hp } = read("health");
  ada.press("primary");
  step(180);
  expect(door.centre[0]).toBeLessThan(-10);
  expect(read("health").hp, "its fall does the car no harm").toBe(hp);
  expect(distanceM(read("transform").position, [10, 0, -10])).toBeLessThan(0.1);
  expect(state.players.all[0].seat).toBeDefined();
});

test("a door offers no seat, stays behind, is kept by a portable save, and goes with its car", () => {
  const { world, state, step, arrive, vehicle, driver, door } = withDoorOff();
  const lying = door.centre;
  driver.drive({ brake: 1 });
  step(95);
  driver.drive({});
  const ada = arrive([lying[0], 0, lying[2] + 1]);
  ada.lookAt([...lying]);
  step();
  expect(distanceM(ada.position, driver.position)).toBeLessThan(7.5);
  expect(ada.prompt).toBeUndefined();

  const saved = world.snapshot();
  const portable = { ...saved, state: { ...saved.state, exact: undefined } };
  const { world: loaded } = World.resume(modSet, portable, { clock: false });
  for (let tick = 0; tick < 30; tick++) loaded.step();
  const kept = loaded.state.physics.exactPart(vehicle, door.index);
  expect([kept.isLoose, kept.isInEngine]).toEqual([true, true]);
  expect(distanceM(kept.centre, lying)).toBeLessThan(0.05);

  const isThere = (): boolean =>
    state.physics.queries.within(lying, 0.2).some(({ entity }) => entity === vehicle);
  expect(isThere()).toBe(true);
  state.entities.destroy(new Set([vehicle]));
  step();
  expect(isThere()).toBe(false);
});

test("a car's own tyres ride over what has come off it", () => {
  const { state, door, vehicle } = withDoorOff();
  const [x, , z] = door.centre;
  const hit = state.physics.queries.rayPast(vehicle, [x, 2, z], [0, -1, 0], 3);
  expect(hit).toMatchObject({ entity: vehicle, part: door.index });
  expect(state.physics.queries.rayPast(vehicle, [10, 3, -10], [0, -1, 0], 4).entity).toBe(0);
});

function hovering() {
  const scene = boarded("ncl:vehicle/helicopter");
  scene.driver.hold("jump");
  scene.step(330);
  scene.driver.release("jump");
  scene.step(120);
  return scene;
}

test("a helicopter that loses its rotor falls freely, whatever its pilot does", () => {
  const { step, driver, knockOff, read } = hovering();
  knockOff("rotor");
  driver.hold("jump");
  step(60);
  expect(read("dynamics").velocity[1]).toBeCloseTo(-9.81, 0);
});

test("one that loses its tail rotor holds its height, and spins", () => {
  const { step, knockOff, read } = hovering();
  knockOff("tail_rotor");
  step(90);
  const { velocity, angularVelocity } = read("dynamics");
  expect(Math.abs(velocity[1])).toBeLessThan(0.3);
  expect(angularVelocity[1]).toBeCloseTo(-3, 0);
});
