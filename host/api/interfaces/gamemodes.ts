import type { Capability } from "../../../kernel/formats/capabilities.ts";
import {
  MAX_SPAWN_POINTS,
  MAX_TEAMS,
  memberOf,
  NO_TEAM,
  teamNumbered,
} from "../../../kernel/gamemodes/game.ts";
import { printableName } from "../../../kernel/players/joining.ts";
import { wrapAngle } from "../../../kernel/space/angles.ts";
import { hostFunction } from "../abi/declaration.ts";
import { COLOUR, colour, POSITION } from "../shown-values.ts";

const READ: readonly Capability[] = ["player.read"];
const MANAGE: readonly Capability[] = ["player.manage"];
const PLAYER = ["player", "u32"] as const;
const TEAM = ["team", "u32"] as const;
const PLACE = [...POSITION, ["yaw-rad", "f32"]] as const;
/** Finding room for a player takes many rays. */
const FUEL_TO_MOVE = 30_000;

export const game = {
  doc:
    "The gamemode that is being played. Any mod may ask about it, and only that mod may change it. " +
    `Teams are numbered from 1 to ${MAX_TEAMS}, and 0 is no team.`,
  functions: {
    end: hostFunction({
      doc: "Stops the gamemode as the next tick starts.",
      fuel: 1000,
      params: [],
      run: ({ call }) => call.game.end(),
    }),
    players: hostFunction({
      doc: "The entities of those who are playing it, in the order that they came.",
      capabilities: READ,
      fuel: 2000,
      params: [],
      result: "list<u32>",
      run({ call }) {
        const playing = call.state.game?.members.filter(({ isPlaying }) => isPlaying) ?? [];
        return Uint32Array.from(playing, ({ player }) => player);
      },
    }),
    "team-of": hostFunction({
      doc: "A player's team.",
      capabilities: READ,
      fuel: 600,
      params: [PLAYER],
      result: "u32",
      run: ({ call }, player) => memberOf(call.state, player)?.team ?? NO_TEAM,
    }),
    "team-name": hostFunction({
      doc: "A team's name, or empty if it has not been defined.",
      capabilities: READ,
      fuel: 1000,
      params: [TEAM],
      result: "string",
      run: ({ call }, team) => teamNumbered(call.state, team)?.name ?? "",
    }),
    "team-colour": hostFunction({
      doc: "A team's red, green and blue, or empty if it has not been defined.",
      capabilities: READ,
      fuel: 1000,
      params: [TEAM],
      result: "list<f32>",
      run: ({ call }, team) => Float32Array.from(teamNumbered(call.state, team)?.colour ?? []),
    }),
    "define-team": hostFunction({
      doc: "Makes a team, or gives it another name and colour. A name is cut to 32 characters.",
      capabilities: MANAGE,
      fuel: 4000,
      params: [TEAM, ["name", "string"], ...COLOUR],
      run: ({ call }, number, name, red, green, blue) =>
        call.game.defineTeam({
          number,
          name: printableName(name) || `Team ${number}`,
          colour: colour(red, green, blue),
        }),
    }),
    assign: hostFunction({
      doc: "Puts a player in a team that has been defined, or in none.",
      capabilities: MANAGE,
      fuel: 1500,
      params: [PLAYER, TEAM],
      run: ({ call }, player, team) => call.game.assign(player, team),
    }),
    "add-spawn-point": hostFunction({
      doc:
        "Adds a place where a team arrives and respawns. With team 0 it is for all who have " +
        `none of their own. There may be ${MAX_SPAWN_POINTS}.`,
      capabilities: MANAGE,
      fuel: 2000,
      params: [TEAM, ...PLACE],
      run: ({ call }, team, x, y, z, yawRad) =>
        call.game.addSpawnPoint({ team, position: [x, y, z], yawRad: wrapAngle(yawRad) }),
    }),
    "clear-spawn-points": hostFunction({
      doc: "Removes them all, so that the base world's apply.",
      capabilities: MANAGE,
      fuel: 1000,
      params: [],
      run: ({ call }) => call.game.clearSpawnPoints(),
    }),
  },
};

export const manage = {
  doc:
    "Moving and equipping players. An entity that is not a player is passed over and, for a " +
    "gamemode, so is one who is not playing it.",
  functions: {
    respawn: hostFunction({
      doc: "Puts them on their feet at a spawn point, with full health.",
      capabilities: MANAGE,
      fuel: FUEL_TO_MOVE,
      params: [PLAYER],
      run: ({ call }, player) => call.manage.respawn(player),
    }),
    teleport: hostFunction({
      doc:
        "Stands them at a place, or in the nearest room, facing anticlockwise from north. If " +
        "there is no ground within 100 m below, they go to a spawn point.",
      capabilities: MANAGE,
      fuel: FUEL_TO_MOVE,
      params: [PLAYER, ...PLACE],
      run: ({ call }, player, x, y, z, yawRad) =>
        call.manage.teleport(player, { position: [x, y, z], yawRad }),
    }),
    equip: hostFunction({
      doc: "Has them put down what they hold, and take one of the mod's own tools or, with 0, nothing.",
      capabilities: MANAGE,
      fuel: 15_000,
      params: [PLAYER, ["tool", "u32"]],
      run: ({ call }, player, tool) => call.manage.equip(player, tool),
    }),
  },
};
