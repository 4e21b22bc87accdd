import type { Input } from "../../../kernel/kernel.ts";
import type { Realm } from "../realm.ts";
import type { World } from "../world.ts";
import { type Addressed, isPersonal, type Personal } from "../world-input.ts";

function realmFor(world: World, input: Personal | Addressed): Realm | undefined {
  if (!isPersonal(input)) {
    return input.instance === undefined ? world.shared : world.instances.get(input.instance);
  }
  if ("slot" in input) return world.realmOf(input.slot);
  return world.realms.find(({ state }) => state.players.isPlayer(input.player)) ?? world.shared;
}

/** Sorts one tick's inputs among the kernels, and keeps their order. */
export function route(
  world: World,
  inputs: readonly (Personal | Addressed)[],
): Map<Realm, Input[]> {
  const routed = new Map(world.realms.map((realm) => [realm, [] as Input[]]));
  // Whoever joins in the slot of one who has just left an instance starts in the shared world.
  const vacated = new Set<number>();
  for (const input of inputs) {
    const realm =
      "slot" in input && vacated.has(input.slot) ? world.shared : realmFor(world, input);
    if (!realm) continue;
    routed.get(realm)?.push(input);
    if (input.kind !== "leave" || realm === world.shared) continue;
    vacated.add(input.slot);
    world.state.trips.strikeOff(input.slot);
  }
  return routed;
}
