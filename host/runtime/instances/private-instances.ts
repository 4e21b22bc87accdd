import { must, under } from "../../../kernel/formats/shapes.ts";
import { hasOutlivedGame } from "../../../kernel/gamemodes/crossing.ts";
import { askToEvacuate, leavingSessions } from "../../../kernel/sessions/crossing.ts";
import type { Departure } from "../../../kernel/sessions/session.ts";
import { comeHome } from "../../../kernel/travel/homecoming.ts";
import { evacuate, setOut } from "../../../kernel/travel/setting-out.ts";
import type { Realm, RealmSnapshot } from "../realm.ts";
import type { Crossing } from "../world-input.ts";
import { keepRecords } from "./reports.ts";

const NONE: readonly Crossing[] = [];

/** Opens and closes a shared world's instances. */
export class PrivateInstances {
  /** By ascending number. */
  open = new Map<number, Realm>();
  readonly #shared: Realm;
  readonly #makeRealm: (instance: number) => Realm;

  constructor(shared: Realm, makeRealm: (instance: number) => Realm) {
    this.#shared = shared;
    this.#makeRealm = makeRealm;
  }

  /** Those past the lock's limit are left out, and their parties come home in the next tick. */
  resume(saved: ReadonlyMap<number, RealmSnapshot>): void {
    const { state } = this.#shared;
    for (const [number, snapshot] of [...saved].slice(0, state.sessions.maxInstances)) {
      const resumeOne = (): void => {
        const { tick } = snapshot.state.world;
        must(state.trips.of(number) && tick === state.tick, "an instance of this world");
        this.#add(number).resume(snapshot);
      };
      under(`instance/${number}`, resumeOne, undefined);
    }
  }

  /** Closings come first, to make room. */
  due(): readonly Crossing[] {
    const { state } = this.#shared;
    const leaving = leavingSessions(state);
    if (leaving.length === 0 && state.trips.all.length === 0) return NONE;
    const over = state.trips.all.filter(
      ({ session }) =>
        !this.open.get(session)?.state.sessions.numbered(session) ||
        hasOutlivedGame(state, session),
    );
    return [
      ...over.map(({ session }): Crossing => ({ kind: "close-instance", session })),
      ...leaving.map(({ number }): Crossing => ({ kind: "open-instance", session: number })),
    ];
  }

  /** Between ticks. */
  cross({ kind, session }: Crossing): void {
    const { state } = this.#shared;
    if (kind === "close-instance") {
      this.#close(session);
      return;
    }
    if (kind === "evacuate") askToEvacuate(state, session);
    const ticket = leavingSessions(state).find(({ number }) => number === session);
    if (ticket && this.open.size < state.sessions.maxInstances) this.#openFor(ticket);
  }

  #openFor(ticket: Departure): void {
    const shared = this.#shared;
    const instance = this.#add(ticket.number);
    if (ticket.hasBegun) {
      instance.resume(shared.snapshot());
      evacuate(shared.state, instance.state, ticket);
    } else setOut(shared.state, instance.kernel, ticket);
  }

  #add(number: number): Realm {
    const realm = this.#makeRealm(number);
    this.open = new Map([...this.open, [number, realm] as const].sort(([a], [b]) => a - b));
    return realm;
  }

  #close(number: number): void {
    const { state } = this.#shared;
    const trip = state.trips.of(number);
    const instance = this.open.get(number);
    if (trip) comeHome(state, instance?.state, trip);
    if (!instance) return;
    keepRecords(state, instance.state);
    instance.release();
    this.open.delete(number);
  }
}
