import type { Group } from "../../entities/group.ts";
import { withCommas } from "../../formats/figures.ts";
import type { Mod } from "../../mod/mod.ts";
import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import { poseOf } from "../../space/entity-pose.ts";
import { lengthOf, type Pose, subtract } from "../../space/pose.ts";
import { collidersAllowed, MAX_SPEED_MS, type Pool } from "../limits.ts";
import type { Physics } from "../physics.ts";
import type { Blueprint } from "../plans/blueprint.ts";
import { Assembly } from "./assembly.ts";

/** Keeps an assembly for each entity that has parts, and carries writes to `transform` over to it. */
export class Assemblies {
  /** By ascending entity. */
  readonly byEntity = new Map<number, Assembly>();
  /** Entities from this one on have not been looked at. */
  firstUnadmitted = 0;
  /** A placed one has been admitted, and no query can see it yet. */
  hasNewPlacements = false;
  readonly #physics: Physics;
  readonly #colliders = new Map<Mod, Map<Pool, number>>();
  readonly #written = new Set<Assembly>();
  /** Those that the client has yet to be told have moved. */
  readonly unseen = new Set<Assembly>();

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  admitNew(): void {
    const { entities } = this.#physics.state;
    while (this.firstUnadmitted < entities.nextId) {
      const entity = this.firstUnadmitted++;
      const group = entities.groupOf(entity);
      if (group?.components.has(this.#physics.columns.dynamics)) this.#admit(entity, group);
    }
  }

  /** For a world that has been opened under other mods, whose ids may be few and far apart. */
  admitAll(): void {
    const { state, columns } = this.#physics;
    const members = state.entities
      .groupsWith(columns.dynamics)
      .flatMap((one) => one.members.list());
    for (const entity of members.sort((a, b) => a - b)) {
      this.#admit(entity, state.entities.groupOf(entity) as Group);
    }
    this.firstUnadmitted = state.entities.nextId;
    this.hasNewPlacements = this.byEntity.size > 0;
  }

  /** For an entity that has come from another kernel, under an id that has been looked at already. */
  admitOld(entity: number): void {
    const group = this.#physics.state.entities.groupOf(entity);
    if (!group?.components.has(this.#physics.columns.dynamics)) return;
    this.#admit(entity, group);
    const ascending = [...this.byEntity].sort(([a], [b]) => a - b);
    this.byEntity.clear();
    for (const [id, assembly] of ascending) this.byEntity.set(id, assembly);
    this.hasNewPlacements = true;
  }

  /** For a restored world. Undefined if the entity could not have had one. */
  readmit(entity: number, pose: Pose): Assembly | undefined {
    const { state, blueprints } = this.#physics;
    const group = state.entities.groupOf(entity);
    const blueprint = group && blueprints.of(group.classType.id);
    if (!blueprint || this.byEntity.has(entity) || entity >= this.firstUnadmitted) return undefined;
    return this.#hasRoom(entity, group, blueprint) ? this.#enrol(entity, pose) : undefined;
  }

  /** Makes one and counts it, without asking whether there is room. */
  #enrol(entity: number, pose: Pose): Assembly {
    const { state, blueprints } = this.#physics;
    const group = state.entities.groupOf(entity) as Group;
    const blueprint = blueprints.of(group.classType.id) as Blueprint;
    const assembly = new Assembly(entity, group, blueprint, this.#poolOf(entity, blueprint), pose);
    this.byEntity.set(entity, assembly);
    this.#count(assembly, 1);
    this.noteMoved(assembly);
    return assembly;
  }

  forget(entity: number): void {
    const assembly = this.byEntity.get(entity);
    if (!assembly) return;
    this.#physics.gateway.withdraw(assembly, "lost");
    this.byEntity.delete(entity);
    this.#written.delete(assembly);
    this.unseen.delete(assembly);
    this.#count(assembly, -1);
  }

  noteMoved(assembly: Assembly): void {
    if (!assembly.isUnseen) this.unseen.add(assembly);
    assembly.isUnseen = true;
  }

  noteWritten(entity: number): void {
    const assembly = this.byEntity.get(entity);
    if (assembly) this.#written.add(assembly);
  }

  /** Without `mayDrive`, kinematic bodies are left for the step that will move them. */
  followWrites(mayDrive: boolean): void {
    const { columns } = this.#physics;
    columns.takeRewritten(this.#noteAllWritten);
    if (this.#written.size === 0) return;
    const displaced = [...this.#written].filter((one) => columns.isDisplaced(one));
    this.#written.clear();
    for (const assembly of displaced.sort((a, b) => a.entity - b.entity)) {
      const isDriven = assembly.presence === "present" && assembly.parts[0].kind === "kinematic";
      if (isDriven && !mayDrive) this.#written.add(assembly);
      else this.#follow(assembly, isDriven);
    }
  }

  readonly #noteAllWritten = ({ members }: Group): void => {
    for (let row = 0; row < members.count; row++) this.noteWritten(members.idAt(row));
  };

  #follow(assembly: Assembly, isDriven: boolean): void {
    const { state, scene, gateway } = this.#physics;
    const pose = poseOf(state, assembly.entity) as Pose;
    const distanceM = lengthOf(subtract(pose.position, assembly.parts[0].pose.position));
    this.noteMoved(assembly);
    if (isDriven && distanceM * TICKS_PER_SECOND <= MAX_SPEED_MS) {
      for (const part of assembly.attached) scene.engine.drive(part.body, pose);
      return;
    }
    assembly.moveTo(pose);
    state.ownership.takeBack(assembly.entity);
    state.entities.markChanged(assembly.entity);
    if (assembly.presence !== "stowed") gateway.withdraw(assembly, "waiting");
  }

  #admit(entity: number, group: Group): void {
    const { state, blueprints, columns, gateway } = this.#physics;
    const { owner, classType } = group;
    if (blueprints.documentOf(classType.id)?.sim === "cosmetic") return;
    const blueprint = blueprints.of(classType.id);
    if (!blueprint) return;
    const pool = this.#poolOf(entity, blueprint);
    const allowed = collidersAllowed(owner.limits, pool);
    if (!this.#hasRoom(entity, group, blueprint)) {
      this.#physics.notify(
        owner.id,
        `a ${classType.id} has no body, because this mod has reached its limit of ${withCommas(allowed)} ${pool} colliders.`,
      );
      return;
    }
    const assembly = this.#enrol(entity, poseOf(state, entity) as Pose);
    columns.publishMotion(assembly);
    columns.publishMass(assembly);
    gateway.fresh.add(assembly);
    this.hasNewPlacements ||= pool !== "spawned";
  }

  #hasRoom(entity: number, { owner }: Group, blueprint: Blueprint): boolean {
    const pool = this.#poolOf(entity, blueprint);
    const used = this.#colliders.get(owner)?.get(pool) ?? 0;
    return used + blueprint.colliderCount <= collidersAllowed(owner.limits, pool);
  }

  #poolOf(entity: number, { canMove }: Blueprint): Pool {
    if (!this.#physics.state.entities.instanceIds.has(entity)) return "spawned";
    return canMove ? "placed moving" : "placed static";
  }

  #count({ owner, pool, blueprint }: Assembly, sign: number): void {
    const pools = this.#colliders.get(owner) ?? new Map<Pool, number>();
    this.#colliders.set(owner, pools);
    pools.set(pool, (pools.get(pool) ?? 0) + sign * blueprint.colliderCount);
  }
}
