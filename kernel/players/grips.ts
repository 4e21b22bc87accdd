// The handle that a tool gets on one thing that its holder may move. It lapses unless renewed.

import { optsIn } from "../call/authority.ts";
import type { Mod } from "../mod/mod.ts";
import type { Part } from "../physics/bodies/part.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { lengthOf, limit, NO_ROTATION, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { aimOf, eyeOf, type PartOf, type Player } from "./player.ts";

export const MAX_REACH_M = 12;
export const MAX_GRIP_KG = 250;
export const MAX_STEER_MS = 25;
/** In one tick, so that heavy things are sluggish and cannot be thrown far. */
export const MAX_STEER_NS = 600;
/** The share of its spin that a steered thing loses. */
const SPIN_DAMPING = 0.15;
export const GRIP_TICKS = TICKS_PER_SECOND / 2;
/** Past the reach, so that a long thing taken by its near end does not slip at once. */
const SLIP_M = MAX_REACH_M + 4;
/** Catches what a player only just missed. */
const AIM_SLACK = { kind: "sphere", radiusM: 0.3 } as const;

/** No one may be moved by way of what they sit in or stand on, nor have a thing taken from them. */
function isInUse({ players, physics }: WorldState, player: Player, target: PartOf): boolean {
  const looseOne = ({ entity, part }: PartOf): number =>
    physics.part(entity, part)?.isLoose ? part : 0;
  const isTarget = (one: PartOf | undefined): boolean =>
    one?.entity === target.entity && looseOne(one) === looseOne(target);
  return players.all.some(({ seat, gait, grip, entity }) => {
    const under = seat && {
      entity: seat.entity,
      part: players.seatsOf(seat.entity).at(seat.index)?.part ?? 0,
    };
    return (
      isTarget(under) || isTarget(gait.platform) || (entity !== player.entity && isTarget(grip))
    );
  });
}

/** The parts that move as one with it. A lid that has come off is on its own. */
export function piecesOf({ physics }: WorldState, { entity, part }: PartOf): Part[] {
  const body = physics.part(entity, part);
  if (!body) return [];
  return body.isLoose ? [body] : [...(body.assembly?.attached ?? [])];
}

function massOf(pieces: readonly Part[]): number {
  return pieces.reduce((sum, { massKg }) => sum + massKg, 0);
}

/** Brings it towards a velocity at the next step, as far as a tool's strength allows. */
export function steerGrip(state: WorldState, player: Player, target: PartOf, velocity: Vec3): void {
  const { physics } = state;
  const pieces = piecesOf(state, target);
  if (pieces.length === 0) return;
  const change = subtract(limit(velocity, MAX_STEER_MS), pieces[0].velocity);
  const linear = limit(change, MAX_STEER_NS / massOf(pieces));
  for (const piece of pieces) {
    physics.pushes.add(piece, { linear, angular: scale(piece.angularVelocity, -SPIN_DAMPING) });
  }
  physics.blame(target.entity, player.entity);
}

function mayMove(state: WorldState, player: Player, target: PartOf): boolean {
  const body = state.physics.part(target.entity, target.part);
  if (!body?.isDynamic || !body.isInEngine) return false;
  if (massOf(piecesOf(state, target)) > MAX_GRIP_KG) return false;
  const isNear = lengthOf(subtract(body.centre, eyeOf(player))) <= SLIP_M;
  return isNear && !isInUse(state, player, target);
}

/** What they are looking at, if they may move it. */
export function findGraspable(
  state: WorldState,
  player: Player,
  reachM: number,
): PartOf | undefined {
  const { queries } = state.physics;
  const eye = eyeOf(player);
  const aim = aimOf(player);
  const isOwn = (entity: number): boolean =>
    entity === player.entity || entity === player.seat?.entity;
  const hits = [
    queries.ray(eye, aim, reachM, isOwn),
    queries.sweep(AIM_SLACK, { position: eye, rotation: NO_ROTATION }, aim, reachM, isOwn),
  ];
  const hit = hits.find((one) => one && mayMove(state, player, one));
  return hit && { entity: hit.entity, part: hit.part };
}

export function checkGrip(state: WorldState, player: Player): void {
  const { grip } = player;
  if (grip && (state.tick >= grip.untilTick || !mayMove(state, player, grip))) {
    player.grip = undefined;
  }
}

/** The player whose tool has hold of the entity, if that tool is the mod's to work. */
export function gripperOf(state: WorldState, mod: Mod, entity: number): number | undefined {
  // Every push asks, and few mods have tools.
  if (!mod.capabilities.has("tool.act")) return undefined;
  const player = state.players.all.find(
    ({ grip }) => grip?.entity === entity && !state.physics.part(entity, grip.part)?.isLoose,
  );
  const tool = player?.tool && state.entities.groupOf(player.tool.entity);
  if (!tool) return undefined;
  return tool.owner === mod || optsIn(tool.classType, mod) ? player.entity : undefined;
}
