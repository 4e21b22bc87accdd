// A map's missions come along with its props into every world that uses either, whatever its base.
// That world's author did not choose them and cannot mend them, so is not warned of them.
import type { Definition } from "./documents/definition.ts";
import type { Definitions } from "./documents/definitions.ts";

/** The bases that a mission's own mod ships. Any other kind of document has none. */
export function mapsOf(
  { kind, mod }: Pick<Definition, "kind" | "mod">,
  definitions: Definitions,
): Definition<"base">[] {
  return kind === "mission" ? definitions.ofKind("base").filter((base) => base.mod === mod) : [];
}
