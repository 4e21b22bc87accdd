import { Vec3 } from "modyard/sdk";
import { Chassis } from "./chassis";

/** One direction at one point of the chassis, such as sideways at a tyre's contact patch. */
@unmanaged
export class Lever {
  /** The change of speed there that an impulse of 1 N·s makes. */
  ease: f32 = 0;
  private x: f32 = 0;
  private y: f32 = 0;
  private z: f32 = 0;
  private pitchM: f32 = 0;
  private yawM: f32 = 0;
  private rollM: f32 = 0;
  private floorMs: f32 = 0;

  /** `arm` runs from the centre of mass. */
  @inline place(chassis: Chassis, arm: Vec3, way: Vec3, floorVelocity: Vec3): void {
    const pitchM = arm.y * way.z - arm.z * way.y;
    const yawM = arm.z * way.x - arm.x * way.z;
    const rollM = arm.x * way.y - arm.y * way.x;
    this.x = way.x;
    this.y = way.y;
    this.z = way.z;
    this.pitchM = pitchM;
    this.yawM = yawM;
    this.rollM = rollM;
    this.floorMs = floorVelocity.dot(way);
    const pitching = pitchM * pitchM * chassis.pitchEase;
    const rolling = rollM * rollM * chassis.rollEase;
    this.ease = chassis.inverseMass + pitching + yawM * yawM * chassis.yawEase + rolling;
  }

  /** Over the floor. */
  @inline speedMs(chassis: Chassis): f32 {
    const sliding =
      chassis.velocityX * this.x + chassis.velocityY * this.y + chassis.velocityZ * this.z;
    const turning =
      chassis.pitchRads * this.pitchM + chassis.yawRads * this.yawM + chassis.rollRads * this.rollM;
    return sliding + turning - this.floorMs;
  }

  @inline push(chassis: Chassis, impulseNs: f32): void {
    const changeMs = impulseNs * chassis.inverseMass;
    chassis.velocityX += changeMs * this.x;
    chassis.velocityY += changeMs * this.y;
    chassis.velocityZ += changeMs * this.z;
    chassis.pitchRads += impulseNs * this.pitchM * chassis.pitchEase;
    chassis.yawRads += impulseNs * this.yawM * chassis.yawEase;
    chassis.rollRads += impulseNs * this.rollM * chassis.rollEase;
  }
}
