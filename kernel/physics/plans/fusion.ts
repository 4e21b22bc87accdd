// A `fused` class is one rigid body until its parts break off, however many it has.
import {
  add,
  dot,
  NO_ROTATION,
  relativeTo,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../space/pose.ts";
import type { PartPlan } from "./blueprint.ts";
import { type JointPlan, WORLD_END } from "./joint-plan.ts";

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/**
 * The positions of the parts that hang on a joint that can move, or from such a part. A mod draws
 * them where it likes, so a collider at their place of rest would be in the way.
 */
export function hangingParts(joints: readonly JointPlan[]): Set<number> {
  const between = joints.filter(({ ends }) => !ends.includes(WORLD_END));
  const firm = new Set([0]);
  for (const index of firm) {
    for (const { ends, constraint } of between) {
      if (constraint.type === "fixed" && ends.includes(index))
        for (const end of ends) firm.add(end);
    }
  }
  return new Set(between.flatMap(({ ends }) => ends).filter((end) => !firm.has(end)));
}

function inertiaAlong({ mass, centre, inertiaAxes }: PartPlan, axis: Vec3, pivot: Vec3): number {
  const shares = AXES.map((own) => dot(rotate(inertiaAxes, own), axis));
  const own = shares.reduce((sum, share, lane) => sum + share * share * mass.inertia[lane], 0);
  const arm = subtract(centre, pivot);
  const along = dot(arm, axis);
  return own + mass.massKg * (dot(arm, arm) - along * along);
}

/** In kg·m², about the class's axes through `pivot`. */
export function inertiaOf(plans: readonly PartPlan[], pivot: Vec3): Vec3 {
  const [x, y, z] = AXES.map((axis) =>
    plans.reduce((sum, plan) => sum + inertiaAlong(plan, axis, pivot), 0),
  );
  return [x, y, z];
}

/** The first of the plans, with the mass of them all. Its principal axes are taken to be the class's. */
export function fuse(plans: readonly PartPlan[]): PartPlan {
  const [first] = plans;
  const massKg = plans.reduce((sum, { mass }) => sum + mass.massKg, 0);
  const centre = plans.map((plan) => scale(plan.centre, plan.mass.massKg / massKg)).reduce(add);
  const { position, rotation } = relativeTo(first.pose, {
    position: centre,
    rotation: NO_ROTATION,
  });
  const inertia = inertiaOf(plans, centre);
  const mass = { massKg, centre: position, inertia, inertiaFrame: rotation };
  return { ...first, mass, centre, inertiaAxes: NO_ROTATION };
}
