// Whether a hello is let in: the door's word, and then the room's own reasons to say no.
import { MAX_PLAYERS } from "../../kernel/players/inputs.ts";
import type { FromGuest } from "../net/wire/guest-messages.ts";
import type { Parting } from "../net/wire/partings.ts";
import { Allowance, type Clock } from "./allowance.ts";
import { type Admission, type Door, TURNED_AWAY } from "./door.ts";
import { ARRIVALS } from "./limits.ts";
import type { Member, Members } from "./members.ts";

const OBJECTIONS = {
  ...TURNED_AWAY,
  "wrong-lock":
    "Your game has other mods than this world has now. Open the link again to get them.",
  full: "This world is full. Try again when someone has left.",
  busy: "There have been too many connections just now. Try again in a moment.",
};

interface Objection {
  reason: Parting;
  message: string;
}

export interface Entrant extends Admission {
  /** If a place has been kept for them. */
  known: Member | undefined;
}

function objection(reason: keyof typeof OBJECTIONS): Objection {
  return { reason, message: OBJECTIONS[reason] };
}

export class Admissions {
  readonly #door: Door;
  readonly #members: Members;
  readonly #maxPlayers: number;
  readonly #arrivals: Allowance;

  constructor(door: Door, members: Members, maxPlayers: number, now: Clock) {
    this.#door = door;
    this.#members = members;
    this.#maxPlayers = maxPlayers;
    this.#arrivals = new Allowance(ARRIVALS, now);
  }

  /** `lockHash` is that of the running world. */
  judge(hello: FromGuest<"hello">, lockHash: string): Entrant | Objection {
    const admission = this.#door.check(hello);
    if (typeof admission === "string") return objection(admission);
    if (hello.lock !== lockHash) return objection("wrong-lock");
    const known = this.#members.withAccount(admission.account);
    const reason = known ? this.#whyNotBack(known) : this.#whyNotNew(admission);
    return reason ? objection(reason) : { ...admission, known };
  }

  #whyNotBack({ allowances }: Member): "busy" | undefined {
    return allowances.reconnections.spend() ? undefined : "busy";
  }

  /** An owner gets in while the kernel has a slot, so that they can kick. */
  #whyNotNew({ isOwner }: Admission): "full" | "busy" | undefined {
    if (this.#members.all.length >= (isOwner ? MAX_PLAYERS : this.#maxPlayers)) return "full";
    return this.#arrivals.spend() || isOwner ? undefined : "busy";
  }
}
