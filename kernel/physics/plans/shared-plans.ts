import type { Blueprint } from "./blueprint.ts";
import type { Terrain } from "./terrain.ts";

/**
 * What physics works out from documents alone, for every world of one mod set. The engine keeps one
 * copy of each shape that is planned, so those worlds share that too.
 */
export class SharedPlans {
  /** By class. */
  readonly blueprints = new Map<string, Blueprint>();
  terrain: Terrain | undefined;
}
