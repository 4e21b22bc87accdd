// Rapier believes whatever its snapshot says, and a save's may be a stranger's. This checks all that
// Rapier lets us read. Its broad phase and contact graph cannot be read, so they get a trial step.
import { must } from "../../formats/shapes.ts";
import { BODY_LANES, Engine, GRAVITY, type PairFilter } from "./engine.ts";
import type { Handle } from "./handles.ts";
import { vectorOf } from "./raw-values.ts";

export interface Inventory {
  bodies: readonly Handle[];
  /** Each with its body. */
  colliders: readonly [collider: Handle, body: Handle][];
  /** How many more colliders there are, which have no body. */
  looseColliders: number;
  /** Each with the bodies that it joins. */
  joints: readonly [joint: Handle, a: Handle, b: Handle][];
}

const WHOLE = "a snapshot that the physics engine can use";

/** A panic inside Rapier arrives as a trap. */
function survives<Result>(act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    must(!(error instanceof WebAssembly.RuntimeError || error instanceof TypeError), WHOLE);
    throw error;
  }
}

/** Its settings are ours, whatever it says: one of them is how long the solver runs. */
export function engineFrom(snapshot: Uint8Array, mayMeet?: PairFilter): Engine {
  const engine = survives(() => new Engine(snapshot, mayMeet));
  const { world } = engine;
  const fresh = new Engine();
  [world.integrationParameters, fresh.world.integrationParameters] = [
    fresh.world.integrationParameters,
    world.integrationParameters,
  ];
  fresh.free();
  world.gravity = vectorOf(GRAVITY);
  return engine;
}

/** Throws `ShapeError` if one step of a copy goes wrong. */
export function tryStepping(snapshot: Uint8Array): void {
  const copy = engineFrom(snapshot);
  survives(() => copy.step());
  copy.free();
}

function isEachOnce(handles: readonly Handle[]): boolean {
  return new Set(handles).size === handles.length;
}

/** Throws `ShapeError` unless the engine holds just these. */
export function auditEngine(engine: Engine, inventory: Inventory): void {
  const { bodies, colliders, impulseJoints, softBodies } = engine.world;
  const lanes = new Float32Array(BODY_LANES);
  const isSound = (body: Handle): boolean => {
    if (!bodies.raw.contains(body) || bodies.raw.rbAdditionalSolverIterations(body) > 0)
      return false;
    engine.read(body, lanes);
    return lanes.every(Number.isFinite);
  };
  const isJoined = ([joint, a, b]: Inventory["joints"][number]): boolean =>
    impulseJoints.raw.contains(joint) &&
    impulseJoints.raw.jointBodyHandle1(joint) === a &&
    impulseJoints.raw.jointBodyHandle2(joint) === b;
  const matches = (): boolean =>
    bodies.raw.len() === inventory.bodies.length &&
    colliders.raw.len() === inventory.colliders.length + inventory.looseColliders &&
    impulseJoints.raw.len() === inventory.joints.length &&
    softBodies.raw.len() === 0 &&
    isEachOnce(inventory.bodies) &&
    isEachOnce(inventory.colliders.map(([collider]) => collider)) &&
    isEachOnce(inventory.joints.map(([joint]) => joint)) &&
    inventory.bodies.every(isSound) &&
    inventory.colliders.every(
      ([one, body]) => colliders.raw.contains(one) && colliders.raw.coParent(one) === body,
    ) &&
    inventory.joints.every(isJoined);
  must(survives(matches), "a snapshot that holds the world's bodies, and no others");
}
