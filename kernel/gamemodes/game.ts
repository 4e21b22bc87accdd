// What is kept of the gamemode that is being played. All of it is plain data, and goes when it stops.
import type { Arrival } from "../players/inputs.ts";
import type { Colour } from "../present/effects.ts";
import type { WorldState } from "../state/world-state.ts";

export const NO_TEAM = 0;
/** Teams are numbered from 1 to this. */
export const MAX_TEAMS = 16;
export const MAX_SPAWN_POINTS = 128;

export interface Team {
  number: number;
  name: string;
  colour: Colour;
}

export interface SpawnPoint extends Required<Arrival> {
  /** With `NO_TEAM`, it is for those whose team has none of its own. */
  team: number;
}

/** Someone who is in the world, or away from it in a private instance. */
export interface Member {
  /** Their entity. */
  player: number;
  team: number;
  /** Their own choice. */
  isSittingOut: boolean;
  /** The last that the gamemode was told of them is that they joined. */
  isPlaying: boolean;
}

/** One run of a gamemode, from its start to its stop. */
export interface Game {
  readonly mod: string;
  /** How many sessions had been opened when it started. */
  readonly sessionsBefore: number;
  /** By number. */
  teams: Team[];
  spawnPoints: SpawnPoint[];
  /** In the order that they came. */
  members: Member[];
  /** It has asked to stop, and does as the next tick starts. */
  isEnding: boolean;
}

export function memberOf({ game }: WorldState, player: number): Member | undefined {
  return game?.members.find((member) => member.player === player);
}

export function teamNumbered({ game }: WorldState, number: number): Team | undefined {
  return game?.teams.find((team) => team.number === number);
}

export function teamOf(state: WorldState, player: number): Team | undefined {
  return teamNumbered(state, memberOf(state, player)?.team ?? NO_TEAM);
}

/** Those who share points take them in turn. Undefined if the gamemode has none for the player. */
export function spawnPointOf(state: WorldState, player: number): SpawnPoint | undefined {
  const { spawnPoints = [], members = [] } = state.game ?? {};
  const member = memberOf(state, player);
  if (!member?.isPlaying) return undefined;
  const sideOf = ({ team }: Member): number =>
    spawnPoints.some((point) => point.team === team) ? team : NO_TEAM;
  const side = sideOf(member);
  const points = spawnPoints.filter(({ team }) => team === side);
  const sharers = members.filter((other) => other.isPlaying && sideOf(other) === side);
  return points.at(sharers.indexOf(member) % points.length);
}
