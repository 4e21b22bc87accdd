// Puts travellers that have just been unpacked where they belong.
import { sit } from "../players/seats.ts";
import { markPlace } from "../players/step-players.ts";
import { setPose } from "../space/entity-pose.ts";
import type { Pose } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { clearerPose } from "./parking.ts";
import type { Traveller } from "./traveller.ts";

/** At rest, and with whoever sits in it. */
function moveThing(state: WorldState, entity: number, pose: Pose): void {
  const { assemblies, gateway, columns } = state.physics;
  const assembly = assemblies.byEntity.get(entity);
  setPose(state, entity, pose);
  if (!assembly || assembly.presence === "stowed") return;
  gateway.withdraw(assembly, "waiting");
  assembly.moveTo(pose);
  for (const part of assembly.parts) part.stop();
  columns.publishMotion(assembly);
  assemblies.hasNewPlacements = true;
  for (const player of state.players.all) {
    if (player.seat?.entity !== entity) continue;
    const { index } = player.seat;
    player.position = pose.position;
    if (state.players.seatsOf(entity)[index]) sit(state, player, entity, index);
    markPlace(state, player);
  }
}

/** Their hands are as they were. Any whose seat has not come too will be put on their feet. */
export function regroup(state: WorldState, travellers: readonly Traveller[]): void {
  for (const player of travellers.flatMap(({ entity }) => state.players.of(entity) ?? [])) {
    if (player.tool) state.physics.stow(player.tool.entity);
    markPlace(state, player);
  }
}

/** To the poses that they were packed in. A player in a seat goes where that does. */
export function putBack(state: WorldState, travellers: readonly Traveller[]): void {
  for (const { entity, pose } of travellers) {
    const player = state.players.of(entity);
    if (!player && state.entities.groupOf(entity)) moveThing(state, entity, pose);
    if (!player || player.seat) continue;
    player.position = pose.position;
    player.arriving = "here";
    markPlace(state, player);
  }
}

/** Moves each vehicle that is inside something. Players on foot find their own room as they arrive. */
export function park(state: WorldState, travellers: readonly Traveller[]): void {
  const { physics, instances } = state;
  for (const { entity } of travellers) {
    const assembly = physics.assemblies.byEntity.get(entity);
    if (!assembly || assembly.presence === "stowed" || instances.of(entity)?.parent) continue;
    // So that queries find all that has come, and the last one to be moved.
    physics.beginTick();
    const pose = clearerPose(state, assembly);
    if (pose) moveThing(state, entity, pose);
  }
}
