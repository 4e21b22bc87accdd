import {
  add,
  compose,
  cross,
  inverseOf,
  multiply,
  type Pose,
  rotate,
  rotationAt,
  subtract,
  type Vec3,
  vectorAt,
} from "../../space/pose.ts";
import {
  ANGULAR_VELOCITY,
  BODY_LANES,
  type BodyKind,
  POSITION,
  ROTATION,
  VELOCITY,
} from "../engine/engine.ts";
import { type Handle, NO_HANDLE } from "../engine/handles.ts";
import type { Cluster } from "../joints/cluster.ts";
import type { Link } from "../joints/link.ts";
import type { PartPlan } from "../plans/blueprint.ts";
import type { Material } from "../plans/materials.ts";
import type { Shape } from "../plans/shape.ts";
import type { Assembly } from "./assembly.ts";

/** Anything with a collider: a part, or a piece of the base world, whose entity is 0. */
export interface Solid {
  readonly entity: number;
  /** Its position in its class's `parts`. */
  readonly index: number;
  readonly material: Material;
  readonly shape: Shape;
  readonly colliderPose: Pose;
}

export function poseIn(lanes: ArrayLike<number>): Pose {
  return { position: vectorAt(lanes, POSITION), rotation: rotationAt(lanes, ROTATION) };
}

/** One rigid body. It mirrors what Rapier holds, so that reading it calls nothing. */
export class Part implements Solid {
  readonly entity: number;
  readonly index: number;
  /** While it carries the other parts of a fused class, this has the mass of them all. */
  plan: PartPlan;
  /** Undefined for a player's capsule. */
  readonly assembly: Assembly | undefined;
  kind: BodyKind;
  /** Pose and velocities. The pose is that of the class's frame, as this part carries it. */
  lanes = new Float32Array(BODY_LANES);
  /** The same, as the last step in which it was awake began. */
  before = new Float32Array(BODY_LANES);
  healthJ: number;
  #isLoose = false;
  /** A mod has taken its collider away, for as long as it is carried. */
  isPassable = false;
  isAwake = false;

  body: Handle = NO_HANDLE;
  collider: Handle = NO_HANDLE;
  reportsAboveN = Infinity;
  /** Those that are in the engine, by `order`. */
  links: Link[] = [];
  cluster: Cluster | undefined;

  /** The number of the last step that moved it. */
  movedInStep = -1;
  /** Cosmetic: the tick of its last impact sound. */
  soundedAt = -Infinity;

  constructor(entity: number, index: number, plan: PartPlan, kind: BodyKind, assembly?: Assembly) {
    this.entity = entity;
    this.index = index;
    this.plan = plan;
    this.kind = kind;
    this.assembly = assembly;
    this.healthJ = plan.healthJ;
  }

  /** A break has parted it from its entity's first part. */
  get isLoose(): boolean {
    return this.#isLoose;
  }

  set isLoose(isLoose: boolean) {
    if (isLoose === this.#isLoose) return;
    this.#isLoose = isLoose;
    this.assembly?.refit();
  }

  /** It is one of a fused class's, and has no body or motion of its own. */
  get isCarried(): boolean {
    return this.index > 0 && !this.#isLoose && this.assembly?.blueprint.isFused === true;
  }

  /** The part whose body moves it. */
  get carrier(): Part {
    return this.isCarried ? (this.assembly as Assembly).parts[0] : this;
  }

  get isSolid(): boolean {
    return this.collider !== NO_HANDLE;
  }

  get isDynamic(): boolean {
    return this.kind === "dynamic";
  }

  /** Its class is kinematic, but forces move it. */
  get isReleased(): boolean {
    return this.isDynamic && this.assembly?.blueprint.motion === "kinematic";
  }

  get isInEngine(): boolean {
    return this.body !== NO_HANDLE;
  }

  get massKg(): number {
    return this.plan.mass.massKg;
  }

  get material(): Material {
    return this.plan.material;
  }

  get shape(): Shape {
    return this.plan.shape;
  }

  get pose(): Pose {
    return poseIn(this.carrier.lanes);
  }

  set pose({ position, rotation }: Pose) {
    this.lanes.set(position, POSITION);
    this.lanes.set(rotation, ROTATION);
  }

  get colliderPose(): Pose {
    return compose(this.pose, this.plan.pose);
  }

  /** Its centre of mass, in the world. */
  get centre(): Vec3 {
    const { position, rotation } = this.pose;
    return add(position, rotate(rotation, this.plan.centre));
  }

  /** Of its centre of mass. */
  get velocity(): Vec3 {
    return vectorAt(this.lanes, VELOCITY);
  }

  get angularVelocity(): Vec3 {
    return vectorAt(this.lanes, ANGULAR_VELOCITY);
  }

  velocityAt(point: Vec3, lanes = this.lanes): Vec3 {
    const turning = cross(vectorAt(lanes, ANGULAR_VELOCITY), subtract(point, this.centre));
    return add(vectorAt(lanes, VELOCITY), turning);
  }

  /** The angular impulse that changes its angular velocity by this much. */
  momentumOf(angularVelocity: Vec3): Vec3 {
    return this.#alongAxes(angularVelocity, this.plan.mass.inertia);
  }

  /** The inverse of `momentumOf`. */
  spinFrom(angularImpulse: Vec3): Vec3 {
    const { inertia } = this.plan.mass;
    return this.#alongAxes(angularImpulse, [1 / inertia[0], 1 / inertia[1], 1 / inertia[2]]);
  }

  stop(): void {
    this.lanes.fill(0, VELOCITY);
  }

  #alongAxes(vector: Vec3, factors: Vec3): Vec3 {
    const axes = multiply(rotationAt(this.carrier.lanes, ROTATION), this.plan.inertiaAxes);
    const local = rotate(inverseOf(axes), vector);
    return rotate(axes, [local[0] * factors[0], local[1] * factors[1], local[2] * factors[2]]);
  }
}

export function byEntityThenIndex(a: Solid, b: Solid): number {
  return a.entity - b.entity || a.index - b.index;
}
