// One link, from the server's end. Nothing that arrives on it can throw into the room.
import { decodeGuestMessage, encodeServerMessage, PROTOCOL_VERSION } from "../net/wire/codec.ts";
import type { GuestMessage } from "../net/wire/guest-messages.ts";
import type { Link } from "../net/wire/link.ts";
import { PARTINGS, type Parting } from "../net/wire/partings.ts";
import type { ControlMessage } from "../net/wire/server-messages.ts";
import { ProtocolMismatch, WireError } from "../net/wire/wire-error.ts";
import { Allowance, type Clock } from "./allowance.ts";
import { MAX_UNSENT_BYTES, MESSAGE_BYTES, MESSAGES } from "./limits.ts";

export const TOO_SLOW = "Your connection could not keep up with the world.";

export interface Hearer {
  /** It may throw `WireError`. */
  onMessage(message: GuestMessage): void;
  /** Called once. There is no parting if the other end closed it. */
  onEnd(parting: Parting | undefined): void;
}

export class Connection {
  readonly link: Link;
  hearer: Hearer | undefined;
  /** The room counts it up, and each message resets it. */
  silentTicks = 0;
  /** The player closed it on purpose, so their place need not be kept. */
  hasLeft = false;
  readonly #messages: Allowance;
  readonly #bytes: Allowance;
  readonly #onFailure: (error: unknown) => void;
  #isOpen = true;

  constructor(link: Link, now: Clock, onFailure: (error: unknown) => void) {
    this.link = link;
    this.#messages = new Allowance(MESSAGES, now);
    this.#bytes = new Allowance(MESSAGE_BYTES, now);
    this.#onFailure = onFailure;
    link.onMessage = (bytes) => this.#receive(bytes);
    link.onClose = (_, reason) => {
      this.hasLeft = reason === "left";
      this.#end(undefined);
    };
  }

  send(message: ControlMessage): void {
    this.sendEncoded(encodeServerMessage(message));
  }

  sendEncoded(bytes: Uint8Array): void {
    if (!this.#isOpen) return;
    if (this.link.bufferedBytes > MAX_UNSENT_BYTES) this.part("too-slow", TOO_SLOW);
    else this.link.send(bytes);
  }

  /** Tells them why, and closes. */
  part(reason: Parting, message: string): void {
    if (!this.#isOpen) return;
    this.#end(reason);
    this.link.send(encodeServerMessage({ kind: "refusal", reason, message }));
    this.link.close(PARTINGS[reason], reason);
  }

  /** For our own fault in dealing with this guest, which is to cost nobody else. */
  fail(error: unknown): void {
    this.#onFailure(error);
    this.part("failure", "The server failed in dealing with your game.");
  }

  #end(parting: Parting | undefined): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.hearer?.onEnd(parting);
  }

  #receive(bytes: Uint8Array): void {
    if (!this.#isOpen) return;
    if (!this.#messages.spend() || !this.#bytes.spend(bytes.length)) {
      this.part("flooding", "Your game sent too much, too fast.");
      return;
    }
    this.silentTicks = 0;
    try {
      this.hearer?.onMessage(decodeGuestMessage(bytes));
    } catch (error) {
      this.#partOver(error);
    }
  }

  #partOver(error: unknown): void {
    if (error instanceof ProtocolMismatch) {
      const theirs = `Your game speaks version ${error.theirs} of Modyard's protocol`;
      const versions = `${theirs}, and this server version ${PROTOCOL_VERSION}.`;
      this.part("wrong-protocol", `${versions} Reload the page to get the server's own game.`);
    } else if (error instanceof WireError) {
      this.part("malformed", `The server could not read what your game sent. ${error.message}`);
    } else this.fail(error);
  }
}
