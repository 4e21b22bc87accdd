import { compileLazily } from "../../../host/cli/packages/toolchain.ts";
import type { Frame, WorldContent } from "../../../host/client/frame.ts";
import { FrameBuilder } from "../../../host/client/worker/frame-builder.ts";
import { contentOf } from "../../../host/client/worker/world-content.ts";
import { openWorld } from "../../../host/disk/open-world.ts";
import { World } from "../../../host/runtime/world.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";

/** Long enough for mods to set out their things, and for those to land. */
const SETTLING_TICKS = 60;

/** A world, a second after it starts. */
export async function stillOf(name: string): Promise<{ content: WorldContent; frame: Frame }> {
  const loaded = await openWorld(name, { cwd: process.cwd(), compile: compileLazily });
  await loadPhysics();
  const world = World.start(loaded.modSet, { clock: false });
  const frames = new FrameBuilder(world.state);
  while (world.tick < SETTLING_TICKS) world.step();
  return { content: contentOf(loaded), frame: frames.take(0).frame };
}
