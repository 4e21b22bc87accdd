// The developer console's view of entities.
import { WORLD_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { Group } from "../../../kernel/entities/group.ts";
import { whyNotFire } from "../../../kernel/io/host-firing.ts";
import { poseOf } from "../../../kernel/space/entity-pose.ts";
import { lengthOf, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { World } from "../world.ts";
import type { ConsoleCalls, EntityPorts } from "./protocol.ts";

const MAX_LISTED = 40;

type Identity = Pick<EntityPorts, "entity" | "label" | "name" | "classId">;

function* identities({ entities, instances }: WorldState): Generator<Identity> {
  for (const { members, classType } of entities.groups) {
    for (let row = 0; row < members.count; row++) {
      const entity = members.idAt(row);
      if (entity === WORLD_ENTITY) continue;
      const label = instances.labelOf(entity);
      yield { entity, label, name: instances.of(entity)?.name, classId: classType.id };
    }
  }
}

function portsOf(
  { entities, instances, switchboard }: WorldState,
  entity: number,
): Pick<EntityPorts, "inputs" | "outputs" | "wires"> {
  const { inputs, outputs } = switchboard.portsOf((entities.groupOf(entity) as Group).classType);
  const wires = instances.of(entity)?.wires ?? [];
  return {
    inputs: [...inputs].map(([name, { type }]) => [name, type]),
    outputs: [...outputs.keys()],
    wires: wires.map(({ output, target, input }) => ({ output, target, input })),
  };
}

export function findEntities(
  state: WorldState,
  text: string,
  from: Vec3,
): ReturnType<ConsoleCalls["findEntities"]> {
  const wanted = text.trim().toLowerCase();
  const found = [...identities(state)]
    .filter(({ entity, label, name = "", classId }) =>
      `#${entity} ${label} ${name} ${classId}`.toLowerCase().includes(wanted),
    )
    .map((identity) => {
      const position = poseOf(state, identity.entity)?.position ?? from;
      return { ...identity, distanceM: lengthOf(subtract(position, from)) };
    })
    .sort((a, b) => a.distanceM - b.distanceM);
  const nearest = found
    .slice(0, MAX_LISTED)
    .map((one) => ({ ...one, ...portsOf(state, one.entity) }));
  return { total: found.length, nearest };
}

/** Those with this name or instance id, or the one with this number after a `#`. */
function entitiesCalled(state: WorldState, target: string): number[] {
  return [...identities(state)]
    .filter(({ entity, label, name }) => [`#${entity}`, label, name].includes(target))
    .map(({ entity }) => entity);
}

/** In that instance, or else the shared world. Says what it did, or why not. */
export function fireAt(
  world: World,
  instance: number | undefined,
  { target, input, value }: { target: string; input: string; value: string | null },
): string {
  const { state } = world.instances.get(instance as number) ?? world;
  const named = entitiesCalled(state, target);
  if (named.length === 0) return `Nothing is called "${target}". Try "list".`;
  const firings = named.map((entity) => ({ entity, input, value, instance }));
  const sound = firings.filter((firing) => whyNotFire(state, firing) === undefined);
  for (const firing of sound) world.queueInput({ kind: "fire-input", ...firing });
  const reached = sound.map(({ entity }) => `#${entity}`).join(", ");
  return reached ? `Sent ${input} to ${reached}.` : String(whyNotFire(state, firings[0]));
}
