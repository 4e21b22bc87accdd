// Who may come in: the two secrets, and what is known of each browser that has been here.
import { randomBytes } from "node:crypto";
import type { Arrival } from "../../kernel/players/inputs.ts";
import type { Credentials } from "../net/invitation.ts";
import { digestOf, isSameSecret } from "../web/secrets.ts";

const SECRET_BYTES = 16;
/** Past this, whoever came longest ago is forgotten, unless they were kicked or hold a pass. */
const MAX_KNOWN_GUESTS = 1000;

export interface KnownGuest {
  /** The hash of their token. */
  account: string;
  name: string;
  /** With a pass they need no secret: they were here when the invite link was last renewed. */
  standing: "guest" | "pass" | "kicked";
  /** Where they last left the world. */
  leftAt?: Arrival;
}

export interface DoorRecord {
  invite: string;
  owner: string;
  /** The latest to come is last. */
  guests: KnownGuest[];
}

export interface Admission {
  account: string;
  isOwner: boolean;
}

export const TURNED_AWAY = {
  "wrong-secret":
    "This link does not open this world. It may be cut short, or out of date: ask the owner for a new one.",
  kicked: "The owner has removed you from this world.",
};

function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString("hex");
}

export class Door {
  invite: string;
  owner: string;
  /** Called when who may come in has changed, which must outlast a crash. */
  onChange: (() => void) | undefined;
  readonly #guests: Map<string, KnownGuest>;

  constructor(record: DoorRecord = { invite: newSecret(), owner: newSecret(), guests: [] }) {
    this.invite = record.invite;
    this.owner = record.owner;
    this.#guests = new Map(record.guests.map((guest) => [guest.account, guest]));
  }

  get guests(): KnownGuest[] {
    return [...this.#guests.values()];
  }

  get record(): DoorRecord {
    return { invite: this.invite, owner: this.owner, guests: this.guests };
  }

  check({ secret, token }: Credentials): Admission | keyof typeof TURNED_AWAY {
    const account = digestOf(token).toString("hex");
    const standing = this.#guests.get(account)?.standing;
    const isOwner = isSameSecret(secret, this.owner);
    const isInvited = isSameSecret(secret, this.invite) || standing === "pass";
    if (isOwner) return { account, isOwner };
    if (standing === "kicked") return "kicked";
    return isInvited ? { account, isOwner } : "wrong-secret";
  }

  /** Notes that they have come in. */
  greet(account: string, name: string): KnownGuest {
    const guest = this.#guests.get(account) ?? { account, name, standing: "guest" };
    guest.name = name;
    this.#guests.delete(account);
    this.#guests.set(account, guest);
    if (this.#guests.size > MAX_KNOWN_GUESTS) {
      const oldest = this.guests.find(({ standing }) => standing === "guest");
      if (oldest && oldest !== guest) this.#guests.delete(oldest.account);
    }
    return guest;
  }

  setStanding(guest: KnownGuest, standing: KnownGuest["standing"]): void {
    guest.standing = standing;
    this.#guests.set(guest.account, guest);
    this.onChange?.();
  }

  /** Of all who had the old link, only `present` can still come back with it. */
  renewInvite(present: readonly KnownGuest[]): void {
    this.invite = newSecret();
    for (const guest of this.#guests.values()) {
      if (guest.standing !== "kicked") guest.standing = present.includes(guest) ? "pass" : "guest";
    }
    this.onChange?.();
  }

  renewOwner(): void {
    this.owner = newSecret();
    this.onChange?.();
  }
}
