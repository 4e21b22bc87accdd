import { vectorAt } from "./boundary/lanes";
import { RESULT, resultLength, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

/** A tool's hold on something that its player may move. */
@unmanaged
export class Grip {
  /** The tool is this mod's, or carries one of its components. Needs `tool.act`. */
  @inline static of(tool: Entity): Grip {
    return changetype<Grip>(tool);
  }

  /** `Entity.NONE` if it has hold of nothing. */
  get held(): Entity {
    return changetype<Entity>(host.toolsHeld(this.tool));
  }

  /** Of the middle of what is held. */
  get position(): Vec3 {
    return this.motion(0);
  }

  /** Of what is held, in m/s. */
  get velocity(): Vec3 {
    return this.motion(3);
  }

  /** Takes hold of what the player looks at, and gives it. `held` has it from the next call. */
  grab(reachM: f32): Entity {
    return changetype<Entity>(host.toolsGrab(this.tool, reachM));
  }

  /** Brings what is held to a velocity. Unless it is steered, it slips in half a second. */
  steer(velocity: Vec3): void {
    host.toolsSteer(this.tool, velocity.x, velocity.y, velocity.z);
  }

  /** Lets go when the system returns. Steering first throws it. */
  release(): void {
    host.toolsRelease(this.tool);
  }

  @inline private get tool(): u32 {
    return changetype<u32>(this);
  }

  private motion(lane: i32): Vec3 {
    host.toolsMotion(this.tool, RESULT);
    return resultLength() > 0 ? vectorAt(resultPointer(), lane) : Vec3.ZERO;
  }
}
