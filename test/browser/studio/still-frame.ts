import { compileLazily } from "../../../host/cli/packages/toolchain.ts";
import { type Frame, WHOLE_THING, type WorldContent } from "../../../host/client/frame.ts";
import { contentOf } from "../../../host/client/worker/world-content.ts";
import { openWorld } from "../../../host/disk/open-world.ts";
import { World } from "../../../host/runtime/world.ts";
import { poseOf } from "../../../kernel/space/entity-pose.ts";

/** A world as it starts. */
export async function stillOf(name: string): Promise<{ content: WorldContent; frame: Frame }> {
  const loaded = await openWorld(name, { cwd: process.cwd(), compile: compileLazily });
  const physics = await import("../../../kernel/physics/engine/load.ts").catch(() => undefined);
  await physics?.loadPhysics();
  const { state } = World.start(loaded.modSet, { clock: false });
  const [added, poses] = [[] as Frame["added"], [] as number[]];
  for (const { members, classType } of state.entities.groups) {
    for (let row = 0; row < members.count; row++) {
      const id = members.idAt(row);
      const pose = poseOf(state, id);
      if (!pose) continue;
      added.push({ id, classId: classType.id, variant: state.instances.of(id)?.variant });
      poses.push(id, WHOLE_THING, ...pose.position, ...pose.rotation);
    }
  }
  const rest = { tick: 0, removed: [], players: [], oneShots: [], held: [], panels: [] };
  return { content: contentOf(loaded), frame: { ...rest, added, poses: Float64Array.from(poses) } };
}
