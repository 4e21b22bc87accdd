import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";
import { packRecord, type RecordValues } from "../vocabulary/records.ts";
import type { EventType } from "../vocabulary/types.ts";

/** For each mod's entities. */
export const MAX_REPORTS_PER_TICK = 64;

/** Raises one of the kernel's events about entities, each in the name of the entity's owner. */
export class Reports {
  readonly #state: WorldState;
  readonly #type: EventType;
  readonly #raised = new Map<Mod, number>();
  #tick = -1;
  #isHeard: boolean | undefined;

  constructor(state: WorldState, event: string) {
    this.#state = state;
    this.#type = state.vocabulary.events.named(event);
  }

  /** Whether any system listens for it. */
  get isHeard(): boolean {
    this.#isHeard ??= this.#state.systems.some(({ eventsIn }) => eventsIn.has(this.#type));
    return this.#isHeard;
  }

  raise(entity: number, values: RecordValues, instigator: number): void {
    const { entities, raised, tick } = this.#state;
    const type = this.#type;
    const sender = entities.groupOf(entity)?.owner;
    if (!this.isHeard || !sender) return;
    if (this.#tick !== tick) this.#raised.clear();
    this.#tick = tick;
    const count = this.#raised.get(sender) ?? 0;
    if (count >= MAX_REPORTS_PER_TICK) return;
    this.#raised.set(sender, count + 1);
    const record = packRecord(type, { ...values, entity });
    raised.push(
      instigator === NO_ENTITY ? { type, sender, record } : { type, sender, record, instigator },
    );
  }
}
