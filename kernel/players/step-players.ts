// The players' share of a tick. It follows the physics step, so they meet things where they now are.
import { rotationOf } from "../space/angles.ts";
import { setPose } from "../space/entity-pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { arrive, noteFoothold, rescueIfLost } from "./arrival.ts";
import { pressedSince } from "./buttons.ts";
import { noteDealing } from "./dealings.ts";
import { checkGrip, gripperOf } from "./grips.ts";
import { carryTool, dropTool } from "./hand.ts";
import { recover } from "./health.ts";
import { isKnockedDown, type Player } from "./player.ts";
import { followSeat, getOut } from "./seats.ts";
import { CAPSULE, centreAbove } from "./sweep.ts";
import { senseTriggers } from "./triggers.ts";
import { use } from "./use.ts";
import { walk } from "./walk.ts";

/** Tells the rest of the world where they are. A seated player has no capsule to foul the seat. */
export function markPlace(state: WorldState, player: Player): void {
  const { entity, position, seat, yawRad, arriving, gait } = player;
  setPose(state, entity, { position, rotation: rotationOf(seat?.yawRad ?? yawRad) });
  if (seat || arriving) state.physics.characters.remove(entity);
  else
    state.physics.characters.place(entity, CAPSULE, centreAbove(position), gait.platform?.velocity);
}

function act(state: WorldState, player: Player): void {
  const isDown = isKnockedDown(player);
  if (isDown || pressedSince(player, "drop", state.tick)) dropTool(state, player);
  if (!isDown && !pressedSince(player, "use", state.tick)) return;
  if (player.seat) getOut(state, player);
  else if (!isDown) use(state, player);
}

function stepPlayer(state: WorldState, player: Player): void {
  recover(player, state.tick);
  if (player.arriving) {
    player.seat = undefined;
    arrive(state, player, player.arriving === "here" ? player.position : undefined);
  } else if (player.seat) {
    followSeat(state, player);
  } else {
    noteFoothold(player, walk(state, player));
    rescueIfLost(state, player);
  }
  act(state, player);
  carryTool(state, player);
  checkGrip(state, player);
  if (player.seat) noteDealing(state, player, player.seat.entity);
  if (player.tool) noteDealing(state, player, player.tool.entity);
  markPlace(state, player);
}

/** Answers what the physics and the damage gate need to know of players. */
export function connectPlayers(state: WorldState): void {
  state.physics.handles = (mod, entity, act) =>
    act === "force" ? gripperOf(state, mod, entity) : undefined;
  state.damage.hasOptedIn = (entity) => state.players.of(entity)?.hasOptedIn ?? false;
}

export function stepPlayers(state: WorldState): void {
  const { all } = state.players;
  for (let index = 0; index < all.length; index++) stepPlayer(state, all[index]);
  if (all.length > 0) senseTriggers(state);
}
