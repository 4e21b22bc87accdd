// A player's end of a hosted world. It has no socket and no clock: its link and its ticks are given.
import type { ModSet } from "../packages/mod-set.ts";
import type { RealmOptions } from "../runtime/realm.ts";
import type { Ruling } from "./authority/exchange.ts";
import { Mirror } from "./mirror/mirror.ts";
import type { View } from "./prediction/picture.ts";
import { Predictor } from "./prediction/predictor.ts";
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

export interface GuestOptions {
  /** It is open. */
  link: Link;
  modSet: ModSet;
  hello: Omit<FromGuest<"hello">, "kind" | "protocol">;
  /** If false it runs no mod and needs no physics, and the server moves its player. */
  predicts?: boolean;
  /** A mod has faulted in the guest's own kernel. The server then moves that vehicle. */
  onFault?: RealmOptions["onFault"];
  onRuling?(ruling: Ruling): void;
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
  readonly mirror: Mirror;
  readonly predictor: Predictor | undefined;
  readonly #options: GuestOptions;
  readonly #steps = new StepLog();
  readonly #awaited = new Map<number, (json: string | undefined) => void>();
  #nextRequest = 0;

  /** Physics must be loaded, if it predicts. */
  constructor(options: GuestOptions) {
    const { link, hello, modSet, predicts = true, onFault } = options;
    this.#options = options;
    this.mirror = new Mirror(modSet.catalogue.ids);
    this.predictor = predicts
      ? new Predictor(modSet, this.mirror, this.#steps, onFault)
      : undefined;
    link.onMessage = (bytes) => this.#guard(() => this.#hear(decodeServerMessage(bytes)));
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
    else this.send({ kind: "input", input });
  }

  /** Sixty times a second. */
  step(): void {
    if (this.isPlaying) this.#guard(() => this.#step());
  }

  /** What has changed since the last call. Nothing piles up between calls. */
  take(): View {
    return this.predictor?.take() ?? this.mirror.take();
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

  #step(): void {
    const { mirror, predictor } = this;
    mirror.step();
    this.#steps.take();
    predictor?.step();
    const steps = this.#steps.takeUnsent();
    if (steps) this.send({ kind: "steps", ...steps, report: predictor?.report(steps) });
    const claim = predictor?.claim();
    if (claim) this.send({ kind: "claim", ...claim });
    for (const message of mirror.takeMessages()) this.send(message);
  }

  /** For whatever acts on the server's word. */
  #guard(act: () => void): void {
    if (this.closing) return;
    try {
      act();
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      this.#close({ reason: "garbled", message: `The server sent nonsense. ${error.message}` });
    }
  }

  #hear(message: ServerMessage): void {
    const options = this.#options;
    if (message.kind === "state") this.mirror.receive(message.packet);
    else if (message.kind === "pace") this.predictor?.keepPace(message.leadTicks);
    else if (message.kind === "refusal") {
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
    else {
      this.predictor?.hear(message);
      options.onRuling?.(message);
    }
  }

  #close(closing: Closing): void {
    if (this.closing) return;
    this.closing = closing;
    this.#options.link.close(NORMAL_CLOSURE, closing.reason);
    for (const resolve of this.#awaited.values()) resolve(undefined);
    this.#awaited.clear();
    this.predictor?.release();
    this.#options.onClose?.(closing);
  }
}
