// What the `use` action would do, and doing it.
import type { Skip } from "../physics/queries.ts";
import { dot, lengthOf, NO_ROTATION, subtract } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { noteDealing } from "./dealings.ts";
import { isTool, pickUp } from "./hand.ts";
import { aimOf, eyeOf, type Player } from "./player.ts";
import { chooseSeat, sit } from "./seats.ts";
import { isInSight } from "./standing-room.ts";

export type Use =
  { kind: "sit"; entity: number; index: number } | { kind: "pick-up" | "operate"; entity: number };

const USE_OUTPUT = "OnUse";
const REACH = { kind: "sphere", radiusM: 2.6 } as const;
/** The cosine of the widest angle from the line of sight. It takes in what is at their feet. */
const MIN_ALIGNMENT = 0.35;
/** The best-aligned few are enough, however many things a mod heaps up. */
const MAX_CONSIDERED = 16;

function hasUseOutput({ entities, switchboard }: WorldState, entity: number): boolean {
  const group = entities.groupOf(entity);
  return group !== undefined && switchboard.portsOf(group.classType).outputs.has(USE_OUTPUT);
}

export function isUsable(state: WorldState, entity: number): boolean {
  const hasSeats = state.players.seatsOf(entity).length > 0;
  return hasSeats || isTool(state, entity) || hasUseOutput(state, entity);
}

function useOf(state: WorldState, player: Player, entity: number): Use | undefined {
  const index = chooseSeat(state, player, entity);
  if (index !== undefined) return { kind: "sit", entity, index };
  if (isTool(state, entity)) {
    return state.players.holderOf(entity) ? undefined : { kind: "pick-up", entity };
  }
  return hasUseOutput(state, entity) ? { kind: "operate", entity } : undefined;
}

/** What they look straight at or, failing that, what is in reach and nearest their line of sight. */
export function findUse(state: WorldState, player: Player): Use | undefined {
  const { physics } = state;
  const eye = eyeOf(player);
  const aim = aimOf(player);
  const isSelf: Skip = (entity) => entity === player.entity;
  const faced = physics.queries.ray(eye, aim, REACH.radiusM, isSelf);
  const isLoose = faced && physics.part(faced.entity, faced.part)?.isLoose;
  const direct = faced && !isLoose && useOf(state, player, faced.entity);
  if (direct) return direct;

  const around = { position: eye, rotation: NO_ROTATION };
  const near = physics.queries.overlaps(REACH, around, isSelf).flatMap(({ entity, index }) => {
    const part = isUsable(state, entity) ? physics.part(entity, index) : undefined;
    if (!part || part.isLoose) return [];
    const { centre } = part;
    const way = subtract(centre, eye);
    const alignment = dot(way, aim) / lengthOf(way);
    return alignment >= MIN_ALIGNMENT ? { entity, centre, alignment } : [];
  });
  near.sort((a, b) => b.alignment - a.alignment || a.entity - b.entity);
  for (const { entity, centre } of near.slice(0, MAX_CONSIDERED)) {
    const use = useOf(state, player, entity);
    if (use && isInSight(state, eye, centre, (other) => isSelf(other) || other === entity)) {
      return use;
    }
  }
  return undefined;
}

/** Sitting down and picking up fire `OnUse` too, if the class has it. */
export function use(state: WorldState, player: Player): void {
  const found = findUse(state, player);
  if (!found) return;
  const { entity } = found;
  if (found.kind === "sit") sit(state, player, entity, found.index);
  else if (found.kind === "pick-up") pickUp(state, player, entity);
  noteDealing(state, player, entity);
  if (!hasUseOutput(state, entity)) return;
  state.switchboard.fire(entity, USE_OUTPUT, null, { activator: player.entity, caller: entity });
}
