// All that one guest or one address may cost a server. docs/hosting.md lists them.
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";

export interface Rate {
  perSecond: number;
  burst: number;
}

export const DEFAULT_MAX_PLAYERS = 32;

// Times are in ticks, so that a server which stalls does not blame its guests.
export const HELLO_TICKS = 10 * TICKS_PER_SECOND;
/** For a guest who says nothing, or acknowledges nothing. */
export const SILENCE_TICKS = 30 * TICKS_PER_SECOND;
/** How long a player stays in the world, and in their mission, without a connection. */
export const AWAY_TICKS = 60 * TICKS_PER_SECOND;
/** After a restart or a change of mods, when there is an invitation to read and more to download. */
export const RETURN_TICKS = 300 * TICKS_PER_SECOND;

/** A burst is what an honest guest sends at once after the longest stall that is forgiven. */
export const MESSAGES: Rate = { perSecond: 240, burst: 4000 };
export const MESSAGE_BYTES: Rate = { perSecond: 250_000, burst: 2_000_000 };
/** On the socket, where pings and empty fragments count too. */
export const SOCKET_BYTES: Rate = { perSecond: 300_000, burst: 3_000_000 };
/** One past this is refused, and the guest stays. */
export const REQUESTS: Rate = { perSecond: 30, burst: 120 };
/** Of the server's time, since a request about a large layer costs a thousand times what most do. */
export const ANSWERING_MS: Rate = { perSecond: 100, burst: 1000 };
/** Buttons, respawns and the like, which mods pay to hear of. One past this is ignored. */
export const CHOICES: Rate = { perSecond: 15, burst: 30 };
/** Each costs a whole copy of the world. */
export const RECONNECTIONS: Rate = { perSecond: 0.5, burst: 10 };
/** The same, for all new players together, since anyone with the link can make up tokens. */
export const ARRIVALS: Rate = { perSecond: 2, burst: 128 };
/** Any guest can change the roster, and it goes to everyone. A change past this waits. */
export const ROSTERS: Rate = { perSecond: 2, burst: 20 };
export const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

/** Of those that have not said hello. A full room behind one router can reconnect at once. */
export const MAX_STRANGERS_PER_ADDRESS = 64;
export const MAX_STRANGERS = 256;

export const MAX_SOCKETS = 1024;
export const MAX_SOCKETS_PER_ADDRESS = 256;
export const HTTP_REQUESTS_PER_MINUTE = 3000;
