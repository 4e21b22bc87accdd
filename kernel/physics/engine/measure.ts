import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import type { Quat, Vec3 } from "../../space/pose.ts";
import type { Shape } from "../plans/shape.ts";
import { rapier } from "./load.ts";
import { publicShapeOf } from "./raw-shapes.ts";

/** How mass is spread through a collider, in the collider's frame. */
export interface Mass {
  massKg: number;
  centre: Vec3;
  /** In kg·m², about the axes of `inertiaFrame`. */
  inertia: Vec3;
  inertiaFrame: Quat;
}

/** A world of its own, so that measuring leaves no trace in one that is simulated. */
let bench: Rapier.World | undefined;

/** At a density of 1 kg/m³, so that the mass is the volume. */
export function measure(shape: Shape): Mass {
  const { ColliderDesc, RigidBodyDesc, World } = rapier();
  bench ??= new World({ x: 0, y: 0, z: 0 });
  const body = bench.createRigidBody(RigidBodyDesc.dynamic());
  bench.createCollider(new ColliderDesc(publicShapeOf(shape)), body);
  body.recomputeMassPropertiesFromColliders();
  const centre = body.localCom();
  const inertia = body.principalInertia();
  const frame = body.principalInertiaLocalFrame();
  const massKg = body.mass();
  bench.removeRigidBody(body);
  // Rapier keeps a list of what was removed until it steps.
  bench.step();
  return {
    massKg,
    centre: [centre.x, centre.y, centre.z],
    inertia: [inertia.x, inertia.y, inertia.z],
    inertiaFrame: [frame.x, frame.y, frame.z, frame.w],
  };
}

/** False for points that Rapier cannot make a hull of. */
export function hasHull(points: Float32Array): boolean {
  const raw = publicShapeOf({ kind: "hulls", pieces: [points] }).intoRaw();
  raw?.free();
  return raw !== undefined;
}
