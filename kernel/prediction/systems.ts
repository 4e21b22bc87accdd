// Which systems a guest runs for the vehicle that they drive.
import { quarantinedAt } from "../mod/standing.ts";
import type { System } from "../schedule/system.ts";
import type { WorldState } from "../state/world-state.ts";

/** Whether it runs by the clock, and one of its queries gives the entity as things stand. */
export function worksOn({ entities, tick }: WorldState, system: System, entity: number): boolean {
  const { mod, queries, isMigration, isWarmUp, isScript } = system;
  if (!mod.isRunning || isMigration || isWarmUp || isScript) return false;
  if (!queries.some((query) => query.matches(entities, entity))) return false;
  return !quarantinedAt(mod.standing, tick).has(entities.groupOf(entity)?.owner.id ?? "");
}

/** Whether a system that a guest would run can turn their controls into its motion. */
export function isSteered(state: WorldState, entity: number): boolean {
  return state.systems.some(
    (system) =>
      system.isDeterministic &&
      system.mod.capabilities.has("input.read") &&
      worksOn(state, system, entity),
  );
}
