// A player's end of a hosted world. It has no socket and no clock: its link and its ticks are given.
import type { PlayerReport } from "../../kernel/players/views.ts";
import type { ModSet } from "../packages/mod-set.ts";
import type { Frame } from "../runtime/frames/frame.ts";
import type { RealmOptions } from "../runtime/realm.ts";
import { StepLog } from "./step-log.ts";
import { decodeServerMessage, encodeGuestMessage, PROTOCOL_VERSION } from "./wire/codec.ts";
import type { FromGuest, GuestInput, GuestMessage } from "./wire/guest-messages.ts";
import type { Link } from "./wire/link.ts";
import type { FromServer, RosterEntry, ServerMessage } from "./wire/server-messages.ts";
import { WireError } from "./wire/wire-error.ts";

/** Why a guest has stopped. */
export interface Closing {
  /** The server's own reason, or `lost`, `garbled` or `left`. */
  reason: string;
  /** For the player. */
  message: string;
}

export interface GuestOptions extends Pick<RealmOptions, "clock" | "onFault"> {
  /** It is open. */
  link: Link;
  modSet: ModSet;
  hello: Omit<FromGuest<"hello">, "kind" | "protocol">;
  /** If false it runs no mod and needs no physics, and the server moves its player. */
  predicts?: boolean;
  onWelcome?(welcome: FromServer<"welcome">): void;
  onRoster?(members: readonly RosterEntry[]): void;
  onPush?(json: string): void;
  onClose?(closing: Closing): void;
}

const NORMAL_CLOSURE = 1000;
const LOST: Closing = { reason: "lost", message: "The connection to the world was lost." };

/** It says hello at once, and lasts as long as its link. */
export class Guest {
  /** Undefined until the server has let them in. */
  welcome: FromServer<"welcome"> | undefined;
  roster: readonly RosterEntry[] = [];
  closing: Closing | undefined;
  readonly #options: GuestOptions;
  readonly #steps = new StepLog();
  readonly #awaited = new Map<number, (json: string | undefined) => void>();
  #nextRequest = 0;

  constructor(options: GuestOptions) {
    const { link, hello } = options;
    this.#options = options;
    link.onMessage = (bytes) => this.#receive(bytes);
    link.onClose = () => this.#close(LOST);
    this.send({ kind: "hello", protocol: PROTOCOL_VERSION, ...hello });
  }

  get isPlaying(): boolean {
    return this.welcome !== undefined && !this.closing;
  }

  /** Controls and actions take effect at the next step. Before the welcome, all are dropped. */
  input(input: GuestInput): void {
    if (!this.isPlaying) return;
    if (input.kind === "controls" || input.kind === "action") this.#steps.add(input);
    else this.send({ kind: "inputs", tick: this.#steps.next, inputs: [input] });
  }

  /** Sixty times a second. */
  step(): void {
    if (!this.isPlaying) return;
    this.#steps.take();
    const steps = this.#steps.takeUnsent();
    if (steps) this.send({ kind: "steps", ...steps });
  }

  /** What has changed since the last call. Nothing piles up between calls. */
  take(): { frame: Frame; self: PlayerReport | undefined } {
    throw new Error("There is no mirror yet.");
  }

  /** Gives the reply, or undefined if the link closes first. */
  request(json: string): Promise<string | undefined> {
    if (this.closing) return Promise.resolve(undefined);
    const id = this.#nextRequest++;
    return new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      this.send({ kind: "request", id, json });
    });
  }

  send(message: GuestMessage): void {
    if (!this.closing) this.#options.link.send(encodeGuestMessage(message));
  }

  leave(): void {
    this.#close({ reason: "left", message: "You have left the world." });
  }

  #receive(bytes: Uint8Array): void {
    if (this.closing) return;
    try {
      this.#hear(decodeServerMessage(bytes));
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      this.#close({ reason: "garbled", message: `The server sent nonsense. ${error.message}` });
    }
  }

  #hear(message: ServerMessage): void {
    const options = this.#options;
    if (message.kind === "refusal") {
      this.#close({ reason: message.reason, message: message.message });
    } else if (message.kind === "welcome") {
      this.welcome = message;
      options.onWelcome?.(message);
    } else if (message.kind === "roster") {
      this.roster = message.members;
      options.onRoster?.(message.members);
    } else if (message.kind === "reply") {
      this.#awaited.get(message.id)?.(message.json);
      this.#awaited.delete(message.id);
    } else if (message.kind === "push") options.onPush?.(message.json);
  }

  #close(closing: Closing): void {
    if (this.closing) return;
    this.closing = closing;
    this.#options.link.close(NORMAL_CLOSURE, closing.reason);
    for (const resolve of this.#awaited.values()) resolve(undefined);
    this.#awaited.clear();
    this.#options.onClose?.(closing);
  }
}
