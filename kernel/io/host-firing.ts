// An input that comes from outside the world: from a developer's console, or a test.
import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Group } from "../entities/group.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Port } from "./ports.ts";
import { coerce, type IoValue } from "./values.ts";

export interface Firing {
  entity: number;
  input: string;
  value: IoValue;
}

export function whyNotFire(
  state: WorldState,
  { entity, input, value }: Firing,
): string | undefined {
  const group = state.entities.groupOf(entity);
  if (!group) return `There is no entity ${entity}.`;
  const port = state.switchboard.portsOf(group.classType).inputs.get(input);
  if (!port) return `${group.classType.id} has no input "${input}".`;
  const fits = coerce(value, port.type) !== undefined;
  return fits ? undefined : `"${input}" takes a value of the type ${port.type}.`;
}

/** Delivers it in the coming tick, on the budget of the entity's owner, or says why not. */
export function fireFromHost(state: WorldState, firing: Firing): string | undefined {
  const refusal = whyNotFire(state, firing);
  if (refusal) return refusal;
  const { entity, input } = firing;
  const { owner, classType } = state.entities.groupOf(entity) as Group;
  const { type } = state.switchboard.portsOf(classType).inputs.get(input) as Port;
  // It may still be waiting when the world is saved, and a save holds only what a wire can carry.
  const value = coerce(firing.value, type) as IoValue;
  const origin = { activator: NO_ENTITY, caller: NO_ENTITY, from: NO_ENTITY, source: "host" };
  const delivery = { ...origin, output: "", scope: "", target: entity, input, value };
  state.switchboard.queueOf(owner).add(state.tick, delivery);
  return undefined;
}
