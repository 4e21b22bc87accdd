// What a guest's page may ask of its worker, besides the calls about a running world.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile, Rules, SettingValue } from "../../../kernel/formats/documents.ts";
import type { Look } from "../../looks/look.ts";
import type { Credentials, Invitation } from "../../net/invitation.ts";
import type { RosterEntry } from "../../net/wire/server-messages.ts";
import type { WorldDescription } from "../../packages/world/describe-world.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import type { Listing, Started } from "../protocol.ts";

/** Its `permissions` are those that it has, which may be fewer than it asks for. */
export interface HostedMod extends Listing {
  settings: Map<string, SettingValue>;
}

/** All but the name and the count of players is worked out from packages that have been verified. */
export interface Invited
  extends Pick<Invitation, "name" | "isOwner" | "players" | "maxPlayers">,
    Pick<WorldDescription, "rating" | "preset"> {
  /** In load order. */
  mods: HostedMod[];
  pvp: Rules["pvp"];
  lock: Lockfile;
  /** How the world differs from the one that the player last accepted under this name. */
  changes: string[] | undefined;
}

/** A world that the player has agreed to. */
export type Accepted = Pick<Invited, "name" | "lock">;

/** Why the player cannot join, or cannot stay. */
export interface Ending {
  /** One of ours, or a server's reason for a refusal. */
  reason: string;
  /** The server's own sentence. */
  message?: string;
  diagnostics?: readonly Diagnostic[];
}

/** It is `stalled` when the server has been quiet for a moment, and `lost` until it is back. */
export type Connection = "joining" | "playing" | "stalled" | "lost";

export interface News {
  connection: Connection;
  /** The player's own, once they have been let in. */
  slot?: number;
  players: readonly RosterEntry[];
  /** There is no news after this. */
  ending?: Ending;
}

export interface SeenLook {
  slot: number;
  look: Look;
  hash: string;
}

/** It has no value if the room refused, or the connection was lost. */
export type RoomAnswer<Value> = { value: Value } | { refusal: string };

export interface GuestCalls {
  /** Gets and verifies the world's packages. No mod's code runs. */
  readInvitation(credentials: Credentials, accepted?: Accepted): Promise<Invited | Ending>;
  /** The first `nextUpdate` then connects, so that nobody stands in a world that they cannot see yet. */
  accept(name: string, look: Look): Started;
  /** For the wardrobe, which opens before `accept` too. */
  wardrobeContent(): WorldContent;
  dress(look: Look): void;
  /** Waits until there is any. Only the latest is kept. */
  nextNews(): Promise<News & { looks: SeenLook[] }>;
  /** Says what it did, or why not. */
  kick(slot: number): Promise<string>;
  /** The invite link's secret, as it is or made anew. Only the owner is told. */
  invite(which: "invite" | "renewInvite"): Promise<RoomAnswer<string>>;
  leave(): void;
}
