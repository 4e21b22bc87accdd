import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import type { ModSet } from "../packages/mod-set.ts";

/** Whether the mod set could make a body or ask a query. Players need physics whatever this says. */
function needsPhysics({ mods, catalogue }: ModSet): boolean {
  if (mods.some(({ capabilities }) => capabilities.includes("physics.query"))) return true;
  return catalogue.ofKind("class").some(({ parts }) => parts !== undefined && parts.length > 0);
}

/** Await it before `World.start` or `World.restore`. */
export async function loadPhysicsFor(modSet: ModSet): Promise<void> {
  if (needsPhysics(modSet)) await loadPhysics();
}
