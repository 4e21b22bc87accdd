// All that a server may say. An entry here gives a message its type and its check.

import {
  flag,
  listOf,
  oneOf,
  optional,
  record,
  text,
  whole,
} from "../../../kernel/formats/shapes.ts";
import { type Shaped, type UnionOf, unionOf } from "../../../kernel/formats/union-shape.ts";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import { CORRECTION_REASONS, DENIAL_REASONS, REVOCATION_REASONS } from "../authority/exchange.ts";
import { handover, REF } from "./authority-shapes.ts";
import { look, MAX_NAME_LENGTH, slot, tick, u32 } from "./message-shapes.ts";

/** In bytes too. It holds a builder's whole layer, and the list of what that touches. */
export const MAX_REPLY_LENGTH = 8_388_000;

const MEMBER = {
  slot,
  name: text(MAX_NAME_LENGTH),
  isOwner: flag,
  /** Their connection is lost, and their place is kept for a while. */
  isAway: flag,
  /** They agree to be hurt, where the world's `pvp` is `opt_in`. */
  isOptedIn: optional(flag),
  look: optional(look),
  /** There and back, once it has been measured. */
  pingMs: optional(whole()),
};

export type RosterEntry = Shaped<typeof MEMBER>;

const MESSAGES = {
  welcome: { protocol: whole(), slot, tick, isOwner: flag },
  /**
   * The last message before the server closes the link. `reason` is for programs and `message` for
   * people. It stays as it is in every version.
   */
  refusal: { reason: text(32), message: text(1024) },
  /** Everyone who is here, whenever that changes. */
  roster: { members: listOf(record<RosterEntry>(MEMBER), MAX_PLAYERS) },
  grant: { handover },
  correction: { handover, reason: oneOf(...CORRECTION_REASONS) },
  deny: { ...REF, reason: oneOf(...DENIAL_REASONS) },
  revoke: { ...REF, reason: oneOf(...REVOCATION_REASONS) },
  /** Now and then: the guest's steps are being played in the ticks that are so far past their numbers. */
  pace: { leadTicks: whole(-Number.MAX_SAFE_INTEGER) },
  reply: { id: u32, json: text(MAX_REPLY_LENGTH) },
  /** News from the room or its forge, as JSON. */
  push: { json: text(MAX_REPLY_LENGTH) },
};

export type ControlMessage = UnionOf<typeof MESSAGES>;

/** From the `Replicator`, for the `Mirror`, which checks it. */
export interface StateMessage {
  kind: "state";
  packet: Uint8Array;
}

export type ServerMessage = ControlMessage | StateMessage;

/** The server's message of that kind. */
export type FromServer<Kind extends ServerMessage["kind"]> = Extract<ServerMessage, { kind: Kind }>;

export const controlMessageShape = unionOf(MESSAGES);
