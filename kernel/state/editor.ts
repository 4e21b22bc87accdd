import { isTileInRange } from "../fields/field-grid.ts";
import { namespaceOf } from "../formats/names.ts";
import { fireFromHost } from "../io/host-firing.ts";
import type { IoValue } from "../io/values.ts";
import { packRecord, type RecordValues, unpackRecord } from "../vocabulary/records.ts";
import { type ComponentType, type EventType, labelOf, sliceOf } from "../vocabulary/types.ts";
import type { WorldState } from "./world-state.ts";

export interface Placement {
  /** Defaults to the class's mod. */
  owner?: string;
  instanceId: string;
  components?: Record<string, RecordValues>;
  kv?: Record<string, unknown>;
}

/**
 * The host's own access to a world between ticks, by name and with values as documents write them.
 * It needs no authority, and throws `RangeError` on a name or value that does not belong.
 */
export class Editor {
  readonly #state: WorldState;

  constructor(state: WorldState) {
    this.#state = state;
  }

  place(classId: string, { owner, instanceId, components = {}, kv }: Placement): number {
    const { entities, vocabulary, mods } = this.#state;
    const classType = vocabulary.classes.named(classId);
    const entity = entities.create(
      mods.named(owner ?? namespaceOf(classId)),
      classType,
      instanceId,
    );
    for (const [name, values] of Object.entries(components)) this.set(entity, name, values);
    if (kv) this.#state.instances.update(this.#state.switchboard.instanceOf(entity), { kv });
    return entity;
  }

  /** Adds the component if the entity lacks it. */
  set(entity: number, component: string, values: RecordValues): void {
    const { entities, vocabulary } = this.#state;
    const group = entities.groupOf(entity);
    if (!group) throw new RangeError(`There is no entity ${entity}.`);
    const type = vocabulary.components.named(component);
    const before = entities.record(entity, type);
    const record = this.#pack(type, values, before);
    if (!before) entities.attach(type, [entity], group.owner);
    for (const column of type.columns) entities.setValue(entity, column, sliceOf(record, column));
  }

  get(entity: number, component: string): RecordValues | undefined {
    const type = this.#state.vocabulary.components.named(component);
    const record = this.#state.entities.record(entity, type);
    return record && unpackRecord(type, record);
  }

  /** Ascending. */
  entitiesWith(component: string): number[] {
    const type = this.#state.vocabulary.components.named(component);
    const carriers = this.#state.entities.groups.flatMap(
      (group) => group.components.get(type)?.list() ?? [],
    );
    return carriers.sort((a, b) => a - b);
  }

  /** Delivered when the next tick starts. */
  raise(event: string, values: RecordValues, sender: string): void {
    const { vocabulary, mods, raised } = this.#state;
    const type = vocabulary.events.named(event);
    raised.push({ type, sender: mods.named(sender), record: this.#pack(type, values) });
  }

  /** Delivers an input in the next tick, as a console would, on the entity's owner's budget. */
  fire(entity: number, input: string, value: IoValue): void {
    const refusal = fireFromHost(this.#state, { entity, input, value });
    if (refusal) throw new RangeError(refusal);
  }

  sample(field: string, xM: number, zM: number): number {
    return this.#state.gridOf(this.#state.vocabulary.fields.named(field)).sample(xM, zM);
  }

  /** Sets one cell or, without a point, everywhere that has no tile. */
  setField(field: string, value: number, point?: { xM: number; zM: number }): void {
    const grid = this.#state.gridOf(this.#state.vocabulary.fields.named(field));
    const { min, max } = grid.type.document;
    if (!(value >= min && value <= max)) {
      throw new RangeError(`${field} must be from ${min} to ${max}.`);
    }
    if (!point) {
      grid.background = grid.clamp(value);
      return;
    }
    const { tileX, tileZ, index } = grid.cellAt(point.xM, point.zM);
    if (!isTileInRange(tileX, tileZ)) throw new RangeError("That point is outside the world.");
    grid.edit(tileX, tileZ, this.#state.core)[index] = value;
  }

  #pack(type: ComponentType | EventType, values: RecordValues, base?: Uint8Array): Uint8Array {
    const record = packRecord(type, values, base);
    for (const column of type.columns) {
      const value = values[column.name];
      if (column.layout.spec.type === "entity" && Number(value) >= this.#state.entities.nextId) {
        throw new RangeError(`${labelOf(column)} names entity ${value}, which has never existed.`);
      }
    }
    return record;
  }
}
