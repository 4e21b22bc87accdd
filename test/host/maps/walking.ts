import { contentOf } from "../../../host/client/worker/world-content.ts";
import { openWorld } from "../../../host/disk/open-world.ts";
import { World } from "../../../host/runtime/world.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { playerViews } from "../../../kernel/players/views.ts";

/** A world, one tick in, with ways to probe it and to walk about in it. */
export async function visit(name, cwd = process.cwd()) {
  const loaded = await openWorld(name, { cwd, build: false });
  const { modSet, warnings } = loaded;
  await loadPhysics();
  const world = World.start(modSet, { clock: false });
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) world.step();
  };
  run(1);
  return {
    world,
    warnings,
    run,
    classes: contentOf(loaded).classes,
    ray: (from, direction, maxM) => world.state.physics.queries.ray(from, direction, maxM),
    /** The height of the first thing under a place. */
    heightAt: (x, z, fromM = 100) =>
      world.state.physics.queries.ray([x, fromM, z], [0, -1, 0], 200)?.point[1],
    /** Where a new player ends up after holding forward. Without `position`, they start at the spawn. */
    walk({ position, yawRad, seconds }) {
      world.queueInput({
        kind: "join",
        slot: 0,
        name: "Walker",
        at: position && { position, yawRad },
      });
      world.queueInput({ kind: "controls", slot: 0, move: [0, 1], yawRad, pitchRad: 0 });
      run(seconds * 60);
      const [x, y, z] = playerViews(world.state)[0].position;
      world.queueInput({ kind: "leave", slot: 0 });
      run(1);
      return { x, y, z };
    },
  };
}
