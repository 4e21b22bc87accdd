import { Session, world } from "modyard/sdk";
import { effort } from "../effort";
import { Visitor, visitors } from "../visitor";
import { board } from "./board";
import { Lobby } from "./lobby";
import { Marker } from "./marker";

/** How far outside a ring a player may stand and still be taken along. */
const PARTY_REACH_M: f32 = 6;

let lobbies: Lobby[] = [];

function ringAround(visitor: Visitor): Marker | null {
  const markers = visitor.markers;
  for (let index = 0; markers && index < markers.length; index++)
    if (markers[index].holds(visitor)) return markers[index];
  return null;
}

function lobbyAt(marker: Marker): Lobby {
  for (let index = 0; index < lobbies.length; index++)
    if (lobbies[index].marker === marker) return lobbies[index];
  lobbies.push(new Lobby(marker));
  return lobbies[lobbies.length - 1];
}

function greet(visitor: Visitor, isTheirTurn: bool): void {
  const position = visitor.player.position;
  visitor.x = position.x;
  visitor.y = position.y;
  visitor.z = position.z;
  visitor.isBusy = Session.isBusy(visitor.player);
  visitor.lobby = null;
  if (isTheirTurn && board.isComplete) visitor.markers = board.markersAround(visitor.x, visitor.z);
  const ring = ringAround(visitor);
  if (visitor.isBusy) visitor.isArmed = false;
  else if (!ring) visitor.isArmed = visitor.markers !== null;
  else if (visitor.isArmed) lobbyAt(ring).admit(visitor);
}

function takeAlong(visitor: Visitor): void {
  for (let index = 0; index < lobbies.length && !visitor.lobby; index++)
    if (lobbies[index].marker.holds(visitor, PARTY_REACH_M)) lobbies[index].admit(visitor);
}

function gatherParties(tick: u32): void {
  const everyone = visitors();
  lobbies = lobbies.filter((lobby: Lobby): bool => lobby.party.length > 0);
  for (let index = 0; index < lobbies.length; index++) lobbies[index].party = [];
  // A search of all the markers is dear, so players take turns.
  for (let index = 0; index < everyone.length; index++)
    greet(everyone[index], index === ((tick % everyone.length) as i32));
  lobbies = lobbies.filter((lobby: Lobby): bool => lobby.party.length > 0);
  for (let index = 0; index < everyone.length; index++)
    if (everyone[index].isArmed) takeAlong(everyone[index]);
}

export function offer(): void {
  if (Session.isInstance()) return;
  const tick = world.tick();
  gatherParties(tick);
  for (let index = 0; index < lobbies.length; index++) lobbies[index].countDown();
  // `show` has the even ticks' fuel. Lobbies take turns, so that none can hold up another.
  if (tick % 2 === 0 || !effort.isLeft()) return;
  if (!board.isComplete) board.extend();
  else if (lobbies.length > 0) lobbies[(tick / 2) % lobbies.length].prepare();
}
