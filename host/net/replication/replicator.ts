import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { World } from "../../runtime/world.ts";
import { guestByGuest, type OnGuestFailure } from "../guest-by-guest.ts";
import type { FromGuest } from "../wire/guest-messages.ts";
import { SEND_TICKS } from "../wire/state/packet.ts";
import { IdTable } from "./id-table.ts";
import { RealmCapture } from "./realm-capture.ts";
import { type GuestStatus, type Outlet, Subscriber } from "./subscriber.ts";

/** Tells each guest of whichever realm its player is in. Nothing else may make frames of the world. */
export class Replicator {
  readonly #world: World;
  readonly #ids: IdTable;
  readonly #onFailure: OnGuestFailure | undefined;
  readonly #realms = new Map<WorldState, RealmCapture>();
  readonly #subscribers = new Map<number, Subscriber>();

  constructor(world: World, onFailure?: OnGuestFailure) {
    this.#onFailure = onFailure;
    this.#world = world;
    this.#ids = new IdTable(world.modSet.catalogue);
  }

  /** In place of any other guest in that slot. Its packets start once the slot has a player. */
  add(slot: number, outlet: Outlet): void {
    this.remove(slot);
    this.#subscribers.set(slot, new Subscriber(outlet));
  }

  remove(slot: number): void {
    this.#subscribers.get(slot)?.close();
    this.#subscribers.delete(slot);
  }

  hear(slot: number, message: FromGuest<"ack" | "resync">): void {
    const subscriber = this.#subscribers.get(slot);
    if (message.kind === "ack") subscriber?.acknowledge(message, this.#world.tick);
    else subscriber?.oweResync();
  }

  statusOf(slot: number): GuestStatus | undefined {
    return this.#subscribers.get(slot)?.statusAt(this.#world.tick);
  }

  /** Once after each of the world's steps. */
  afterTick(): void {
    const { tick, realms } = this.#world;
    for (const { state } of realms) this.#captureOf(state).takeOneShots();
    if (tick % SEND_TICKS !== 0) return;

    const entered = new Set<RealmCapture>();
    guestByGuest(this.#subscribers, this.#onFailure, (subscriber, slot) => {
      const { state } = this.#world.realmOf(slot);
      const player = state.players.inSlot(slot);
      const realm = this.#captureOf(state);
      if (!player) subscriber.close();
      else if (subscriber.watch(realm, player, tick)) entered.add(realm);
    });
    for (const [state, realm] of this.#realms) {
      if (realms.some((open) => open.state === state)) realm.capture(entered.has(realm));
      else this.#realms.delete(state);
    }
    guestByGuest(this.#subscribers, this.#onFailure, (subscriber) => subscriber.send(tick));
  }

  #captureOf(state: WorldState): RealmCapture {
    const realm = this.#realms.get(state) ?? new RealmCapture(state, this.#ids);
    this.#realms.set(state, realm);
    return realm;
  }
}
