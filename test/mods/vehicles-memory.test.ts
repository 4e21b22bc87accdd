import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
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
    const transform = { position: [2.5, 0, -50] };
    world.editor.place("courier:vehicle/van", { instanceId: "test#1", components: { transform } });
    world.queueInput({ kind: "join", slot: 0, name: "", at: { position: [4.2, 0, -30] } });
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
