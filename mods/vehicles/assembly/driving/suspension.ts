// Each wheel is a ray from its mount, with a spring and a damper along it.
import { bodies, clamp, Entity, Quat, RayHit, Rays, Vec3 } from "modyard/sdk";
import { Cars, Dynamics } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { GRAVITY_MS2 } from "../units";
import { Chassis } from "./chassis";
import { wheelAngleRad } from "./steering";
import { Surfaces } from "./surfaces";
import { Wheel } from "./wheel";
import { Wheels } from "./wheels";

/** The cosine of the steepest ground that a wheel can bear on. */
const STEEPEST: f32 = 0.3;
/** Without `maxN`, a wheel bears at most this many times its share of the weight. */
const MOST_LOAD: f32 = 8;
/** Stiffer springs or dampers than these, as shares of what one tick can resolve, would shake. */
const STIFFEST: f32 = 0.25;
const MOST_DAMPED: f32 = 0.4;

export function aimRays(car: Cars, spec: CarSpec, rays: Rays, surfaces: Surfaces): void {
  const position = car.position;
  const rotation = car.rotation;
  const down = rotation.rotate(Vec3.DOWN);
  for (let index = 0; index < spec.wheels.length; index++) {
    const wheel = spec.wheels[index];
    const mount = position.add(rotation.rotate(wheel.mount.point));
    surfaces.place(rays.add(mount, down, wheel.restM + wheel.radiusM, car.entity), mount);
  }
}

/** A door that lies in the road does not move with the vehicle that it came from. */
function floorVelocityUnder(ground: RayHit): Vec3 {
  if (ground.entity.isNone) return Vec3.ZERO;
  const isLoose = ground.part > 0 && bodies.looseParts(ground.entity).includes(ground.part);
  return isLoose ? Vec3.ZERO : Dynamics.of(ground.entity).velocity;
}

/** Finds where a wheel meets the ground, and which ways it can push there. */
export function touchDown(
  wheel: Wheel,
  ground: RayHit,
  car: Cars,
  spec: CarSpec,
  chassis: Chassis,
  toLocal: Quat,
): void {
  const mount = wheel.spec.mount;
  const normal = toLocal.rotate(ground.normal);
  const distanceM = ground.distanceM;
  const compressionM = wheel.spec.restM + wheel.radiusM - distanceM;
  wheel.isGrounded = ground.hit && !wheel.isLost && compressionM > 0 && normal.y > STEEPEST;
  wheel.compressionM = wheel.isGrounded ? compressionM : 0;
  wheel.floor = wheel.isGrounded ? ground.entity : Entity.NONE;
  wheel.isFloorMoving = false;
  if (!wheel.isGrounded) return;

  let floorVelocity = floorVelocityUnder(ground);
  wheel.isFloorMoving = !floorVelocity.equals(Vec3.ZERO);
  if (wheel.isFloorMoving) floorVelocity = toLocal.rotate(floorVelocity);
  const declared = spec.centreOfMass;
  const centre = declared ? declared.point : car.centreOfMass;
  const arm = new Vec3(mount.x, mount.y - distanceM, mount.z).subtract(centre);
  const angleRad = wheelAngleRad(spec, wheel.spec, car.steerRad);
  const axle = angleRad === 0 ? Vec3.RIGHT : new Vec3(Mathf.cos(angleRad), 0, -Mathf.sin(angleRad));
  const along = normal.cross(axle).normalised();
  wheel.normal.place(chassis, arm, normal, floorVelocity);
  wheel.along.place(chassis, arm, along, floorVelocity);
  wheel.across.place(chassis, arm, along.cross(normal), floorVelocity);
}

/** Works out the load on every wheel, once each has touched down. */
export function bearWeight(wheels: Wheels, chassis: Chassis, dt: f32): void {
  const shareKg = chassis.massKg / (wheels.count as f32);
  const stiffestNpm = (STIFFEST * shareKg) / (dt * dt);
  const mostDampedNspm = (MOST_DAMPED * shareKg) / dt;
  wheels.grounded = 0;
  for (let index = 0; index < wheels.count; index++) {
    const wheel = wheels.at(index);
    const spec = wheel.spec;
    wheel.loadN = 0;
    if (!wheel.isGrounded) continue;
    wheels.grounded++;

    const travelledM = min(wheel.compressionM, spec.travelM);
    const bottomedM = wheel.compressionM - travelledM;
    let forceN = min(spec.stiffnessNpm, stiffestNpm) * travelledM + stiffestNpm * bottomedM;
    if (spec.partner >= 0 && !wheels.at(spec.partner).isLost) {
      const twistM = wheel.compressionM - wheels.at(spec.partner).compressionM;
      forceN += min(spec.antiRollNpm, stiffestNpm / 2) * twistM;
    }
    const risingMs = wheel.normal.speedMs(chassis);
    const dampingNspm = risingMs > 0 ? spec.reboundNspm : spec.bumpNspm;
    forceN -= (bottomedM > 0 ? mostDampedNspm : min(dampingNspm, mostDampedNspm)) * risingMs;
    wheel.loadN = clamp(forceN, 0, spec.maxN > 0 ? spec.maxN : MOST_LOAD * shareKg * GRAVITY_MS2);
  }
}
