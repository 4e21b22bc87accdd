// What a player may own: only a body that their own browser can simulate from their controls.
import type { Assembly } from "../physics/bodies/assembly.ts";
import { isKnockedDown, type Player } from "../players/player.ts";
import { isSteered } from "../prediction/systems.ts";
import type { WorldState } from "../state/world-state.ts";

/** It moves freely and is tied to nothing, unlike a bench, a train or a swing. */
export function isFreeBody({ instances }: WorldState, assembly: Assembly): boolean {
  const { entity, blueprint, parts } = assembly;
  if (blueprint.motion !== "dynamic" || instances.of(entity)?.parent) return false;
  return parts.every(({ links }) =>
    links.every(({ ends }) => ends.every((end) => end?.entity === entity)),
  );
}

function isOwnable(state: WorldState, entity: number): boolean {
  const { assemblies, blueprints } = state.physics;
  const assembly = assemblies.byEntity.get(entity);
  // It waits for a moment whenever a part breaks off.
  const isInWorld = assembly?.presence === "present" || assembly?.presence === "waiting";
  if (!isInWorld || !assembly.parts[0].isDynamic) return false;
  const sim = blueprints.documentOf(assembly.blueprint.classId)?.sim;
  if (sim !== "owned" && sim !== "deterministic") return false;
  return isFreeBody(state, assembly) && isSteered(state, entity);
}

/** Their character while they are on their feet, or else the vehicle that they drive. */
export function bodyOf(state: WorldState, player: Player): number | undefined {
  if (player.arriving || isKnockedDown(player)) return undefined;
  if (!player.seat) return player.entity;
  const { entity } = player.seat;
  const isDriver = state.players.controllerOf(entity) === player;
  return isDriver && isOwnable(state, entity) ? entity : undefined;
}
