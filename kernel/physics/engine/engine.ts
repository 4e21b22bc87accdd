// This folder is all that touches Rapier. It calls the `.raw` layer where the public one allocates
// or walks every body, and its tests hold the two to the same results.
//
// Rapier trusts its caller: one NaN disables a whole pile, and a call on a removed body breaks the
// world. Only finite numbers and live handles may be passed in.
import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import { NO_ROTATION, normalise, type Pose, type Vec3 } from "../../space/pose.ts";
import { isIntricate } from "../plans/intricacy.ts";
import type { Shape } from "../plans/shape.ts";
import { type Handle, NO_HANDLE } from "./handles.ts";
import { rapier } from "./load.ts";
import type { Mass } from "./measure.ts";
import { rawShapeOf } from "./raw-shapes.ts";
import { ReusedRotation, ReusedVector, vectorOf } from "./raw-values.ts";

export const GRAVITY: Vec3 = [0, -9.81, 0];

/** Where each value starts among a body's lanes. */
export const POSITION = 0;
export const ROTATION = 3;
export const VELOCITY = 7;
export const ANGULAR_VELOCITY = 10;
export const BODY_LANES = 13;

/** A character is a weightless body that cannot turn. Debris is not stopped by other debris. */
export type BodyKind = "dynamic" | "static" | "kinematic" | "character" | "debris";

export interface ColliderPlan {
  shape: Shape;
  /** In its body's frame, or else in the world's. */
  pose: Pose;
  material: { friction: number; restitution: number };
  mass?: Mass;
  /** The world chose it, so it is never a reason to filter a pair. */
  isTerrain?: boolean;
}

/** Whether two colliders, at least one of them intricate, may meet. It must not call the engine. */
export type PairFilter = (first: Handle, second: Handle) => boolean;

const UNYIELDING = 1;
const PROP = 2;
const CHARACTER = 4;
const ALL_GROUPS = 0xffff_ffff;

/** What it is in the high half, and what it meets in the low half. */
const GROUPS: Record<BodyKind, number> = {
  dynamic: (PROP << 16) | UNYIELDING | PROP | CHARACTER,
  static: (UNYIELDING << 16) | PROP,
  kinematic: (UNYIELDING << 16) | PROP,
  character: (CHARACTER << 16) | PROP,
  debris: (PROP << 16) | UNYIELDING,
};

const NO_MASS: Mass = {
  massKg: 0,
  centre: [0, 0, 0],
  inertia: [0, 0, 0],
  inertiaFrame: NO_ROTATION,
};
/** Rapier has no rolling resistance: without this a ball would never stop, or sleep. */
const ANGULAR_DAMPING = 0.3;
const REVEAL_STEP_S = 1e-9;

function describeBody(kind: BodyKind): Rapier.RigidBodyDesc {
  const { RigidBodyDesc } = rapier();
  if (kind === "static") return RigidBodyDesc.fixed();
  if (kind === "kinematic") return RigidBodyDesc.kinematicPositionBased();
  if (kind === "character") return RigidBodyDesc.dynamic().setGravityScale(0).lockRotations();
  return RigidBodyDesc.dynamic().setAngularDamping(ANGULAR_DAMPING);
}

/** One Rapier world. */
export class Engine {
  /** For the rest of this folder. */
  readonly world: Rapier.World;
  readonly events = new (rapier().EventQueue)(true);
  readonly #vectors = [new ReusedVector(), new ReusedVector(), new ReusedVector()];
  readonly #rotations = [new ReusedRotation(), new ReusedRotation()];
  readonly #read = new Float32Array(4);
  readonly #hooks: Rapier.PhysicsHooks;

