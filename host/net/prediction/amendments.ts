// Takes the server's changes to a driven vehicle's components, such as a burst tyre or a full tank.
// The server's values are a round trip old, and its copy makes the guest's own changes too. So a
// value counts as news only if the guest's own has been nowhere near it in that time.
import { LANE_ARRAYS, type LaneArray } from "../../../kernel/formats/values.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type ColumnType, type ComponentType, sliceOf } from "../../../kernel/vocabulary/types.ts";
import { guestsSystems } from "../guests-systems.ts";
import type { Mirror } from "../mirror/mirror.ts";
import { KEPT_STEPS } from "../step-log.ts";
import { setComponent } from "./copies.ts";

/** How much older than its packet a mirror's record may be. */
const STALE_TICKS = 16;
/** Of the range that the guest's own value has covered, on each side of it. */
const SLACK_SHARE = 0.5;

/** The guest's own records, after a tick. */
interface Past {
  tick: number;
  records: Map<ComponentType, Uint8Array | undefined>;
}

function lanesIn(record: Uint8Array, column: ColumnType<ComponentType>): LaneArray {
  return new LANE_ARRAYS[column.layout.lane](sliceOf(record, column).slice().buffer);
}

function isSame(a: Uint8Array, b: Uint8Array, { offset, layout }: ColumnType<unknown>): boolean {
  for (let at = offset; at < offset + layout.bytes; at++) if (a[at] !== b[at]) return false;
  return true;
}

function isNews(record: Uint8Array, own: Uint8Array[], column: ColumnType<ComponentType>): boolean {
  if (own.some((one) => isSame(one, record, column))) return false;
  const history = own.map((one) => lanesIn(one, column));
  return lanesIn(record, column).some((value, lane) => {
    const values = history.map((lanes) => lanes[lane]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const slack = (most - least) * SLACK_SHARE;
    return value < least - slack || value > most + slack;
  });
}

/** For one vehicle, from one handover on. */
export class Amendments {
  readonly #state: WorldState;
  readonly #entity: number;
  readonly #handedOverAt: number;
  /** Those that the guest's own systems can change. */
  readonly #written: Set<ComponentType>;
  readonly #past: Past[] = [];

  constructor(state: WorldState, entity: number) {
    this.#state = state;
    this.#entity = entity;
    this.#handedOverAt = state.tick;
    this.#written = new Set(guestsSystems(state).flatMap(({ writes }) => [...writes]));
    this.remember();
  }

  /** After each tick. */
  remember(): void {
    const { entities, tick } = this.#state;
    const records: Past["records"] = new Map();
    for (const type of this.#written) records.set(type, entities.record(this.#entity, type));
    if (this.#past.push({ tick, records }) > KEPT_STEPS) this.#past.shift();
  }

  take(mirror: Mirror, types: Iterable<ComponentType>): void {
    const since = mirror.tick - STALE_TICKS;
    if (since < this.#handedOverAt) return;
    const records = mirror.componentsOf(this.#entity);
    // The last is always kept, in case the guest's clock has fallen behind.
    const past = this.#past.filter(({ tick }, at, all) => tick >= since || at === all.length - 1);
    for (const type of types) {
      const record = records.get(type.handle);
      if (!this.#written.has(type)) setComponent(this.#state, this.#entity, type, record);
      else this.#merge(type, record, past);
    }
  }

  #merge(type: ComponentType, record: Uint8Array | undefined, past: Past[]): void {
    const { entities } = this.#state;
    const own = past.flatMap(({ records }) => records.get(type) ?? []);
    if (own.length === (record ? 0 : past.length)) {
      setComponent(this.#state, this.#entity, type, record);
    } else if (record?.length === type.defaults.length) {
      for (const column of type.columns) {
        if (isNews(record, own, column))
          entities.setValue(this.#entity, column, sliceOf(record, column));
      }
    }
  }
}
