import { laneAt, vectorAt } from "./boundary/lanes";
import { Scratch } from "./boundary/scratch";
import { RESULT, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

/** Players choose the key for each. A class's `controls` component labels them on screen. */
export enum Action {
  Jump,
  Sprint,
  Crouch,
  Primary,
  Secondary,
  Alt,
}

/** What `controls` would give for someone who does nothing, at the origin, facing north. */
const IDLE: usize = memory.data<f32>([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0]);

/** What one player is doing with a vehicle or a tool. It lasts as a `Vec3` does. */
@unmanaged
export class Controls {
  private entityId!: u32;
  private playerId!: u32;
  /** 0 until they are first wanted: finding out who has the controls is far cheaper. */
  private fetched!: usize;

  /** Those of whoever holds the entity or is in its driving seat. */
  static of(entity: Entity): Controls {
    const controls = changetype<Controls>(Scratch.allocate(offsetof<Controls>()));
    controls.playerId = host.inputController(entity.id);
    controls.entityId = entity.id;
    controls.fetched = controls.player.isNone ? IDLE : 0;
    return controls;
  }

  /** `Entity.NONE` when no one has the controls, and then nothing is pressed. */
  get player(): Entity {
    return changetype<Entity>(this.playerId);
  }

  /** From -1 (left) to 1. */
  get right(): f32 {
    return laneAt(this.lanes, 0);
  }

  /** From -1 (back) to 1. */
  get forward(): f32 {
    return laneAt(this.lanes, 1);
  }

  /** From 0 to 1. It is forward, unless they have pedals or a gamepad's triggers. */
  get throttle(): f32 {
    return laneAt(this.lanes, 11);
  }

  /** From 0 to 1. It is back, unless they have pedals, and then both can be down at once. */
  get brake(): f32 {
    return laneAt(this.lanes, 12);
  }

  /** Where they look from. */
  get eye(): Vec3 {
    return vectorAt(this.lanes, 5);
  }

  /** The way that they look, with a length of 1. */
  get aim(): Vec3 {
    return vectorAt(this.lanes, 8);
  }

  /** Whether it is held now. */
  isDown(action: Action): bool {
    return this.has(2, action);
  }

  /** Since this system last ran. It is true once for each press, however short. */
  wasPressed(action: Action): bool {
    return this.has(3, action);
  }

  /** Since this system last ran. */
  wasReleased(action: Action): bool {
    return this.has(4, action);
  }

  @inline private get lanes(): usize {
    return this.fetched !== 0 ? this.fetched : this.fetch();
  }

  private fetch(): usize {
    host.inputControls(this.entityId, RESULT);
    this.fetched = resultPointer();
    return this.fetched;
  }

  private has(mask: i32, action: Action): bool {
    return ((laneAt(this.lanes, mask) as i32) & (1 << action)) !== 0;
  }
}
