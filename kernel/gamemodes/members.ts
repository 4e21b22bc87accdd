// Who is playing the gamemode. Everyone is, unless they sit out or are in a private instance.
import { dropTool } from "../players/hand.ts";
import type { Player } from "../players/player.ts";
import type { WorldState } from "../state/world-state.ts";
import { packRecord, type RecordValues } from "../vocabulary/records.ts";
import { type Game, type Member, memberOf, NO_TEAM } from "./game.ts";

/** No other mod hears it. */
export function tellGamemode(state: WorldState, event: string, values: RecordValues = {}): void {
  const type = state.vocabulary.events.named(event);
  const told = { type, sender: state.core, record: packRecord(type, values) };
  for (const { mod, eventsIn, inbox } of state.systems) {
    if (mod.id === state.game?.mod && eventsIn.has(type)) inbox.add(told);
  }
}

function enrol(state: WorldState, game: Game, player: number): Member {
  const known = memberOf(state, player);
  if (known) return known;
  const member = { player, team: NO_TEAM, isSittingOut: false, isPlaying: false };
  game.members.push(member);
  return member;
}

export function takePart(state: WorldState, player: Player, isOn: boolean): void {
  const { game, entities } = state;
  if (!game) return;
  enrol(state, game, player.entity).isSittingOut = !isOn;
  const toolOwner = player.tool && entities.groupOf(player.tool.entity)?.owner;
  if (!isOn && toolOwner?.id === game.mod) dropTool(state, player);
}

function isAway({ trips }: WorldState, player: number): boolean {
  return trips.all.some(({ travellers }) => travellers.some(({ entity }) => entity === player));
}

/** Tells the gamemode of all who have come or gone since the last tick, however they did. */
export function reviewMembers(state: WorldState, game: Game): void {
  const { players } = state;
  for (const { entity } of players.all) enrol(state, game, entity);
  for (const member of game.members) {
    const { player, team, isSittingOut } = member;
    const isPlaying = !isSittingOut && players.isPlayer(player);
    if (isPlaying === member.isPlaying) continue;
    member.isPlaying = isPlaying;
    if (isSittingOut) member.team = NO_TEAM;
    tellGamemode(state, isPlaying ? "JoinedGame" : "LeftGame", { player, team });
  }
  if (game.members.length === players.all.length) return;
  game.members = game.members.filter(
    ({ player }) => players.isPlayer(player) || isAway(state, player),
  );
}
