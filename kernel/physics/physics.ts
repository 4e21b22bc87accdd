import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Mod } from "../mod/mod.ts";
import { cross, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { Assemblies } from "./bodies/assemblies.ts";
import { BodyColumns } from "./bodies/body-columns.ts";
import { Characters } from "./bodies/characters.ts";
import { ContactBudget } from "./bodies/contact-budget.ts";
import { Gateway } from "./bodies/gateway.ts";
import { Movers } from "./bodies/movers.ts";
import type { Part, Solid } from "./bodies/part.ts";
import { NO_CHANGE, Pushes } from "./bodies/pushes.ts";
import { Scene } from "./bodies/scene.ts";
import { Debris } from "./debris.ts";
import { Impacts } from "./impacts.ts";
import { breakOverloaded } from "./joints/breakage.ts";
import { Welds } from "./joints/welds.ts";
import { CONTACT_WORK_PER_STEP } from "./limits.ts";
import { Blueprints, type Notify } from "./plans/blueprints.ts";
import type { PhysicsDefinition } from "./plans/definition.ts";
import { Materials } from "./plans/materials.ts";
import { planTerrain } from "./plans/terrain.ts";
import { Queries } from "./queries.ts";

export type Act = "force" | "damage" | "joint";

/** `lanes` start with a position and a rotation, and are valid only during the call. */
export type PoseVisitor = (id: number, part: number, lanes: Float32Array) => void;

/** A world's bodies. Until it has one, or is asked a query, it does not touch Rapier. */
export class Physics {
  readonly state: WorldState;
  readonly blueprints: Blueprints;
  readonly columns: BodyColumns;
  readonly assemblies = new Assemblies(this);
  readonly characters = new Characters(this);
  readonly gateway = new Gateway(this);
  readonly welds = new Welds(this);
  readonly pushes = new Pushes();
  readonly movers = new Movers(this);
  readonly queries = new Queries(this);
  readonly debris = new Debris(this);
  /** The player, if any, whose seat or tool lets the mod do that to the entity. */
  handles: (mod: Mod, entity: number, act: Act) => number | undefined = () => undefined;
  onNotice: Notify | undefined;
  /** Told of each contact that the engine reports. */
  onContact: ((first: Solid, second: Solid) => void) | undefined;
  readonly #definition: PhysicsDefinition;
  readonly #impacts: Impacts;
  readonly #noticed = new Set<string>();
  #scene: Scene | undefined;

  constructor(state: WorldState, definition: PhysicsDefinition) {
    this.state = state;
    this.#definition = definition;
    this.blueprints = new Blueprints(definition, new Materials(state.documents), this.notify);
    this.columns = new BodyColumns(state);
    this.#impacts = new Impacts(this);
    state.entities.watchers.push({
      onDestroy: (entity) => {
        this.assemblies.forget(entity);
        this.characters.remove(entity);
      },
      onSetValue: (entity, type) => {
        if (type === state.vocabulary.transform) this.assemblies.noteWritten(entity);
      },
    });
  }

  get scene(): Scene {
    return this.#scene ?? this.openScene();
  }

  get hasScene(): boolean {
    return this.#scene !== undefined;
  }

  /** Each text is told once. */
  readonly notify: Notify = (mod, text) => {
    if (!this.#noticed.has(mod + text)) this.onNotice?.(mod, text);
    this.#noticed.add(mod + text);
  };

  openScene(saved?: Uint8Array): Scene {
    const terrain = planTerrain(this.#definition, this.blueprints.materials, this.notify);
    const budget = new ContactBudget(CONTACT_WORK_PER_STEP, ({ id }) =>
      this.notify(
        id,
        "too many hulls or triangles of its colliders met at once, so some of them passed through each other. Use simpler colliders.",
      ),
    );
    this.#scene = new Scene(terrain, budget, saved);
    return this.#scene;
  }

  /** Gives Rapier's memory back now, which the collector may put off. No step or query may follow. */
  release(): void {
    this.#scene?.engine.free();
    this.#scene = undefined;
    this.debris.release();
  }

  /** The body that moves that part: in a fused class, the first, unless it has broken off. */
  part(entity: number, index = 0): Part | undefined {
    return this.exactPart(entity, index)?.carrier;
  }

  exactPart(entity: number, index: number): Part | undefined {
    this.assemblies.admitNew();
    return this.assemblies.byEntity.get(entity)?.parts[index];
  }

  /** In N·s, through the centre of mass unless at a point. It acts at the next step. */
  push(part: Part, impulse: Vec3, point?: Vec3, instigator = NO_ENTITY): void {
    const turning = point && cross(subtract(point, part.centre), impulse);
    const angular = turning ? part.spinFrom(turning) : NO_CHANGE;
    this.pushes.add(part, { linear: scale(impulse, 1 / part.massKg), angular });
    this.blame(part.entity, instigator);
  }

  /** Shares an impulse among an entity's attached parts, so that it strains no joint. */
  shove(entity: number, impulse: Vec3, instigator = NO_ENTITY): void {
    const assembly = this.part(entity)?.assembly;
    if (!assembly) return;
    const linear = scale(impulse, 1 / assembly.attachedMassKg);
    for (const part of assembly.attached) this.pushes.add(part, { linear, angular: NO_CHANGE });
    this.blame(entity, instigator);
  }

  /** In N·m·s. */
  twist(part: Part, angularImpulse: Vec3, instigator = NO_ENTITY): void {
    this.pushes.add(part, { linear: NO_CHANGE, angular: part.spinFrom(angularImpulse) });
    this.blame(part.entity, instigator);
  }

  /** For a while, what the entity hits is that player's doing. */
  blame(entity: number, instigator: number): void {
    const assembly = instigator !== NO_ENTITY && this.assemblies.byEntity.get(entity);
    if (!assembly) return;
    assembly.instigator = instigator;
    assembly.instigatedAt = this.state.tick;
    this.state.entities.markChanged(entity);
  }

  instigatorOf(entity: number): number {
    return this.assemblies.byEntity.get(entity)?.instigatorAt(this.state.tick) ?? NO_ENTITY;
  }

  /** Takes an entity's bodies out of the world, and stops them. */
  stow(entity: number): void {
    const assembly = this.part(entity)?.assembly;
    if (assembly) this.gateway.withdraw(assembly, "stowed");
  }

  /** Puts them back at the next step, wherever the entity's transform is by then. */
  unstow(entity: number): void {
    const assembly = this.part(entity)?.assembly;
    if (assembly?.presence === "stowed") this.gateway.withdraw(assembly, "waiting");
  }

  /** Visits every part of each entity and piece of debris that is new or has moved since last time. */
  takeMoved(visit: PoseVisitor): void {
    const { assemblies, debris } = this;
    for (const assembly of assemblies.unseen) {
      assembly.isUnseen = false;
      for (const { entity, index, carrier } of assembly.parts) visit(entity, index, carrier.lanes);
    }
    for (const id of debris.unseen) {
      for (const { index, lanes } of debris.pieces.get(id)?.parts ?? []) visit(id, index, lanes);
    }
    assemblies.unseen.clear();
    debris.unseen.clear();
  }

  /** Makes what has been placed solid at once, so that the coming tick's queries find it. */
  beginTick(): void {
    const { assemblies } = this;
    assemblies.admitNew();
    if (this.welds.isNeeded) this.welds.followLayers();
    if (!assemblies.hasNewPlacements) return;
    assemblies.hasNewPlacements = false;
    assemblies.followWrites(false);
    this.gateway.open(true);
    this.scene.reveal();
  }

  step(): void {
    const { assemblies, characters, movers } = this;
    assemblies.admitNew();
    if (assemblies.byEntity.size > 0 || characters.byEntity.size > 0) {
      const { scene } = this;
      assemblies.followWrites(true);
      this.pushes.apply(scene, this.#onPushed);
      this.gateway.open(false);
      scene.regroup();
      scene.step();
      movers.readBack();
      const touches = this.#impacts.gather();
      if (this.state.predicted === undefined) breakOverloaded(this, touches);
      this.#impacts.resolve();
      movers.clearAway();
    }
    this.state.damage.breakages.settle();
    this.debris.step();
  }

  readonly #onPushed = ({ entity }: Part): void => this.state.entities.markChanged(entity);
}
