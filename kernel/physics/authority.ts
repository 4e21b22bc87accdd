// Who may push or damage what.
import { type Holding, optsIn } from "../call/authority.ts";
import type { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Act } from "./physics.ts";

/** What can burn opts in to damage from the provider of heat. A material carries no component to say so. */
function mayBurn(state: WorldState, mod: Mod, classId: string): boolean {
  const { vocabulary, physics } = state;
  const { systems = {}, parts = [] } = physics.blueprints.documentOf(classId) ?? {};
  if (vocabulary.components.find("temperature")?.provider !== mod) return false;
  const { materials } = physics.blueprints;
  const burns = parts.some((part) => materials.of(part).ignitionC !== undefined);
  return burns || systems.ignitionC !== undefined;
}

/** Damage to a person is for the world's rules to allow, and the gate applies those. */
export function mayAct(
  state: WorldState,
  mod: Mod,
  entity: number,
  holding: Holding,
  act: Act,
): boolean {
  const { owner, classType } = holding;
  if (owner === mod || optsIn(classType, mod, act)) return true;
  if (act === "joint") return false;
  if (act === "damage" && state.damage.isPerson(entity)) return true;
  if (state.physics.handles(mod, entity, act) !== undefined) return true;
  return act === "damage" && mayBurn(state, mod, classType.id);
}
