import * as host from "./generated/host";
import { Quat } from "./quat";
import { Vec3 } from "./vec3";

/** A thing in the world. It costs nothing to hold or to keep, and `===` compares two. */
@unmanaged
export class Entity {
  /** No entity. It reads as defaults and ignores changes. */
  @inline static get NONE(): Entity {
    return changetype<Entity>(0);
  }

  /** The entity that carries every component marked `world`. */
  @inline static get WORLD(): Entity {
    return changetype<Entity>(1);
  }

  /** Never reused in a world. */
  @inline get id(): u32 {
    return changetype<u32>(this);
  }

  /** Whether it is `Entity.NONE`. One that has gone is not: see `exists`. */
  @inline get isNone(): bool {
    return this.id === 0;
  }

  /** False once it has gone. */
  get exists(): bool {
    return host.entitiesExists(this.id);
  }

  /** Whether this mod spawned or placed it. */
  get isOwn(): bool {
    return host.entitiesIsOwn(this.id);
  }

  /** Equal for two entities of one mod, and 0 if it has gone. It may change with the mod set. */
  get owner(): u32 {
    return host.entitiesOwner(this.id);
  }

  /** Whether it is of exactly that class. */
  is(entityClass: EntityClass): bool {
    const handle = changetype<u32>(entityClass);
    return handle !== 0 && host.entitiesClassOf(this.id) === handle;
  }

  /** Removes one of this mod's entities, when the system returns. */
  despawn(): void {
    host.spawningDespawn(this.id);
  }

  /** Such as "entity 12". */
  toString(): string {
    return `entity ${this.id}`;
  }
}

/** One of the generated `Classes`. */
@unmanaged
export class EntityClass {
  /** Makes an entity, which this call may change at once and queries see from the next. */
  spawn(position: Vec3, rotation: Quat = Quat.IDENTITY): Entity {
    const id = host.spawningSpawn(
      changetype<u32>(this),
      position.x,
      position.y,
      position.z,
      rotation.x,
      rotation.y,
      rotation.z,
      rotation.w,
    );
    return changetype<Entity>(id);
  }
}
