import type { Group } from "../../entities/group.ts";
import type { Instance } from "../../io/instances.ts";
import type { Assembly } from "../../physics/bodies/assembly.ts";
import type { WorldState } from "../world-state.ts";
import { GroupSums } from "./group-sums.ts";
import { mix, mixFloats, mixNumber, mixNumbers } from "./mixing.ts";

function mixBody(sum: number, { presence, brokenJoints, parts }: Assembly): number {
  let mixed = mix(mix(sum, presence.charCodeAt(0)), brokenJoints.length);
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    mixed = mixNumber(mixed, part.healthJ);
    if (!part.isAwake) continue;
    // The first part's motion is in its entity's components.
    mixed = index === 0 ? mix(mixed, 1) : mixFloats(mixed, part.lanes);
  }
  return mixed;
}

function mixWiring(sum: number, { wires, logic }: Instance): number {
  let mixed = sum;
  for (let index = 0; index < wires.length; index++) mixed = mix(mixed, wires[index].timesLeft);
  if (!logic) return mixed;
  const { enabled = true, value = 0, dueTick = 0 } = logic;
  return mixNumbers(mixed, [Number(enabled), Number(value), dueTick]);
}

/** What is remembered of an entity, so that one which moves every tick is looked up once. */
interface Known {
  sums: GroupSums;
  /** That of its group, when it was last known to exist. */
  version: number;
  /** Of its body and wiring. */
  sum: number;
  assembly: Assembly | undefined;
  instance: Instance | undefined;
  /** The last count of takes at which it was summed. */
  take: number;
}

/** Every entity's components, body and wiring. The order of the sum does not matter. */
export class EntitySums {
  readonly #state: WorldState;
  readonly #changed: number[] = [];
  readonly #groups = new WeakMap<Group, GroupSums>();
  readonly #known = new Map<number, Known>();
  #knownTotal = 0;
  #takes = 0;

  constructor(state: WorldState) {
    this.#state = state;
    state.entities.changed = this.#changed;
    for (const { members } of state.entities.groups) {
      for (let row = 0; row < members.count; row++) this.#changed.push(members.idAt(row));
    }
  }

  take(): number {
    const changed = this.#changed;
    this.#takes++;
    for (let index = 0; index < changed.length; index++) this.#follow(changed[index]);
    changed.length = 0;
    const { groups } = this.#state.entities;
    let total = this.#knownTotal;
    for (let index = 0; index < groups.length; index++) {
      total = (total + this.#sumsOf(groups[index]).take()) | 0;
    }
    return total;
  }

  #follow(entity: number): void {
    const known = this.#known.get(entity) ?? this.#meet(entity);
    if (!known || known.take === this.#takes) return;
    known.take = this.#takes;
    this.#knownTotal = (this.#knownTotal - known.sum) | 0;
    const { entities, physics, instances } = this.#state;
    if (known.version !== known.sums.group.version) {
      const group = entities.groupOf(entity);
      if (!group) {
        this.#known.delete(entity);
        return;
      }
      // It may have been to a private instance and back, and then all that it has is new.
      known.sums = this.#sumsOf(group);
      known.version = group.version;
      known.assembly = undefined;
      known.instance = undefined;
    }
    known.sums.noteChanged(entity);
    // While it stays, an entity may gain either of these, and never loses or replaces one.
    known.assembly ??= physics.assemblies.byEntity.get(entity);
    known.instance ??= instances.of(entity);
    known.sum = known.assembly ? mixBody(entity, known.assembly) : entity;
    if (known.instance) known.sum = mixWiring(known.sum, known.instance);
    this.#knownTotal = (this.#knownTotal + known.sum) | 0;
  }

  #meet(entity: number): Known | undefined {
    const group = this.#state.entities.groupOf(entity);
    if (!group) return undefined;
    const sums = this.#sumsOf(group);
    const known = { sums, version: -1, sum: 0, assembly: undefined, instance: undefined, take: 0 };
    this.#known.set(entity, known);
    return known;
  }

  #sumsOf(group: Group): GroupSums {
    let sums = this.#groups.get(group);
    if (!sums) {
      sums = new GroupSums(group);
      this.#groups.set(group, sums);
    }
    return sums;
  }
}
