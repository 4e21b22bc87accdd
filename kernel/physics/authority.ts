// Who may push or damage what.
import { type Holding, optsIn } from "../call/authority.ts";
import type { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Act } from "./physics.ts";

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
  return state.physics.handles(mod, entity, act) !== undefined;
}
