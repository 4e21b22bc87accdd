import { stockWorld } from "../../../host/cli/playing/stock.ts";
import { packagePath } from "../../../host/client/offering.ts";
import { contentOf } from "../../../host/client/worker/world-content.ts";
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { zipFiles } from "../../../host/packages/zip/read-zip.ts";
import type { Frame, WorldContent } from "../../../host/runtime/frames/frame.ts";
import { FrameBuilder } from "../../../host/runtime/frames/frame-builder.ts";
import { World } from "../../../host/runtime/world.ts";
import type { Input } from "../../../kernel/kernel.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { loadWorld } from "../../fixtures/load-world.ts";

/** Long enough for mods to set out their things, and for those to land. */
const SETTLING_TICKS = 60;

export interface Staging {
  /** Mods' folders or zips to add. */
  with?: string[];
  /** By mod, over the world's own. */
  settings?: Record<string, object>;
  /** The kernel's inputs. A number lets that many ticks pass. */
  script?: (Input | number)[];
}

/** A world, a second after it starts and once the script has run. */
export async function stillOf(
  name: string,
  staging: Staging = {},
): Promise<{ content: WorldContent; frame: Frame }> {
  const { offering, zips } = await stockWorld(name, { cwd: process.cwd(), with: staging.with });
  const mods = offering.packages
    .filter(({ isBundled }) => !isBundled)
    .map((one) => zipFiles(one.id, zips.get(packagePath(one)) as Uint8Array));
  const settings = { ...offering.world.settings };
  for (const [mod, chosen] of Object.entries(staging.settings ?? {})) {
    settings[mod] = { ...settings[mod], ...chosen };
  }
  const loaded = loadWorld({
    world: { ...offering.world, settings },
    mods,
    bundle: installedBundle(),
  });
  await loadPhysics();
  const world = World.start(loaded.modSet, { clock: false });
  const frames = new FrameBuilder(world.state);
  for (const step of [SETTLING_TICKS, ...(staging.script ?? [])]) {
    if (typeof step !== "number") world.queueInput(step);
    else for (let tick = 0; tick < step; tick++) world.step();
  }
  return { content: contentOf(loaded), frame: frames.take(0).frame };
}
