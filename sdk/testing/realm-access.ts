import type { Realm } from "../../host/runtime/realm.ts";
import { CORE_MOD } from "../../kernel/formats/names.ts";
import type { PlaceOptions, Values, WorldAccess } from "./types.ts";

/** What all of one scenario's accesses share. */
export interface Common {
  /** The mod under test. */
  readonly subject: string;
  /** How many entities it has placed, in any kernel. */
  placed: number;
}

/** Look-ups and changes in whichever kernel `realm` gives at the time. */
export class RealmAccess implements WorldAccess {
  readonly #realm: () => Realm;
  readonly #common: Common;

  constructor(realm: () => Realm, common: Common) {
    this.#realm = realm;
    this.#common = common;
  }

  place(classId: string, { position, rotation, owner, components, kv }: PlaceOptions = {}): number {
    const pose = { ...(position && { position }), ...(rotation && { rotation }) };
    return this.#realm().editor.place(classId, {
      owner,
      kv,
      instanceId: `scenario#${this.#common.placed++}`,
      components: { ...components, transform: { ...components?.transform, ...pose } },
    });
  }

  set(entity: number, component: string, values: Values): void {
    this.#realm().editor.set(entity, component, values);
  }

  raise(event: string, values: Values = {}, sender: string = CORE_MOD): void {
    this.#realm().editor.raise(event, values, sender);
  }

  fire(entity: number, input: string, value?: Values[string]): void {
    this.#realm().editor.fire(entity, input, value ?? null);
  }

  instance(iid: string): number | undefined {
    return this.#realm().state.instances.withId(iid)?.entity;
  }

  setField(field: string, value: number, point?: [number, number]): void {
    this.#realm().editor.setField(field, value, point && { xM: point[0], zM: point[1] });
  }

  entities(component: string): number[] {
    return this.#realm().editor.entitiesWith(component);
  }

  get(entity: number, component: string): Values {
    const values = this.#realm().editor.get(entity, component);
    if (!values) throw new RangeError(`Entity ${entity} has no "${component}".`);
    return values as Values;
  }

  effects(): ReturnType<WorldAccess["effects"]> {
    return this.#realm().state.stage.held();
  }

  takePlayed(): ReturnType<WorldAccess["takePlayed"]> {
    return this.#realm().state.stage.takeOneShots();
  }

  sample(field: string, x: number, z: number): number {
    return this.#realm().editor.sample(field, x, z);
  }

  stored(key: string, mod: string = this.#common.subject): Uint8Array | undefined {
    return this.#realm().state.mods.named(mod).storage.get(key)?.slice();
  }
}
