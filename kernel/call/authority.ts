// Who may change what. Authority comes from ownership or from opting in, never from a signature.
import type { Group } from "../entities/group.ts";
import type { Capability } from "../formats/capabilities.ts";
import { namespaceOf } from "../formats/names.ts";
import { denied, type ModFault } from "../mod/fault.ts";
import type { Mod } from "../mod/mod.ts";
import type { ClassType, ComponentType } from "../vocabulary/types.ts";
import { WORLD_CLASS } from "../vocabulary/vocabulary.ts";

type Allowance = NonNullable<ComponentType["document"]["allows"]>[number];

/** An entity's owner and class, which are all that authority depends on. */
export type Holding = Pick<Group, "owner" | "classType">;

/**
 * Whether the class carries one of the mod's components, and that one allows `allowance` if given.
 * Only the class counts: a mod could add its own component to anything. Nor does the world entity
 * opt in, since it carries whatever any mod marks as `world`.
 */
export function optsIn(classType: ClassType, mod: Mod, allowance?: Allowance): boolean {
  if (classType.id === WORLD_CLASS) return false;
  for (const { provider, document } of classType.components.keys()) {
    if (provider === mod && (!allowance || document.allows?.includes(allowance))) return true;
  }
  return false;
}

function providesFor(mod: Mod, holding: Holding, type: ComponentType): boolean {
  if (type.provider === mod) return true;
  return type.name === "transform" && optsIn(holding.classType, mod, "kinematic");
}

export function mayWrite(mod: Mod, holding: Holding, type: ComponentType): boolean {
  if (type.name === "dynamics") return false;
  if (holding.owner === mod && mod.capabilities.has("entity.write:own")) return true;
  return mod.capabilities.has("entity.write:provided") && providesFor(mod, holding, type);
}

/** Adding and removing. A claimed `core` component stays the owner's to add, not the provider's. */
export function mayAttach(mod: Mod, holding: Holding, type: ComponentType): boolean {
  const hasStanding = holding.owner === mod || namespaceOf(type.name) === mod.id;
  return hasStanding && mayWrite(mod, holding, type);
}

/** Names the piece of authority that a refused write lacked. */
export function writeDenial(
  mod: Mod,
  holding: Holding,
  type: ComponentType,
  entity: number,
): ModFault {
  const action = `it may not change "${type.name}" on entity ${entity}`;
  if (type.name === "dynamics") return denied(`${action}. Only the physics does: push it instead.`);
  let needed: Capability | undefined;
  if (holding.owner === mod) needed = "entity.write:own";
  else if (providesFor(mod, holding, type)) needed = "entity.write:provided";
  if (needed && !mod.capabilities.has(needed)) {
    return denied(`${action} without the "${needed}" capability. Add it to wasm.caps in mod.json.`);
  }
  return denied(
    `${action}, which belongs to ${holding.owner.id}. A mod changes its own entities, and its own components on any.`,
  );
}
