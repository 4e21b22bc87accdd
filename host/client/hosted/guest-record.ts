// What the browser remembers of one server: who the player is there, and what they agreed to.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { type Credentials, secretIn } from "../../net/invitation.ts";
import { recall, remember } from "../page/stored.ts";
import type { Accepted } from "./protocol.ts";

const TOKEN_BYTES = 16;

/** Every tab shares it, and it lasts. */
interface Identity {
  token: string;
  name: string;
  accepted?: Accepted;
}

/** It belongs to one tab, and lasts through a reload. */
interface Pass {
  secret: string | undefined;
  hasJoined: boolean;
}

export class GuestRecord {
  readonly #identity: Identity = recall<Identity>("localStorage", "guest") ?? {
    token: bytesToHex(randomBytes(TOKEN_BYTES)),
    name: "",
  };
  readonly #pass: Pass;

  constructor() {
    const earlier = recall<Pass>("sessionStorage", "pass");
    const secret = secretIn(location.hash) ?? earlier?.secret;
    this.#pass = { secret, hasJoined: earlier?.secret === secret && earlier?.hasJoined === true };
    // Or an owner who copies the address for a friend would hand over the world.
    if (this.#store() && location.hash.startsWith("#owner=")) {
      history.replaceState(null, "", location.pathname);
    }
  }

  /** Absent if the link has no secret. */
  get credentials(): Credentials | undefined {
    const { secret } = this.#pass;
    return secret === undefined ? undefined : { secret, token: this.#identity.token };
  }

  get name(): string {
    return this.#identity.name;
  }

  get accepted(): Accepted | undefined {
    return this.#identity.accepted;
  }

  /** This tab was in the world before it was reloaded. */
  get hasJoined(): boolean {
    return this.#pass.hasJoined;
  }

  join(name: string, accepted: Accepted): void {
    Object.assign(this.#identity, { name, accepted });
    this.#pass.hasJoined = true;
    this.#store();
  }

  /** After this, a reload shows the invitation again. */
  leave(): void {
    this.#pass.hasJoined = false;
    remember("sessionStorage", "pass", this.#pass);
  }

  #store(): boolean {
    remember("localStorage", "guest", this.#identity);
    return remember("sessionStorage", "pass", this.#pass);
  }
}
