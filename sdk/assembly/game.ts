import { vectorAt } from "./boundary/lanes";
import {
  RESULT,
  resultHandles,
  resultLength,
  resultPointer,
  resultText,
  Utf8,
} from "./boundary/transfer";
import * as host from "./generated/host";
import { Player, yawOf } from "./player";
import { Vec3 } from "./vec3";

/**
 * One of a gamemode's teams. It is only a number, so it may be kept in a constant, and `===`
 * compares two. Asking needs `player.read`, and changing needs `player.manage`.
 */
@unmanaged
export class Team {
  /** That of a player who is in no team. */
  @inline static get NONE(): Team {
    return changetype<Team>(0);
  }

  /** From 1 to 16. */
  @inline static numbered(number: i32): Team {
    return changetype<Team>(number);
  }

  /** `Team.NONE` if they are in none. */
  static of(player: Player): Team {
    return changetype<Team>(host.gameTeamOf(player.entity.id));
  }

  /** From 1 to 16, or 0 for none. */
  @inline get number(): i32 {
    return changetype<i32>(this);
  }

  /** Empty until it has been defined. */
  get name(): string {
    host.gameTeamName(this.number, RESULT);
    return resultText();
  }

  /** Null until it has been defined. */
  get colour(): Vec3 | null {
    host.gameTeamColour(this.number, RESULT);
    return resultLength() > 0 ? vectorAt(resultPointer(), 0) : null;
  }

  /** In the order that they came to the game. */
  get players(): Player[] {
    const all = game.players();
    const own: Player[] = [];
    for (let index = 0; index < all.length; index++) {
      if (Team.of(all[index]) === this) own.push(all[index]);
    }
    return own;
  }

  /** Makes it, or renames it. Its players' jackets take the colour. */
  define(name: string, colour: Vec3): void {
    const utf8 = Utf8.of(name);
    host.gameDefineTeam(this.number, utf8.pointer, utf8.length, colour.x, colour.y, colour.z);
    utf8.release();
  }

  /** They leave any other. `Team.of` and `players` show it from the next call. */
  add(player: Player): void {
    host.gameAssign(player.entity.id, this.number);
  }

  /** Its players take its points in turn. Those of `Team.NONE` are for all who have no others. */
  addSpawnPoint(feet: Vec3, facing: Vec3 = Vec3.FORWARD): void {
    host.gameAddSpawnPoint(this.number, feet.x, feet.y, feet.z, yawOf(facing));
  }
}

/** The gamemode that is being played. */
export namespace game {
  /** Those who are playing it, in the order that they came. Needs `player.read`. */
  export function players(): Player[] {
    host.gamePlayers(RESULT);
    return resultHandles<Player>();
  }

  /** Every team's. Needs `player.manage`. */
  export function clearSpawnPoints(): void {
    host.gameClearSpawnPoints();
  }

  /** Stops it as the next tick starts. All that it made goes, except its storage. */
  export function end(): void {
    host.gameEnd();
  }
}
