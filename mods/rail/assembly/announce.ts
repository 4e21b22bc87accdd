import { catalogue, Entity, io } from "modyard/sdk";

/** Fires an output, unless the mod has fired all that it may in this tick. */
export function announce(entity: Entity, output: string): void {
  if (io.firesLeft() > 0) io.output(entity, output);
}

/** A piece has the outputs of a station, a signal or points only if its class carries that component. */
export function announceAs(component: string, piece: Entity, output: string): void {
  if (io.firesLeft() === 0) return;
  if (catalogue.classOf(piece).has(`/components/${component}`)) io.output(piece, output);
}
