import { add, scale, type Vec3 } from "../../space/pose.ts";
import type { Engine } from "./engine.ts";
import type { Handle } from "./handles.ts";

export interface Pressure {
  first: Handle;
  second: Handle;
  /** What the first did to the second, over the step and without friction. */
  forceN: Vec3;
}

const read = new Float32Array(3);

function vectorRead(): Vec3 {
  return [read[0], read[1], read[2]];
}

/** The last step's contacts that were strong enough to report. */
export function takePressures({ events }: Engine): Pressure[] {
  const pressures: Pressure[] = [];
  events.drainContactForceEvents(({ raw }) => {
    raw.total_force(read);
    pressures.push({ first: raw.collider1(), second: raw.collider2(), forceN: vectorRead() });
  });
  return pressures;
}

/** The middle of where two colliders touched in the last step, if they did. */
export function contactPoint({ world }: Engine, { first, second }: Pressure): Vec3 | undefined {
  let sum: Vec3 = [0, 0, 0];
  let count = 0;
  world.narrowPhase.contactPair(first, second, world.bodies, ({ raw }) => {
    for (let index = 0; raw.solver_contact_point(world.bodies.raw, index, read); index++) {
      sum = add(sum, vectorRead());
      count++;
    }
  });
  return count > 0 ? scale(sum, 1 / count) : undefined;
}

/** Each collider that the engine is weighing against this one, with the work that the pair takes. */
export function pairsWith({ world }: Engine, collider: Handle): [other: Handle, work: number][] {
  const { raw } = world.narrowPhase;
  const others: Handle[] = [];
  raw.contact_pairs_with(collider, (other: Handle) => others.push(other));
  return others.map((other) => {
    const pair = raw.contact_pair(collider, other);
    const manifolds = pair?.numContactManifolds() ?? 0;
    pair?.free();
    return [other, Math.max(1, manifolds)];
  });
}
