import type { Mod } from "../mod/mod.ts";
import { Part, type Solid } from "./bodies/part.ts";
import { pairsWith } from "./engine/contacts.ts";
import type { Physics } from "./physics.ts";
import { regionOf } from "./plans/intricacy.ts";

/**
 * In contacts of boxes: more than a heap of a thousand crates has. A mod with fewer is not why a step
 * is slow. The machine is.
 */
const LEAST_WORK_TO_BLAME = 16_000;

/** What one of its contacts takes, against one of a box. */
function weightOfPiece({ shape }: Solid): number {
  return shape.kind === "hulls" ? regionOf(shape).weight / shape.pieces.length : 1;
}

/** Itself, and the parts of a fused class whose colliders are on its body. */
function carriedBy(mover: Part): Part[] {
  if (!mover.assembly?.blueprint.isFused) return [mover];
  return mover.assembly.parts.filter(({ carrier }) => carrier === mover);
}

/**
 * The mod whose colliders gave the last step the most work. A contact counts against the side with
 * the more intricate shape, so that a plain crate is not blamed for what it rests on.
 */
export function busiestMod(physics: Physics): Mod | undefined {
  const work = new Map<Mod, number>();
  for (const part of physics.movers.awake.flatMap(carriedBy)) {
    if (!part.isSolid) continue;
    for (const [collider, contacts] of pairsWith(physics.scene.engine, part.collider)) {
      // It is undefined if it has been removed since the step.
      const other: Solid | undefined = physics.scene.solidAt(collider);
      const isOthers =
        other instanceof Part && regionOf(other.shape).weight > regionOf(part.shape).weight;
      const owner = (isOthers ? other : part).assembly?.owner;
      const amount = contacts * weightOfPiece(part) * (other ? weightOfPiece(other) : 1);
      if (owner) work.set(owner, (work.get(owner) ?? 0) + amount);
    }
  }
  const [busiest] = [...work].sort(([, a], [, b]) => b - a);
  return busiest && busiest[1] >= LEAST_WORK_TO_BLAME ? busiest[0] : undefined;
}
