// The players who have a slot in the world, whether or not they are connected just now.
import { ACTIONS, MAX_PLAYERS } from "../../kernel/players/inputs.ts";
import { identityOf, printableName } from "../../kernel/players/joining.ts";
import type { Player } from "../../kernel/players/player.ts";
import type { Asker } from "../forge/protocol.ts";
import { MAX_NAME_LENGTH } from "../net/wire/message-shapes.ts";
import type { RosterEntry } from "../net/wire/server-messages.ts";
import type { World } from "../runtime/world.ts";
import { Allowance, type Clock } from "./allowance.ts";
import type { Connection } from "./connection.ts";
import type { Door, KnownGuest } from "./door.ts";
import { ANSWERING_MS, CHOICES, RECONNECTIONS, REQUESTS, RETURN_TICKS } from "./limits.ts";

export class Member {
  readonly slot: number;
  readonly guest: KnownGuest;
  /** These outlast a connection, so that making another does not refill them. */
  readonly allowances: Record<"answering" | "choices" | "reconnections" | "requests", Allowance>;
  isOwner = false;
  /** As the roster last had it. */
  isOptedIn = false;
  connection: Connection | undefined;
  /** While they have no connection, how much longer their place is kept. */
  ticksLeft = RETURN_TICKS;
  look: Uint8Array | undefined;
  pingMs: number | undefined;

  constructor(slot: number, guest: KnownGuest, now: Clock) {
    this.slot = slot;
    this.guest = guest;
    this.allowances = {
      answering: new Allowance(ANSWERING_MS, now),
      choices: new Allowance(CHOICES, now),
      reconnections: new Allowance(RECONNECTIONS, now),
      requests: new Allowance(REQUESTS, now),
    };
  }

  get name(): string {
    return this.guest.name;
  }

  get asker(): Asker {
    const { guest, name, isOwner, slot } = this;
    return { account: guest.account, name, isOwner, slot };
  }

  get entry(): RosterEntry {
    const { slot, name, isOwner, isOptedIn, look, pingMs } = this;
    return { slot, name, isOwner, isOptedIn, isAway: !this.connection, look, pingMs };
  }
}

export function playerIn(world: World, slot: number): Player | undefined {
  return world.realmOf(slot).state.players.inSlot(slot);
}

/** For one who is in a private instance. */
function asTheySetOff({ state }: World, slot: number): Player | undefined {
  const travellers = state.trips.all.flatMap(({ travellers }) => travellers);
  return travellers.flatMap(({ rows }) => rows.players ?? []).find((one) => one.slot === slot);
}

/** Nobody is holding those keys any more. */
export function letGo(world: World, slot: number): void {
  const { yawRad = 0, pitchRad = 0 } = playerIn(world, slot) ?? {};
  world.queueInput({ kind: "controls", slot, move: [0, 0], yawRad, pitchRad });
  for (const action of ACTIONS) world.queueInput({ kind: "action", slot, action, isDown: false });
}

/** Names that differ only in case, width or unseen characters are the same name. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\p{DI}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

export class Members {
  /** By slot. */
  all: readonly Member[] = [];
  readonly #door: Door;
  readonly #now: Clock;

  constructor(door: Door, now: Clock) {
    this.#door = door;
    this.#now = now;
  }

  withAccount(account: string): Member | undefined {
    return this.all.find(({ guest }) => guest.account === account);
  }

  /** The players of a saved world wait for their guests. Any whom the door does not know leave. */
  adopt(world: World): void {
    const known = new Map(this.#door.guests.map((guest) => [identityOf(guest.account), guest]));
    for (const { slot, identity } of world.realms.flatMap(({ state }) => state.players.all)) {
      const guest = known.get(identity);
      known.delete(identity);
      if (guest && guest.standing !== "kicked") {
        this.#seat(slot, guest);
        letGo(world, slot);
      } else world.queueInput({ kind: "leave", slot });
    }
  }

  /** They enter the world where they last left it. There must be a free slot. */
  add(world: World, account: string, wantedName: string): Member {
    const taken = new Set(this.all.map(({ slot }) => slot));
    const slot = [...Array(MAX_PLAYERS).keys()].find((one) => !taken.has(one)) as number;
    const guest = this.#door.greet(account, this.#ownName(wantedName, slot));
    world.queueInput({ kind: "join", slot, name: guest.name, account, at: guest.leftAt });
    return this.#seat(slot, guest);
  }

  /** For one who comes back to a place that was kept for them. */
  rename(world: World, { slot, guest }: Member, wantedName: string): void {
    const name = this.#ownName(wantedName, slot);
    if (name === guest.name) return;
    guest.name = name;
    world.queueInput({ kind: "rename", slot, name });
  }

  remove(world: World, member: Member): void {
    const { slot, guest } = member;
    const player = world.state.players.inSlot(slot) ?? asTheySetOff(world, slot);
    if (player?.identity === identityOf(guest.account)) {
      guest.leftAt = { position: [...player.position], yawRad: player.yawRad };
    }
    world.queueInput({ kind: "leave", slot });
    this.all = this.all.filter((other) => other !== member);
  }

  #seat(slot: number, guest: KnownGuest): Member {
    const member = new Member(slot, guest, this.#now);
    this.all = [...this.all, member].sort((a, b) => a.slot - b.slot);
    return member;
  }

  /** So that nobody can pass for another, and the owner kicks whom they mean to. */
  #ownName(wanted: string, slot: number): string {
    const printable = printableName(wanted).trim();
    const stem = nameKey(printable) === "" ? `Player ${slot + 1}` : printable;
    const others = this.all.filter((member) => member.slot !== slot);
    const taken = new Set(others.map(({ name }) => nameKey(name)));
    let name = stem;
    for (let count = 2; taken.has(nameKey(name)); count++) {
      const suffix = ` ${count}`;
      name = printableName(stem.slice(0, MAX_NAME_LENGTH - suffix.length)) + suffix;
    }
    return name;
  }
}
