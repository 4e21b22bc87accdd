// Who may change what. Authority comes from ownership or from opting in, never from a signature.

import type { Group } from "../entities/group.ts";
import type { Capability } from "../formats/capabilities.ts";
import { namespaceOf } from "../formats/names.ts";
import { denied, type ModFault } from "../mod/fault.ts";
import type { Mod } from "../mod/mod.ts";
import { type Allowance, providersOf } from "../vocabulary/providers.ts";
import type { ClassType, ComponentType } from "../vocabulary/types.ts";
import { WORLD_CLASS } from "../vocabulary/vocabulary.ts";
import { mayUseLeased, type Scope } from "./scope.ts";

/** An entity's owner and class, which are all that authority depends on. */
export type Holding = Pick<Group, "owner" | "classType">;

/**
 * Whether the class carries one of the mod's components, and that one allows `allowance` if given.
 * Only the class counts: a mod could add its own component to anything. Nor does the world entity
 * opt in, since it carries whatever any mod marks as `world`.
 */
export function optsIn(classType: ClassType, mod: Mod, allowance?: Allowance): boolean {
  if (classType.id === WORLD_CLASS) return false;
  const allowed = providersOf(classType).get(mod);
  return allowed !== undefined && (!allowance || allowed.has(allowance));
}

function providesFor(mod: Mod, holding: Holding, type: ComponentType): boolean {
  if (type.provider === mod) return true;
  return type.name === "transform" && optsIn(holding.classType, mod, "kinematic");
}

/** A mod, with the capabilities that it has in this call. */
export type Actor = Pick<Scope, "mod" | "capabilities"> & Partial<Pick<Scope, "session">>;

export function mayWrite(
  { mod, capabilities }: Actor,
  holding: Holding,
  type: ComponentType,
): boolean {
  if (type.name === "dynamics") return false;
  if (holding.owner === mod && capabilities.has("entity.write:own")) return true;
  return capabilities.has("entity.write:provided") && providesFor(mod, holding, type);
}

/** What a script's session has leased is given back as it was, so the script may change any of it. */
export function mayWriteLeased(scope: Scope, entity: number, type: ComponentType): boolean {
  return type.name !== "dynamics" && mayUseLeased(scope, "entity.write:leased", entity);
}

/** Adding and removing. A claimed `core` component stays the owner's to add, not the provider's. */
export function mayAttach(actor: Actor, holding: Holding, type: ComponentType): boolean {
  const { mod } = actor;
  const hasStanding = holding.owner === mod || namespaceOf(type.name) === mod.id;
  return hasStanding && mayWrite(actor, holding, type);
}

/** Names the piece of authority that a refused write lacked. */
export function writeDenial(
  { mod, capabilities, session }: Actor,
  holding: Holding,
  type: ComponentType,
  entity: number,
): ModFault {
  const action = `it may not change "${type.name}" on entity ${entity}`;
  if (type.name === "dynamics") return denied(`${action}. Only the physics does: push it instead.`);
  let needed: Capability | undefined;
  if (holding.owner === mod) needed = "entity.write:own";
  else if (providesFor(mod, holding, type)) needed = "entity.write:provided";
  if (needed && !capabilities.has(needed)) {
    const place = session ? `script.caps in ${session.ticket.mission}` : "wasm.caps in mod.json";
    return denied(`${action} without the "${needed}" capability. Add it to ${place}.`);
  }
  return denied(
    `${action}, which belongs to ${holding.owner.id}. A mod changes its own entities, and its own components on any.`,
  );
}
