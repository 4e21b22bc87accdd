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
