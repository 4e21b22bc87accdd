import type { EntityWatcher } from "../../../kernel/entities/entity-store.ts";
import type { Group } from "../../../kernel/entities/group.ts";
import type { Rows } from "../../../kernel/entities/rows.ts";
import { type PlayerReport, playerViews } from "../../../kernel/players/views.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { Census } from "./census.ts";
import { FieldFeed } from "./field-feed.ts";
import { type Frame, WHOLE_THING } from "./frame.ts";
import { LampFeed } from "./lamp-feed.ts";
import { POSE_LANES, PoseRows } from "./pose-rows.ts";

/** What the page has been told of a thing. */
interface Shown {
  pose: Float32Array;
  /** How many of its parts have had rows of their own, which then outrank the whole thing's. */
  parts: number;
}

/**
 * Turns a world into frames. A thing at rest costs nothing, unless a system rewrites the transforms
 * of its whole class, and then it costs one comparison.
 */
export class FrameBuilder {
  readonly #state: WorldState;
  readonly #census: Census;
  readonly #fields: FieldFeed;
  readonly #lamps: LampFeed;
  readonly #rows = new PoseRows();
  readonly #shown = new Map<number, Shown>();
  /** Entities whose transform has been set by itself. */
  readonly #written = new Set<number>();
  readonly #columnVersions = new WeakMap<Group, number>();
  readonly #pose = new Float32Array(POSE_LANES);
  readonly #watcher: EntityWatcher;
  #leftOver: number[] = [];

  constructor(state: WorldState) {
    this.#state = state;
    this.#census = new Census(state);
    this.#fields = new FieldFeed(state);
    this.#lamps = new LampFeed(state);
    this.#watcher = {
      onDestroy: (entity) => this.#written.delete(entity),
      onSetValue: (entity, type) => {
        if (type === state.vocabulary.transform) this.#written.add(entity);
      },
    };
    state.entities.watchers.push(this.#watcher);
  }

  /** Before the first frame, if the page has been shown another world's things until now. */
  follow(earlier: FrameBuilder): void {
    const { watchers } = earlier.#state.entities;
    watchers.splice(watchers.indexOf(earlier.#watcher), 1);
    // This world may have been shown before, and then its bodies at rest count as seen.
    const { assemblies, debris } = this.#state.physics;
    for (const assembly of assemblies.byEntity.values()) assemblies.noteMoved(assembly);
    for (const id of debris.pieces.keys()) debris.unseen.add(id);
    this.#leftOver = [...earlier.#leftOver, ...earlier.#shown.keys()];
  }

  /** What has changed since the last call, as the player in `slot` is shown it. */
  take(slot: number): { frame: Frame; self: PlayerReport | undefined } {
    const { tick, stage } = this.#state;
    const { added, removed } = this.#census.take();
    for (const id of this.#leftOver.splice(0)) removed.push(id);
    for (const id of removed) this.#shown.delete(id);
    for (const { id } of added) {
      this.#shown.set(id, { pose: new Float32Array(POSE_LANES).fill(Number.NaN), parts: 0 });
      this.#written.add(id);
    }
    this.#addBodies();
    this.#addWritten();
    this.#addRewritten();

    const players = playerViews(this.#state);
    const self = players.find((player) => player.slot === slot);
    const frame: Frame = {
      tick,
      added,
      removed,
      poses: this.#rows.take(),
      players,
      fields: this.#fields.take(self?.position ?? [0, 0, 0]),
      lamps: this.#lamps.take(removed),
      oneShots: stage.takeOneShots(),
      held: stage.held(self?.entity),
      panels: self ? stage.panelsFor(self.entity) : [],
    };
    return { frame, self };
  }

  #addBodies(): void {
    this.#state.physics.takeMoved((id, part, lanes) => {
      const shown = this.#shown.get(id);
      if (!shown) return;
      this.#rows.add(id, part, lanes);
      shown.parts = Math.max(shown.parts, part + 1);
      if (part === 0) for (let lane = 0; lane < POSE_LANES; lane++) shown.pose[lane] = lanes[lane];
    });
  }

  #addWritten(): void {
    const { entities, vocabulary } = this.#state;
    for (const entity of this.#written) {
      const rows = entities.groupOf(entity)?.components.get(vocabulary.transform);
      if (rows) this.#addIfMoved(rows, rows.rowOf(entity));
    }
    this.#written.clear();
  }

  #addRewritten(): void {
    const { transform, position, rotation } = this.#state.vocabulary;
    for (const group of this.#state.entities.groupsWith(transform)) {
      const rows = group.components.get(transform) as Rows;
      const version = rows.columns[position.index].version + rows.columns[rotation.index].version;
      if (this.#columnVersions.get(group) === version) continue;
      this.#columnVersions.set(group, version);
      for (let row = 0; row < rows.count; row++) this.#addIfMoved(rows, row);
    }
  }

  /** For what moves without physics: a thing with no body, or a tool in someone's hand. */
  #addIfMoved(rows: Rows, row: number): void {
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
    if (shown.parts === 0) this.#rows.add(id, WHOLE_THING, pose);
    for (let part = 0; part < shown.parts; part++) this.#rows.add(id, part, pose);
  }
}
