import { Utf8 } from "./boundary/transfer";
import { Entity } from "./entity";
import { Team } from "./game";
import * as host from "./generated/host";
import { Player } from "./player";
import { Vec3 } from "./vec3";

function lineOf(cells: string[]): string {
  return cells
    .map<string>((cell: string): string => cell.replaceAll("\t", " ").replaceAll("\n", " "))
    .join("\t");
}

/**
 * A table of up to 80 rows and 8 columns, in the mod's panel. Rows stay in the order that they are
 * added. Any mod with `ui.widgets` may show one.
 */
export class Scoreboard {
  private lines: string[];
  private colours: f32[] = [];
  private owners: u32[] = [];

  /** The first is that of the names. */
  constructor(headings: string[]) {
    this.lines = [lineOf(headings)];
  }

  /** A player sees the row that they own stand out. */
  add(
    name: string,
    scores: string[],
    colour: Vec3 | null = null,
    owner: Entity = Entity.NONE,
  ): void {
    this.lines.push(lineOf([name].concat(scores)));
    this.colours.push(colour ? colour.x : -1);
    this.colours.push(colour ? colour.y : 0);
    this.colours.push(colour ? colour.z : 0);
    this.owners.push(owner.id);
  }

  /** With their name, and their team's colour. Needs `player.read`. */
  addPlayer(player: Player, scores: string[]): void {
    this.add(player.name, scores, Team.of(player).colour, player.entity);
  }

  /** With its name and colour. Needs `player.read`. */
  addTeam(team: Team, scores: string[]): void {
    this.add(team.name, scores, team.colour);
  }

  /** To one player or, with `Entity.NONE`, to all, until this system next runs. */
  show(player: Entity = Entity.NONE): void {
    const colours = this.colours;
    const owners = this.owners;
    const text = Utf8.of(this.lines.join("\n"));
    host.uiScoreboard(
      player.id,
      text.pointer,
      text.length,
      colours.dataStart,
      colours.length,
      owners.dataStart,
      owners.length,
    );
    text.release();
  }
}
