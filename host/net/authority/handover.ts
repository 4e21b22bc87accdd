import { motionOf } from "../../../kernel/ownership/motion.ts";
import type { EntityRef } from "../../../kernel/ownership/ownership.ts";
import type { Player } from "../../../kernel/players/player.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Handover } from "./exchange.ts";

function componentsOf(state: WorldState, entity: number): Handover["components"] {
  const { entities, systems, vocabulary, physics } = state;
  const read = systems.flatMap((system) => (system.isDeterministic ? [...system.reads] : []));
  return [...new Set(read)].flatMap((type) => {
    const isMotion = type === vocabulary.transform || type === physics.columns.dynamics;
    const record = isMotion ? undefined : entities.record(entity, type);
    return record ? { name: type.name, record } : [];
  });
}

/** Between two ticks. `step` is the first of the player's that has not been played. */
export function handoverOf(
  state: WorldState,
  player: Player,
  { entity, epoch }: EntityRef,
  step: number,
): Handover {
  const parts = state.physics.assemblies.byEntity.get(entity)?.parts ?? [];
  const keyvalues = state.instances.of(entity)?.kv;
  return {
    entity,
    epoch,
    step,
    tick: state.tick,
    motion: motionOf(state, entity),
    seat: player.seat?.index,
    looseParts: parts.filter(({ isLoose }) => isLoose).map(({ index }) => index),
    keyvalues: keyvalues && JSON.stringify(keyvalues),
    components: componentsOf(state, entity),
  };
}
