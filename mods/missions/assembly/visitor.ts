// What the runner remembers of each player. None of it matters if it is lost.
import { Player, Tone, world } from "modyard/sdk";
import { Lobby } from "./offering/lobby";
import { Marker } from "./offering/marker";

const NOTICE_TICKS: u32 = 7 * 60;

export class Notice {
  readonly untilTick: u32 = world.tick() + NOTICE_TICKS;

  constructor(
    readonly title: string,
    readonly detail: string,
    readonly tone: Tone,
  ) {}
}

export class Visitor {
  /** They have stood outside every ring since they arrived or last played, so a ring now is their choice. */
  isArmed: bool = false;
  isBusy: bool = false;
  x: f32 = 0;
  y: f32 = 0;
  z: f32 = 0;
  /** Nearest first. Null until they have been looked for. */
  markers: Marker[] | null = null;
  lobby: Lobby | null = null;
  notice: Notice | null = null;
  /** Their balance as it is shown, or "" if that must be worked out. */
  walletText: string = "";

  constructor(readonly player: Player) {}
}

let known = new Map<u32, Visitor>();

/** Everyone who is playing in this world or instance. */
export function visitors(): Visitor[] {
  const players = Player.all();
  const present: Visitor[] = [];
  let hasChanged = players.length !== known.size;
  for (let index = 0; index < players.length; index++) {
    const id = players[index].entity.id;
    hasChanged = hasChanged || !known.has(id);
    present.push(known.has(id) ? known.get(id) : new Visitor(players[index]));
  }
  if (!hasChanged) return present;
  known = new Map<u32, Visitor>();
  for (let index = 0; index < present.length; index++)
    known.set(present[index].player.entity.id, present[index]);
  return present;
}
