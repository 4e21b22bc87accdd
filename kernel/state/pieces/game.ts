import {
  between,
  flag,
  listOf,
  must,
  record,
  refined,
  text,
  tuple,
  whole,
} from "../../formats/shapes.ts";
import {
  type Game,
  MAX_SPAWN_POINTS,
  MAX_TEAMS,
  type Member,
  type SpawnPoint,
  type Team,
} from "../../gamemodes/game.ts";
import { resumeGame } from "../../gamemodes/lifetime.ts";
import { MAX_PLAYERS } from "../../players/inputs.ts";
import { isInWorld } from "../../players/joining.ts";
import type { Colour } from "../../present/effects.ts";
import type { Piece } from "../piece.ts";
import { amount, entity, name, vec3 } from "../value-shapes.ts";

const team = whole(0, MAX_TEAMS);
const light = between(0, 1);
const colour = tuple<Colour>(light, light, light);

const spawnPoint = refined(
  record<SpawnPoint>({ team, position: vec3, yawRad: amount }),
  isInWorld,
  "inside the world",
);

/** It comes before the layers' pieces, because it decides whose overlays are in force. */
export const game: Piece<Game> = {
  name: "game",
  shape: record<Game>({
    mod: name,
    sessionsBefore: whole(),
    teams: listOf(record<Team>({ number: whole(1, MAX_TEAMS), name: text(64), colour }), MAX_TEAMS),
    spawnPoints: listOf(spawnPoint, MAX_SPAWN_POINTS),
    members: listOf(
      record<Member>({ player: entity, team, isSittingOut: flag, isPlaying: flag }),
      MAX_PLAYERS,
    ),
    isEnding: flag,
  }),
  save: (state) => (state.game ? [state.game] : []),
  restore(row, { state, isExact, findings }) {
    const mod = state.mods.find(row.mod);
    must(!state.game, "the only row of its section");
    must(!isExact || mod?.isGamemode, "about a gamemode that is loaded");
    resumeGame(state, row);
    if (mod) return;
    const said = "It was being played, and has stopped. Only its storage is kept.";
    findings.note(row.mod, "gamemode-stopped", said);
  },
};
