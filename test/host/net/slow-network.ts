// Links that deliver late, on virtual time. Like TCP they keep order, so jitter bunches messages up.
import type { Link } from "../../../host/net/wire/link.ts";
import { RandomStream } from "../../../kernel/mod/random-stream.ts";

export interface Conditions {
  /** Each way. */
  delayMs: number;
  /** Each message takes up to this much more, or less. */
  jitterMs: number;
  seed?: string;
}

export const TICK_MS = 1000 / 60;

export class SlowLink implements Link {
  peer!: SlowLink;
  onMessage?: (bytes: Uint8Array) => void;
  onClose?: (code: number, reason: string) => void;
  /** While false, what the peer sends stays in the peer's buffer. */
  isReading = true;
  isOpen = true;
  sentBytes = 0;
  readonly #arrival: () => number;
  readonly #incoming: { dueMs: number; bytes: number; deliver(): void }[] = [];

  constructor(arrival: () => number) {
    this.#arrival = arrival;
  }

  get bufferedBytes(): number {
    const { peer } = this;
    return peer.isReading ? 0 : peer.#incoming.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  send(bytes: Uint8Array): void {
    if (!this.isOpen) return;
    this.sentBytes += bytes.length;
    this.#post(bytes.length, () => this.peer.isOpen && this.peer.onMessage?.(bytes));
  }

  close(code: number, reason: string): void {
    if (!this.isOpen) return;
    this.#post(0, () => this.peer.#end(code, reason));
    this.#end(code, reason);
  }

  /** Both ends find the line dead, and what was on its way is lost. */
  cut(): void {
    for (const end of [this, this.peer]) end.#end(1006, "");
  }

  deliverUntil(nowMs: number): void {
    const incoming = this.#incoming;
    while (this.isReading && incoming[0]?.dueMs <= nowMs) incoming.shift()?.deliver();
  }

  #post(bytes: number, deliver: () => void): void {
    this.peer.#incoming.push({ dueMs: this.#arrival(), bytes, deliver });
  }

  #end(code: number, reason: string): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.onClose?.(code, reason);
  }
}

export class SlowNetwork {
  nowMs = 0;
  /** It can be changed at any time. */
  conditions: Conditions;
  readonly #random: RandomStream;
  #links: SlowLink[] = [];

  constructor(conditions: Conditions = { delayMs: 0, jitterMs: 0 }) {
    this.conditions = conditions;
    this.#random = RandomStream.named(conditions.seed ?? "0", "network", "jitter");
  }

  /** The two ends of a new connection. */
  connect(): [SlowLink, SlowLink] {
    const [near, far] = [new SlowLink(this.#arrival), new SlowLink(this.#arrival)];
    near.peer = far;
    far.peer = near;
    this.#links.push(near, far);
    return [near, far];
  }

  advance(ms = TICK_MS): void {
    this.nowMs += ms;
    for (const link of this.#links) link.deliverUntil(this.nowMs);
    this.#links = this.#links.filter(({ isOpen }) => isOpen);
  }

  readonly #arrival = (): number => {
    const { delayMs, jitterMs } = this.conditions;
    return this.nowMs + delayMs + jitterMs * (2 * this.#random.nextFraction() - 1);
  };
}
