import type { WorldState } from "../../../kernel/state/world-state.ts";
import { SEND_TICKS } from "../wire/state/packet.ts";
import type { IdTable } from "./id-table.ts";
import { Ledger } from "./ledger.ts";
import { ComponentSource } from "./sources/components.ts";
import { EffectSource } from "./sources/effects.ts";
import { FieldSource } from "./sources/fields.ts";
import { announceOneShots } from "./sources/one-shots.ts";
import { PlayerSource } from "./sources/players.ts";
import { ThingSource } from "./sources/things.ts";
import { WidgetSource } from "./sources/widgets.ts";

/** What changes slowly is looked at before one packet in this many, each kind in its turn. */
const SLOW_ROUND = 3;

/** Keeps one realm's items up to date, once for all its guests. It changes nothing that is hashed. */
export class RealmCapture {
  readonly state: WorldState;
  readonly ledger = new Ledger();
  readonly #ids: IdTable;
  readonly #things: ThingSource;
  readonly #players: PlayerSource;
  readonly #effects: EffectSource;
  readonly #widgets: WidgetSource;
  readonly #components: ComponentSource;
  readonly #fields: FieldSource;

  constructor(state: WorldState, ids: IdTable) {
    const { ledger } = this;
    this.state = state;
    this.#ids = ids;
    this.#things = new ThingSource(state, ledger, ids);
    this.#players = new PlayerSource(state, ledger, this.#things);
    this.#effects = new EffectSource(state, ledger, ids, this.#things, this.#players);
    this.#widgets = new WidgetSource(state, ledger);
    this.#components = new ComponentSource(state, ledger, this.#things);
    this.#fields = new FieldSource(state, ledger);
  }

  /** After every tick, since the stage keeps only so many. */
  takeOneShots(): void {
    announceOneShots(this.state.stage, this.ledger, this.#ids);
  }

  /** `isWhole` leaves nothing for a later turn, as a guest's first packet needs. */
  capture(isWhole: boolean): void {
    const turn = (this.state.tick / SEND_TICKS) % SLOW_ROUND;
    this.#things.capture();
    this.#players.capture(isWhole ? undefined : turn, SLOW_ROUND);
    this.#effects.capture();
    this.#fields.captureBackgrounds();
    if (isWhole || turn === 0) this.#widgets.capture();
    if (isWhole || turn === 1) this.#components.capture();
    if (isWhole || turn === 2) {
      this.#things.captureLamps();
      this.#fields.captureTiles();
    }
  }
}
