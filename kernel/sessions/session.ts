// What is kept of a session. All of it is plain data.
import type { MissionDocument } from "../formats/documents.ts";
import { namespaceOf } from "../formats/names.ts";
import type { IoValue } from "../io/values.ts";
import type { DamageRow } from "../overlays/damage-rows.ts";
import type { Player } from "../players/player.ts";
import type { EntityImage } from "./entity-image.ts";

/** A mod's code has each as its position here. */
export const OUTCOMES = ["succeeded", "failed", "abandoned", "interrupted"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export type Member = Pick<Player, "slot" | "identity">;

/** All that is needed to begin a session, in any kernel on the same lock. */
export interface Ticket {
  /** Given by the shared world, and never again. */
  readonly number: number;
  readonly mission: string;
  /** Of the mission and its mod's version. A run does not outlast a change to either. */
  readonly digest: string;
  /** The mod that opened it. */
  readonly runner: string;
  readonly params: Readonly<Record<string, string>>;
  party: Member[];
}

/** A session that is in a private instance, or on its way to one. */
export interface Departure extends Ticket {
  /** It is an evacuation. */
  hasBegun: boolean;
}

export type LeaseMode = NonNullable<MissionDocument["leases"]>[number]["mode"];

export interface Lease {
  /** An instance id, or a current registry id. */
  readonly key: string;
  readonly mode: LeaseMode;
  /** An instance that is leased exclusively, as it is to be given back. */
  readonly before?: EntityImage;
  readonly damage?: DamageRow;
}

/** A time at which something has not happened. */
export const NOT_YET = -1;

export interface Session {
  readonly ticket: Ticket;
  readonly entity: number;
  readonly openedTick: number;
  readonly leases: readonly Lease[];
  /** For each objective, the session's age when its output last fired. */
  readonly doneAt: number[];
  /** Its age when an output that fails it first fired. */
  failedAt: number;
  /** The objectives that the runner has announced as done. */
  readonly done: number[];
  /** Those of the mission's `state.fields` that its script has set. */
  readonly fields: [name: string, value: IoValue][];
  /** It is to be evacuated. */
  isLeaving: boolean;
}

export interface Ending {
  number: number;
  outcome: Outcome;
  ticks: number;
  party: Member[];
  done?: number[];
}

const HOLDER_PREFIX = "session ";

export function holderFor({ number }: Pick<Ticket, "number">): string {
  return `${HOLDER_PREFIX}${number}`;
}

export function isSessionHolder(holder: string): boolean {
  return holder.startsWith(HOLDER_PREFIX);
}

export function authorOf({ mission }: Pick<Ticket, "mission">): string {
  return namespaceOf(mission);
}

/** Whether the mod is the session's author or its runner. */
export function involves(ticket: Ticket, mod: string): boolean {
  return authorOf(ticket) === mod || ticket.runner === mod;
}

export function isMember({ party }: Pick<Ticket, "party">, { slot, identity }: Member): boolean {
  return party.some((member) => member.slot === slot && member.identity === identity);
}
