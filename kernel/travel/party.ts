// Who and what goes with a party, and how they let go of what does not.
import { isFreeBody } from "../ownership/eligibility.ts";
import { dropTool } from "../players/hand.ts";
import type { Player } from "../players/player.ts";
import { getOut } from "../players/seats.ts";
import { crossTriggers } from "../players/triggers.ts";
import type { WorldState } from "../state/world-state.ts";

type Test = (entity: number) => boolean;

function isFreeToGo(state: WorldState, entity: number): boolean {
  const assembly = state.physics.assemblies.byEntity.get(entity);
  return !!assembly && isFreeBody(state, assembly);
}

function hasOthersAboard(state: WorldState, party: readonly Player[], entity: number): boolean {
  const others = state.players.all.filter((player) => !party.includes(player));
  return others.some(({ seat, gait }) => (seat ?? gait.platform)?.entity === entity);
}

/**
 * The vehicles that they sit in and the tools that they hold, with all that hangs from those.
 * `isSpokenFor` names what must stay.
 */
export function luggageOf(
  state: WorldState,
  party: readonly Player[],
  isSpokenFor: Test,
): number[] {
  const vehicles = party
    .flatMap(({ seat }) => seat?.entity ?? [])
    .filter((entity) => isFreeToGo(state, entity) && !hasOthersAboard(state, party, entity));
  const tools = party.flatMap(({ tool }) => tool?.entity ?? []);
  const isTaken: Test = (entity) => !!state.entities.groupOf(entity) && !isSpokenFor(entity);
  const luggage = new Set([...vehicles, ...tools].filter(isTaken));
  for (const entity of luggage) {
    const instance = state.instances.of(entity);
    const children = instance ? state.instances.family.childrenOf(instance) : [];
    for (const child of children) if (isTaken(child.entity)) luggage.add(child.entity);
  }
  return [...luggage];
}

/** Afterwards they have nothing to do with any entity but those that go too. */
export function letGo(state: WorldState, player: Player, goesToo: Test): void {
  if (player.seat && !goesToo(player.seat.entity)) getOut(state, player);
  if (player.tool && !goesToo(player.tool.entity)) dropTool(state, player);
  player.grip = undefined;
  player.gait.platform = undefined;
  if (!player.seat) player.arriving ??= "here";
  crossTriggers(state, player, []);
}
