import {
  type Game,
  MAX_SPAWN_POINTS,
  MAX_TEAMS,
  memberOf,
  NO_TEAM,
  type SpawnPoint,
  type Team,
  teamNumbered,
} from "../gamemodes/game.ts";
import { denied, invalid, overLimit } from "../mod/fault.ts";
import { requirePlace } from "./manage-access.ts";
import { Deferred, requireLasting } from "./scope.ts";

/** What the gamemode that is being played does to its own game. */
export class GameAccess extends Deferred {
  readonly #newTeams = new Set<number>();
  /** How many there will be, if the call has changed that. */
  #spawnPoints: number | undefined;

  end(): void {
    const game = this.#own("end the game");
    this.defer(() => {
      game.isEnding = true;
    });
  }

  /** One that exists keeps its players. */
  defineTeam(team: Team): void {
    const game = this.#own("make teams");
    const { number } = team;
    if (number < 1 || number > MAX_TEAMS) {
      throw invalid(
        `teams are numbered from 1 to ${MAX_TEAMS}, so there can be no team ${number}.`,
      );
    }
    this.#newTeams.add(number);
    this.defer(() => {
      const others = game.teams.filter((other) => other.number !== number);
      game.teams = [...others, team].sort((a, b) => a.number - b.number);
    });
  }

  assign(player: number, team: number): void {
    this.#own("put players in teams");
    this.#requireTeam(team);
    const member = memberOf(this.scope.state, player);
    if (!member?.isPlaying) return;
    this.defer(() => {
      member.team = team;
    });
  }

  addSpawnPoint(point: SpawnPoint): void {
    const game = this.#own("set spawn points");
    this.#requireTeam(point.team);
    requirePlace(this.scope, point);
    const count = this.#spawnPoints ?? game.spawnPoints.length;
    if (count >= MAX_SPAWN_POINTS) {
      throw overLimit(`it has its limit of ${MAX_SPAWN_POINTS} spawn points. Clear them first.`);
    }
    this.#spawnPoints = count + 1;
    this.defer(() => game.spawnPoints.push(point));
  }

  clearSpawnPoints(): void {
    const game = this.#own("set spawn points");
    this.#spawnPoints = 0;
    this.defer(() => {
      game.spawnPoints = [];
    });
  }

  override reset(): void {
    super.reset();
    this.#newTeams.clear();
    this.#spawnPoints = undefined;
  }

  #own(action: string): Game {
    const { state, system, mod } = this.scope;
    requireLasting(system, action);
    if (state.game?.mod === mod.id) return state.game;
    const fix = mod.isGamemode ? "" : ' Set "role" to "gamemode" in mod.json.';
    throw denied(`only the gamemode that is being played may ${action}.${fix}`);
  }

  #requireTeam(team: number): void {
    if (team === NO_TEAM || this.#newTeams.has(team) || teamNumbered(this.scope.state, team))
      return;
    throw invalid(`there is no team ${team}. Define it first.`);
  }
}
