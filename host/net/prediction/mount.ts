// The vehicle that a guest drives, in their own kernel.
import { WORLD_ENTITY } from "../../../kernel/entities/entity-store.ts";
import { movingParts } from "../../../kernel/ownership/motion.ts";
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import { worksOn } from "../../../kernel/prediction/systems.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { ComponentType } from "../../../kernel/vocabulary/types.ts";
import type { Handover } from "../authority/exchange.ts";
import { guestsSystems } from "../guests-systems.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { MirroredThing } from "../mirror/things.ts";
import { keyvaluesIn } from "../wire/keyvalues.ts";
import { Amendments } from "./amendments.ts";
import { componentsBesidesMotion, copyField, setComponent, setCondition } from "./copies.ts";

/** It lasts from one handover to the next. Its motion is set apart from it. */
export class Mount {
  readonly assembly: Assembly;
  readonly #state: WorldState;
  readonly #mirror: Mirror;
  readonly #types: ComponentType[];
  readonly #amendments: Amendments;
  #loose: readonly number[] = [];
  #passable: readonly number[] = [];

  /** The state's tick is the handover's. Throws `WireError`. */
  constructor(state: WorldState, mirror: Mirror, assembly: Assembly, handover: Handover) {
    const { instances, switchboard, systems } = state;
    const { entity, components, looseParts } = handover;
    this.assembly = assembly;
    this.#state = state;
    this.#mirror = mirror;
    this.#types = componentsBesidesMotion(state);
    instances.update(switchboard.instanceOf(entity), { kv: keyvaluesIn(handover.keyvalues) });
    for (const type of this.#types) {
      const isHandedOver = systems.some((one) => one.isDeterministic && one.reads.has(type));
      const record = isHandedOver
        ? components.find(({ name }) => name === type.name)?.record
        : mirror.componentsOf(entity).get(type.handle);
      setComponent(state, entity, type, record);
    }
    this.#amendments = new Amendments(state, entity);
    this.#refit(looseParts, this.#thing?.passable ?? []);
  }

  /** Now and then: takes from the mirror all that its systems read, of itself and of these. */
  refresh(others: Iterable<number>): void {
    const [state, mirror] = [this.#state, this.#mirror];
    const { entity, parts } = this.assembly;
    this.#amendments.take(mirror, this.#types);
    const systems = guestsSystems(state).filter((system) => worksOn(state, system, entity));
    for (const field of new Set(systems.flatMap(({ fieldsRead }) => [...fieldsRead]))) {
      copyField(state, mirror, field, parts[0].pose.position);
    }
    const read = this.#types.filter((type) => systems.some(({ reads }) => reads.has(type)));
    for (const other of [WORLD_ENTITY, ...others]) {
      const records = mirror.componentsOf(other);
      for (const type of read) setComponent(state, other, type, records.get(type.handle));
    }
  }

  /** Before each step. */
  prepare(): void {
    const { loose = [], passable = this.#passable } = this.#thing ?? {};
    const hasLostMore = loose.some((part) => !this.#loose.includes(part));
    if (hasLostMore || String(passable) !== String(this.#passable)) {
      this.#refit([...new Set([...this.#loose, ...loose])], passable);
    }
  }

  /** After each step. */
  remember(): void {
    this.#amendments.remember();
  }

  get #thing(): MirroredThing | undefined {
    return this.#mirror.things.get(this.assembly.entity);
  }

  /** What has broken off is the server's, and falls behind, so it has no body here. */
  #refit(loose: readonly number[], passable: readonly number[]): void {
    const { gateway, scene } = this.#state.physics;
    const { assembly } = this;
    const isFitted = assembly.presence === "present";
    const isSame = assembly.parts.every(
      ({ index, isLoose, isPassable }) =>
        isLoose === loose.includes(index) && isPassable === passable.includes(index),
    );
    [this.#loose, this.#passable] = [loose, passable];
    if (isFitted && isSame) return;
    setCondition(this.#state, assembly, { loose: [...loose], passable: [...passable] });
    gateway.open(true);
    for (const part of assembly.parts) if (part.isLoose) scene.remove(part);
    scene.regroup();
    // The gentlest touch has to be heard of, or a parked car would be a wall.
    const bodies = movingParts(assembly);
    for (const { carrier, isSolid, collider } of assembly.parts) {
      if (isSolid && bodies.includes(carrier)) scene.engine.reportContactsAbove(collider, 0);
    }
  }
}
