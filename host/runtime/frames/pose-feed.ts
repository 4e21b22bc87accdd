import type { EntityWatcher } from "../../../kernel/entities/entity-store.ts";
import type { Group } from "../../../kernel/entities/group.ts";
import type { Rows } from "../../../kernel/entities/rows.ts";
import type { PoseVisitor } from "../../../kernel/physics/physics.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Turnover } from "./census.ts";
import { WHOLE_THING } from "./frame.ts";
import { POSE_LANES } from "./pose-rows.ts";

/** What has been told of a thing. */
interface Shown {
  pose: Float32Array;
  /** How many of its parts have had rows of their own, which then outrank the whole thing's. */
  parts: number;
}

/**
 * Finds what has moved. A thing at rest costs nothing, unless a system rewrites the transforms of
 * its whole class, and then it costs one comparison. A world can have only one at a time.
 */
export class PoseFeed {
  readonly #state: WorldState;
  readonly #shown = new Map<number, Shown>();
  /** Entities whose transform has been set by itself. */
  readonly #written = new Set<number>();
  readonly #columnVersions = new WeakMap<Group, number>();
  readonly #pose = new Float32Array(POSE_LANES);
  readonly #watcher: EntityWatcher;

  constructor(state: WorldState) {
    this.#state = state;
    this.#watcher = {
      onDestroy: (entity) => this.#written.delete(entity),
      onSetValue: (entity, type) => {
        if (type === state.vocabulary.transform) this.#written.add(entity);
      },
    };
    state.entities.watchers.push(this.#watcher);
    // This world may have been shown before, and then its bodies at rest count as seen.
    const { assemblies, debris } = state.physics;
    for (const assembly of assemblies.byEntity.values()) assemblies.noteMoved(assembly);
    for (const id of debris.pieces.keys()) debris.unseen.add(id);
  }

  /** Stops watching, and gives the ids of all that it has told of. */
  close(): number[] {
    const { watchers } = this.#state.entities;
    watchers.splice(watchers.indexOf(this.#watcher), 1);
    return [...this.#shown.keys()];
  }

  /** Visits what is new or has moved since the last call. A body's lanes go on to its velocities. */
  take({ added, removed }: Turnover, visit: PoseVisitor): void {
    for (const id of removed) this.#shown.delete(id);
    for (const { id } of added) {
      this.#shown.set(id, { pose: new Float32Array(POSE_LANES).fill(Number.NaN), parts: 0 });
      this.#written.add(id);
    }
    this.#visitBodies(visit);
    this.#visitWritten(visit);
    this.#visitRewritten(visit);
  }

  #visitBodies(visit: PoseVisitor): void {
    this.#state.physics.takeMoved((id, part, lanes) => {
      const shown = this.#shown.get(id);
      if (!shown) return;
      visit(id, part, lanes);
      shown.parts = Math.max(shown.parts, part + 1);
      if (part === 0) for (let lane = 0; lane < POSE_LANES; lane++) shown.pose[lane] = lanes[lane];
    });
  }

  #visitWritten(visit: PoseVisitor): void {
    const { entities, vocabulary } = this.#state;
    for (const entity of this.#written) {
      const rows = entities.groupOf(entity)?.components.get(vocabulary.transform);
      if (rows) this.#visitIfMoved(rows, rows.rowOf(entity), visit);
    }
    this.#written.clear();
  }

  #visitRewritten(visit: PoseVisitor): void {
    const { transform, position, rotation } = this.#state.vocabulary;
    for (const group of this.#state.entities.groupsWith(transform)) {
      const rows = group.components.get(transform) as Rows;
      const version = rows.columns[position.index].version + rows.columns[rotation.index].version;
      if (this.#columnVersions.get(group) === version) continue;
      this.#columnVersions.set(group, version);
      for (let row = 0; row < rows.count; row++) this.#visitIfMoved(rows, row, visit);
    }
  }

  /** For what moves without physics: a thing with no body, or a tool in someone's hand. */
  #visitIfMoved(rows: Rows, row: number, visit: PoseVisitor): void {
    const { position, rotation } = this.#state.vocabulary;
    const id = rows.idAt(row);
    const shown = this.#shown.get(id);
    const positions = rows.columns[position.index].current.lanes;
    const rotations = rows.columns[rotation.index].current.lanes;
    const pose = this.#pose;
    for (let lane = 0; lane < 3; lane++) pose[lane] = positions[3 * row + lane];
    for (let lane = 0; lane < 4; lane++) pose[3 + lane] = rotations[4 * row + lane];
    if (!shown || pose.every((value, lane) => value === shown.pose[lane])) return;
    shown.pose.set(pose);
    if (shown.parts === 0) visit(id, WHOLE_THING, pose);
    for (let part = 0; part < shown.parts; part++) visit(id, part, pose);
  }
}
