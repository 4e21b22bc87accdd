// What a room tells its guests unasked: who is here, and what mods have said.
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";
import type { RoomNotice } from "../net/room-calls.ts";
import { encodeServerMessage } from "../net/wire/codec.ts";
import type { ConsoleLine } from "../runtime/console/protocol.ts";
import { Allowance, type Clock } from "./allowance.ts";
import { ROSTERS } from "./limits.ts";
import { type Member, playerIn } from "./members.ts";
import type { Stage } from "./stage.ts";

/** Each change sends everyone the whole roster. */
const PING_TICKS = 10 * TICKS_PER_SECOND;

export class Herald {
  hasNewRoster = false;
  readonly #rosters: Allowance;

  constructor(now: Clock) {
    this.#rosters = new Allowance(ROSTERS, now);
  }

  /** Once a tick. */
  keepRoster(members: readonly Member[], stage: Stage): void {
    for (const member of members) this.#refresh(member, stage);
    if (!this.hasNewRoster || !this.#rosters.spend()) return;
    this.hasNewRoster = false;
    const bytes = encodeServerMessage({
      kind: "roster",
      members: members.map(({ entry }) => entry),
    });
    for (const { connection } of members) connection?.sendEncoded(bytes);
  }

  passOn(lines: ConsoleLine[], members: readonly Member[]): void {
    const grave = lines.filter(({ kind }) => kind === "fault" || kind === "suspension");
    for (const member of members) this.#tell(member, member.isOwner ? lines : grave);
  }

  /** In their own console. */
  warn(member: Member, tick: number, text: string): void {
    this.#tell(member, [{ kind: "warning", tick, mod: "core", text }]);
  }

  #tell({ connection }: Member, lines: ConsoleLine[]): void {
    const notice: RoomNotice = { kind: "lines", lines };
    if (lines.length > 0) connection?.send({ kind: "push", json: JSON.stringify(notice) });
  }

  #refresh(member: Member, { world, replicator }: Stage): void {
    const { slot, isOptedIn, pingMs } = member;
    member.isOptedIn = playerIn(world, slot)?.hasOptedIn ?? false;
    if (world.tick % (pingMs === undefined ? TICKS_PER_SECOND : PING_TICKS) === 0) {
      const ticks = replicator.statusOf(slot)?.roundTripTicks;
      member.pingMs = ticks && Math.round((ticks * 1000) / TICKS_PER_SECOND);
    }
    this.hasNewRoster ||= member.isOptedIn !== isOptedIn || member.pingMs !== pingMs;
  }
}
