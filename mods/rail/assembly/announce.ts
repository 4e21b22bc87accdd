import { Entity, io } from "modyard/sdk";

/** Fires an output, unless the mod has fired all that it may in this tick. */
export function announce(entity: Entity, output: string): void {
  if (io.firesLeft() > 0) io.output(entity, output);
}
