import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../host/disk/installed-bundle.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { ScriptedPlayer } from "../../sdk/testing/scripted-player.ts";

test("the courier's van, which is only JSON, drives and crashes alike when the mod keeps losing its memory", async () => {
  await loadPhysics();
  const { modSet } = await openWorld(join(INSTALL_ROOT, "examples/courier"), { cwd: INSTALL_ROOT });
  const [steady, forgetful] = [false, true].map((forgets) => {
    const world = World.start(modSet, { clock: false });
    const van = world.state.instances.withId("courier:overlay/depot#express").entity;
    const transform = { position: [-2.5, 0, -44] };
    world.editor.place("courier:vehicle/van", { instanceId: "test#1", components: { transform } });
    world.queueInput({ kind: "join", slot: 0, name: "", at: { position: [-0.8, 0, -24] } });
    world.step();
    const player = new ScriptedPlayer(world, world, "vehicles", world.state.players.inSlot(0));
    player.lookAt(van);
    player.press("use");
    world.step();
    player.drive({ throttle: 1 });
    for (let tick = 0; tick < 240; tick++) {
      if (forgets && tick % 11 === 0) world.state.mods.named("vehicles").program.discard();
      world.step();
    }
    expect(world.editor.entitiesWith("vehicles:bodywork")).toContain(van);
    expect(world.mods().flatMap(({ faults }) => faults)).toEqual([]);
    return world.hash();
  });
  expect(forgetful).toBe(steady);
});

test("a fresh instance drives 60 different builds at once, after a fault or a portable load", async () => {
  await loadPhysics();
  const extraMods = [join(INSTALL_ROOT, "mods/vehicles/test/garage")];
  const { modSet } = await openWorld(join(BUNDLE_FOLDER, "vehicles.zip"), {
    cwd: INSTALL_ROOT,
    extraMods,
  });
  const steady = World.start(modSet, { clock: false });
  for (let index = 0; index < 60; index++) {
    const kv = { build: { tune: { "diff.frontShare": index / 60 } } };
    const components = { transform: { position: [5 * index, 0.5, 0] } };
    steady.editor.place("garage:vehicle/rig", { instanceId: `test#${index}`, kv, components });
  }
  for (let tick = 0; tick < 20; tick++) steady.step();
  expect(steady.editor.entitiesWith("vehicles:running")).toHaveLength(60);

  const snapshot = steady.snapshot();
  const forgetful = World.restore(modSet, structuredClone(snapshot), { clock: false });
  forgetful.state.mods.named("vehicles").program.discard();
  const portable = { ...snapshot, state: { ...snapshot.state, exact: undefined } };
  const { world: loaded, opening } = World.resume(modSet, portable, { clock: false });
  expect(opening.isExact).toBe(false);
  for (const world of [steady, forgetful, loaded]) {
    for (let tick = 0; tick < 3; tick++) world.step();
    expect(world.mods().flatMap(({ faults }) => faults)).toEqual([]);
  }
  expect(forgetful.hash()).toBe(steady.hash());
});
