import type { ClassTable } from "../classes/class-table.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import type { PortTable } from "./ports.ts";
import type { Scene } from "./scene.ts";

/** What the entries of one layer are checked against. */
export interface Site {
  definition: Definition;
  definitions: Definitions;
  classes: ClassTable;
  ports: PortTable;
  scene: Scene;
  base?: Definition<"base">;
  /** The base world's ids, retired ones included. Undefined if they could not be read. */
  registry?: ReadonlySet<string>;
  /** In a mission, the mode of the lease on each target. */
  leases?: ReadonlyMap<string, string | undefined>;
  /** In a mission's consequences, which outlast its leases. */
  isLasting?: boolean;
  /** A malformed lease could be on anything. */
  hasBrokenLease?: boolean;
}

/** What a world's mods define, against which more entries can be checked while it runs. */
export type Surroundings = Pick<Site, "definitions" | "classes" | "base" | "registry">;
