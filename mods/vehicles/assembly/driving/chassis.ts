// A copy of the vehicle's motion, in its own frame, for the wheels to work on between two steps of
// the physics. Whatever they have changed is then handed over as one push and one twist.
import { physics, Quat, Vec3 } from "modyard/sdk";
import { Cars } from "../generated";
import { GRAVITY_MS2 } from "../units";

/**
 * A push acts at the start of a step, and gravity in four parts through it. So a body that pushes
 * hold still ends each step seeming to fall at this share of a step's gravity.
 */
const SEEMING_FALL: f32 = 3.0 / 8.0;

@unmanaged
export class Chassis {
  massKg: f32 = 1;
  inverseMass: f32 = 1;
  velocityX: f32 = 0;
  velocityY: f32 = 0;
  velocityZ: f32 = 0;
  /** About x, y and z: nose up, turning left, and leaning left. */
  pitchRads: f32 = 0;
  yawRads: f32 = 0;
  rollRads: f32 = 0;
  /** One over its inertia about each. */
  pitchEase: f32 = 0;
  yawEase: f32 = 0;
  rollEase: f32 = 0;
  /** The world's up. */
  upX: f32 = 0;
  upY: f32 = 1;
  upZ: f32 = 0;

  @inline get forwardMs(): f32 {
    return -this.velocityZ;
  }

  @inline get velocity(): Vec3 {
    return new Vec3(this.velocityX, this.velocityY, this.velocityZ);
  }

  @inline get up(): Vec3 {
    return new Vec3(this.upX, this.upY, this.upZ);
  }

  /** To the left, from upright. */
  get leanRad(): f32 {
    return Mathf.atan2(this.upX, this.upY);
  }

  load(car: Cars, toLocal: Quat, dt: f32): void {
    const up = toLocal.rotate(Vec3.UP);
    const velocity = toLocal.rotate(car.velocity).addScaled(up, SEEMING_FALL * GRAVITY_MS2 * dt);
    const spin = toLocal.rotate(car.angularVelocity);
    this.massKg = car.massKg;
    this.inverseMass = 1 / car.massKg;
    this.velocityX = velocity.x;
    this.velocityY = velocity.y;
    this.velocityZ = velocity.z;
    this.pitchRads = spin.x;
    this.yawRads = spin.y;
    this.rollRads = spin.z;
    this.pitchEase = 1 / car.inertiaX;
    this.yawEase = 1 / car.inertiaY;
    this.rollEase = 1 / car.inertiaZ;
    this.upX = up.x;
    this.upY = up.y;
    this.upZ = up.z;
  }

  @inline fall(seconds: f32): void {
    this.velocityX -= this.upX * GRAVITY_MS2 * seconds;
    this.velocityY -= this.upY * GRAVITY_MS2 * seconds;
    this.velocityZ -= this.upZ * GRAVITY_MS2 * seconds;
  }

  slow(share: f32): void {
    this.velocityX *= 1 - share;
    this.velocityY *= 1 - share;
    this.velocityZ *= 1 - share;
  }

  /** The physics adds gravity itself, so what `fall` added is taken out again. */
  handOver(car: Cars, rotation: Quat, dt: f32): void {
    this.fall((SEEMING_FALL - 1) * dt);
    physics.push(car.entity, rotation.rotate(this.velocity).subtract(car.velocity), this.massKg);
    const was = rotation.inverse().rotate(car.angularVelocity);
    const twist = new Vec3(
      (this.pitchRads - was.x) * car.inertiaX,
      (this.yawRads - was.y) * car.inertiaY,
      (this.rollRads - was.z) * car.inertiaZ,
    );
    physics.twist(car.entity, rotation.rotate(twist));
  }
}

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
