import type { Sections } from "../stored/container.ts";
import { encodeData } from "../stored/section-data.ts";
import type { World } from "../world.ts";

/** Between two ticks. Equal worlds give equal sections, each in a buffer of its own. */
export function saveWorld(world: World): Sections {
  return new Map([["world", encodeData(world.snapshot())]]);
}
