import type { Column } from "../../entities/column.ts";
import type { Group } from "../../entities/group.ts";
import type { Rows } from "../../entities/rows.ts";
import type { WorldState } from "../../state/world-state.ts";
import type { ColumnType, ComponentType } from "../../vocabulary/types.ts";
import { ANGULAR_VELOCITY, POSITION, ROTATION, VELOCITY } from "../engine/engine.ts";
import type { Assembly } from "./assembly.ts";

type ComponentColumn = ColumnType<ComponentType>;

interface Watch {
  group: Group;
  position: Column;
  rotation: Column;
  /** How many times those had been rewritten when they were last looked at. */
  rewrites: number;
}

/** Where bodies meet the entity store: a first part's `transform` and `dynamics`. */
export class BodyColumns {
  readonly dynamics: ComponentType;
  readonly #state: WorldState;
  readonly #velocity: ComponentColumn;
  readonly #angularVelocity: ComponentColumn;
  readonly #watches = new WeakMap<Group, Watch>();
  /** Those of the groups that there were at that version of the store's shape. */
  #watched: Watch[] = [];
  #watchedShape = -1;
  // Those of the last group used, which is nearly always the next.
  #group: Group | undefined;
  #transformRows!: Rows;
  #dynamicsRows!: Rows;

  constructor(state: WorldState) {
    const { components, columns } = state.vocabulary;
    this.#state = state;
    this.dynamics = components.named("dynamics");
    this.#velocity = columns.named("dynamics.velocity");
    this.#angularVelocity = columns.named("dynamics.angularVelocity");
  }

  /** Visits each group of bodies whose transforms a system has written whole since last asked. */
  takeRewritten(visit: (group: Group) => void): void {
    const { entities } = this.#state;
    if (this.#watchedShape !== entities.shapeVersion) {
      this.#watchedShape = entities.shapeVersion;
      this.#watched = entities.groupsWith(this.dynamics).map((group) => this.#watchOn(group));
    }
    for (let index = 0; index < this.#watched.length; index++) {
      const watch = this.#watched[index];
      const rewrites = watch.position.version + watch.rotation.version;
      if (watch.rewrites === rewrites) continue;
      watch.rewrites = rewrites;
      visit(watch.group);
    }
  }

  /** Whether the entity's transform is not where its first part is. */
  isDisplaced(assembly: Assembly): boolean {
    const { position, rotation } = this.#state.vocabulary;
    const row = this.#rowOf(assembly);
    const { lanes } = assembly.parts[0];
    const positions = this.#transformRows.columns[position.index].current.lanes;
    const rotations = this.#transformRows.columns[rotation.index].current.lanes;
    for (let lane = 0; lane < 3; lane++) {
      if (positions[3 * row + lane] !== lanes[POSITION + lane]) return true;
    }
    for (let lane = 0; lane < 4; lane++) {
      if (rotations[4 * row + lane] !== lanes[ROTATION + lane]) return true;
    }
    return false;
  }

  publishMotion(assembly: Assembly): void {
    const { position, rotation } = this.#state.vocabulary;
    const row = this.#rowOf(assembly);
    const { lanes } = assembly.parts[0];
    const positions = this.#transformRows.columns[position.index].current.lanes;
    const rotations = this.#transformRows.columns[rotation.index].current.lanes;
    for (let lane = 0; lane < 3; lane++) positions[3 * row + lane] = lanes[POSITION + lane];
    for (let lane = 0; lane < 4; lane++) rotations[4 * row + lane] = lanes[ROTATION + lane];
    this.publishVelocity(assembly);
  }

  publishVelocity(assembly: Assembly): void {
    const row = this.#rowOf(assembly);
    const { lanes } = assembly.parts[0];
    const velocities = this.#dynamicsRows.columns[this.#velocity.index].current.lanes;
    const spins = this.#dynamicsRows.columns[this.#angularVelocity.index].current.lanes;
    for (let lane = 0; lane < 3; lane++) {
      velocities[3 * row + lane] = lanes[VELOCITY + lane];
      spins[3 * row + lane] = lanes[ANGULAR_VELOCITY + lane];
    }
  }

  publishMass(assembly: Assembly): void {
    const { entities, vocabulary } = this.#state;
    const set = (label: string, lanes: readonly number[]): void => {
      const bytes = new Uint8Array(Float32Array.from(lanes).buffer);
      entities.setValue(assembly.entity, vocabulary.columns.named(label), bytes);
    };
    set("dynamics.massKg", [assembly.attachedMassKg]);
    set("dynamics.centreOfMass", assembly.attachedCentre);
    set("dynamics.inertia", assembly.attachedInertia);
  }

  #watchOn(group: Group): Watch {
    const { transform, position, rotation } = this.#state.vocabulary;
    const { columns } = group.components.get(transform) as Rows;
    const watch = this.#watches.get(group) ?? {
      group,
      position: columns[position.index],
      rotation: columns[rotation.index],
      rewrites: -1,
    };
    this.#watches.set(group, watch);
    return watch;
  }

  #rowOf(assembly: Assembly): number {
    const { group } = assembly;
    if (group !== this.#group) {
      this.#group = group;
      this.#transformRows = group.components.get(this.#state.vocabulary.transform) as Rows;
      this.#dynamicsRows = group.components.get(this.dynamics) as Rows;
    }
    if (assembly.rowVersion !== group.version) {
      assembly.row = group.members.rowOf(assembly.entity);
      assembly.rowVersion = group.version;
    }
    return assembly.row;
  }
}
