import { laneAt, vectorAt } from "./boundary/lanes";
import {
  RESULT,
  resultHandles,
  resultLength,
  resultPointer,
  resultText,
} from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

const NO_POSE: usize = memory.data(40, 4);

/** @internal Anticlockwise from north. */
export function yawOf(facing: Vec3): f32 {
  return facing.x === 0 && facing.z === 0 ? 0 : Mathf.atan2(-facing.x, -facing.z);
}

/** Someone playing. One who has left has an empty name, and zero for everything else. */
@unmanaged
export class Player {
  /** An entity that is not a player reads as one who has left. */
  @inline static of(entity: Entity): Player {
    return changetype<Player>(entity);
  }

  /** In a fixed order. Needs `player.read`, as all that is read of them does. */
  static all(): Player[] {
    host.playersAll(RESULT);
    return resultHandles<Player>();
  }

  /** It may carry this mod's components. */
  @inline get entity(): Entity {
    return changetype<Entity>(this);
  }

  /** As they chose it. Two players may have the same. */
  get name(): string {
    host.playersName(this.entity.id, RESULT);
    return resultText();
  }

  /** A key for this mod's storage, which is the same whenever they come back to this world. */
  get pseudonym(): string {
    host.playersPseudonym(this.entity.id, RESULT);
    return resultText();
  }

  /** Of their feet or, when seated, of the seat. */
  get position(): Vec3 {
    return vectorAt(this.pose(), 0);
  }

  /** The way that they look, with a length of 1. */
  get aim(): Vec3 {
    return vectorAt(this.pose(), 3);
  }

  /** In m/s. */
  get velocity(): Vec3 {
    return vectorAt(this.pose(), 6);
  }

  /** From 0, when they are down, to 1. */
  get health(): f32 {
    return laneAt(this.pose(), 9);
  }

  /** Puts them on their feet at a spawn point, with full health. Needs `player.manage`. */
  respawn(): void {
    host.manageRespawn(this.entity.id);
  }

  /** Stands them at a place, or in the nearest room. Needs `player.manage`. */
  teleport(feet: Vec3, facing: Vec3 = Vec3.FORWARD): void {
    host.manageTeleport(this.entity.id, feet.x, feet.y, feet.z, yawOf(facing));
  }

  /** Puts one of this mod's tools in their hand, or `Entity.NONE`. Needs `player.manage`. */
  equip(tool: Entity): void {
    host.manageEquip(this.entity.id, tool.id);
  }

  private pose(): usize {
    host.playersPose(this.entity.id, RESULT);
    return resultLength() > 0 ? resultPointer() : NO_POSE;
  }
}