  constructor(snapshot?: Uint8Array, mayMeet: PairFilter = () => true) {
    const { SolverFlags, World } = rapier();
    this.#hooks = {
      filterContactPair: (a, b) => (mayMeet(a, b) ? SolverFlags.COMPUTE_IMPULSE : null),
      filterIntersectionPair: () => false,
    };
    this.world = snapshot ? World.restoreSnapshot(snapshot) : new World(vectorOf(GRAVITY));
    this.world.timestep = 1 / TICKS_PER_SECOND;
  }

  /** Not `World.step`, which then walks every body, collider and joint in JavaScript. */
  step(): void {
    const { world } = this;
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      this.events,
      this.#hooks,
    );
  }

  /**
   * Queries miss a collider until it has been through a step, so this is a step that solves nothing.
   * It cannot be one of no time: Rapier panics if a body is removed straight after that.
   */
  reveal(): void {
    const { world } = this;
    const { numSolverIterations } = world;
    Object.assign(world, { timestep: REVEAL_STEP_S, numSolverIterations: 0 });
    this.step();
    Object.assign(world, { timestep: 1 / TICKS_PER_SECOND, numSolverIterations });
  }

  addBody(kind: BodyKind, lanes: ArrayLike<number>): Handle {
    const vector = (start: number): Rapier.Vector =>
      vectorOf([lanes[start], lanes[start + 1], lanes[start + 2]]);
    const [x, y, z, w] = normalise([lanes[3], lanes[4], lanes[5], lanes[6]]);
    const description = describeBody(kind).setRotation({ x, y, z, w });
    description.translation = vector(POSITION);
    description.linvel = vector(VELOCITY);
    description.angvel = vector(ANGULAR_VELOCITY);
    return this.world.createRigidBody(description).handle;
  }

  /** Its collider and joints go with it. */
  removeBody(body: Handle): void {
    const { bodies, islands, colliders, softBodies, impulseJoints, multibodyJoints } = this.world;
    bodies.raw.remove(
      body,
      islands.raw,
      colliders.raw,
      softBodies.raw,
      impulseJoints.raw,
      multibodyJoints.raw,
    );
  }

  addCollider(plan: ColliderPlan, kind: BodyKind = "static", body = NO_HANDLE): Handle {
    const {
      ActiveCollisionTypes,
      ActiveEvents,
      ActiveHooks,
      CoefficientCombineRule,
      MassPropsMode,
    } = rapier();
    const { shape, pose, material, mass = NO_MASS } = plan;
    const isSensor = false;
    const hooks =
      !plan.isTerrain && isIntricate(shape) ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE;
    const skinM = 0;
    return this.world.colliders.raw.createCollider(
      true,
      rawShapeOf(shape),
      this.#vectors[0].of(pose.position),
      this.#rotations[0].of(pose.rotation),
      MassPropsMode.MassProps,
      mass.massKg,
      this.#vectors[1].of(mass.centre),
      this.#vectors[2].of(mass.inertia),
      this.#rotations[1].of(mass.inertiaFrame),
      1,
      material.friction,
      material.restitution,
      CoefficientCombineRule.Average,
      CoefficientCombineRule.Average,
      isSensor,
      GROUPS[kind],
      ALL_GROUPS,
      ActiveCollisionTypes.DEFAULT,
      hooks,
      kind === "dynamic" || kind === "character"
        ? ActiveEvents.CONTACT_FORCE_EVENTS
        : ActiveEvents.NONE,
      Infinity,
      skinM,
      body !== NO_HANDLE,
      body === NO_HANDLE ? 0 : body,
      this.world.bodies.raw,
    ) as Handle;
  }

  /** Its body, if it has one, stays. */
  removeCollider(collider: Handle): void {
    const { colliders, islands, bodies, softBodies } = this.world;
    colliders.raw.remove(collider, islands.raw, bodies.raw, softBodies.raw, true);
  }

  /** For a dynamic body's collider. Weaker contacts are not reported. */
  reportContactsAbove(collider: Handle, forceN: number): void {
    this.world.colliders.raw.coSetContactForceEventThreshold(collider, forceN);
  }

  /** `visit` must not call the engine. */
  forEachAwake(visit: (body: Handle) => void): void {
    this.world.islands.raw.forEachActiveRigidBodyHandle(visit);
  }

  read(body: Handle, into: Float32Array): void {
    const { raw } = this.world.bodies;
    const read = this.#read;
    raw.rbTranslation(body, read);
    for (let lane = 0; lane < 3; lane++) into[POSITION + lane] = read[lane];
    raw.rbRotation(body, read);
    for (let lane = 0; lane < 4; lane++) into[ROTATION + lane] = read[lane];
    raw.rbLinvel(body, read);
    for (let lane = 0; lane < 3; lane++) into[VELOCITY + lane] = read[lane];
    raw.rbAngvel(body, read);
    for (let lane = 0; lane < 3; lane++) into[ANGULAR_VELOCITY + lane] = read[lane];
  }

  /** Pushes arrive this way, never by `addForce`, which would go on acting in later steps. */
  setVelocities(body: Handle, lanes: Float32Array): void {
    const { raw } = this.world.bodies;
    raw.rbSetLinvel(body, this.#vectors[0].of(lanes, VELOCITY), true);
    raw.rbSetAngvel(body, this.#vectors[0].of(lanes, ANGULAR_VELOCITY), true);
  }

  /** It stops, and stays until it is woken. */
  sleep(body: Handle): void {
    this.world.bodies.raw.rbSleep(body);
  }

  setPosition(body: Handle, [x, y, z]: Vec3): void {
    this.world.bodies.raw.rbSetTranslation(body, x, y, z, true);
  }

  /** It is there at once, without passing through what lies between. */
  setPose(body: Handle, { position, rotation }: Pose): void {
    this.setPosition(body, position);
    this.world.bodies.raw.rbSetRotation(body, ...normalise(rotation), true);
  }

  /** A kinematic body gets there during the next step, pushing what is in its way. */
  drive(body: Handle, { position, rotation }: Pose): void {
    const { raw } = this.world.bodies;
    raw.rbSetNextKinematicTranslation(body, ...position);
    raw.rbSetNextKinematicRotation(body, ...normalise(rotation));
    raw.rbWakeUp(body);
  }

  snapshot(): Uint8Array {
    return this.world.takeSnapshot();
  }

  free(): void {
    this.events.free();
    this.world.free();
  }
}
