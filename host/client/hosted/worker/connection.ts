// One guest after another, until the player or the server means it to end. Its time is in ticks.
import { type Closing, Guest, type GuestOptions } from "../../../net/guest.ts";
import type { GuestInput } from "../../../net/wire/guest-messages.ts";
import type { Link } from "../../../net/wire/link.ts";
import type { News } from "../protocol.ts";

/** A server sends many times a second, so this much quiet is worth a notice. */
export const STALLED_TICKS = 120;
/** A link that dies without a word, as when Wi-Fi drops, is given up after this. */
export const DEAD_TICKS = 600;
/** The wait before each try, counted from the last time that the player was let in. */
export const RETRY_TICKS = [15, 60, 120, 240, 480];

/** For a player who has never been let in, and so has nothing to wait for. */
const FIRST_RETRIES = 3;

/** Trying again may mend these. */
const PASSING = ["lost", "busy", "silent", "too-slow"];
const GOING_AWAY = 1001;

export interface ConnectionOptions
  extends Pick<GuestOptions, "modSet" | "hello" | "predicts" | "onPush" | "onFault"> {
  dial(): Link;
  onNews(news: News): void;
}

export class Connection {
  /** The latest, which may have closed. */
  guest: Guest;
  /** By all of its guests. */
  playedTicks = 0;
  readonly #options: ConnectionOptions;
  /** What is held down, which each new guest must be told. */
  readonly #held = new Map<string, GuestInput>();
  #news: News = { connection: "joining", players: [] };
  #link!: Link;
  #quietTicks = 0;
  #tries = 0;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    this.guest = this.#dial();
  }

  input(input: GuestInput): void {
    if (input.kind === "controls") this.#held.set(input.kind, input);
    else if (input.kind === "action" && input.isDown) this.#held.set(input.action, input);
    else if (input.kind === "action") this.#held.delete(input.action);
    this.guest.input(input);
  }

  step(): void {
    if (this.#news.ending) return;
    const quietTicks = ++this.#quietTicks;
    if (this.guest.closing) {
      const waitTicks = RETRY_TICKS[Math.min(this.#tries, RETRY_TICKS.length - 1)];
      if (quietTicks < waitTicks) return;
      this.#tries++;
      this.guest = this.#dial();
    } else if (quietTicks >= DEAD_TICKS) {
      // A dead socket takes long to say that it has closed.
      this.#link.close(GOING_AWAY, "lost");
      this.#link.onClose?.(GOING_AWAY, "lost");
    } else if (this.guest.isPlaying) {
      const connection = quietTicks < STALLED_TICKS ? "playing" : "stalled";
      if (connection !== this.#news.connection) this.#tell({ connection });
      this.guest.step();
      this.playedTicks++;
    }
  }

  leave(): void {
    if (this.guest.closing) this.#onClose({ reason: "left", message: "" });
    else this.guest.leave();
  }

  #dial(): Guest {
    const link = this.#options.dial();
    const guest = new Guest({
      ...this.#options,
      link,
      onWelcome: ({ slot }) => {
        this.#tries = 0;
        for (const input of this.#held.values()) guest.input(input);
        this.#tell({ connection: "playing", slot });
      },
      onRoster: (players) => this.#tell({ players }),
      onClose: (closing) => this.#onClose(closing),
    });
    const hear = link.onMessage;
    link.onMessage = (bytes) => {
      if (!guest.closing) this.#quietTicks = 0;
      hear?.(bytes);
    };
    this.#link = link;
    this.#quietTicks = 0;
    return guest;
  }

  #onClose(closing: Closing): void {
    this.#quietTicks = 0;
    const isHopeless = this.#news.slot === undefined && this.#tries >= FIRST_RETRIES;
    if (!PASSING.includes(closing.reason)) this.#tell({ ending: closing });
    else if (!isHopeless) this.#tell({ connection: "lost" });
    else this.#tell({ ending: closing.reason === "lost" ? { reason: "no-socket" } : closing });
  }

  #tell(change: Partial<News>): void {
    this.#news = { ...this.#news, ...change };
    this.#options.onNews(this.#news);
  }
}
