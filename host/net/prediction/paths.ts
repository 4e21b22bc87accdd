// The paths of what a guest draws for itself.
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import { poseIn } from "../../../kernel/physics/bodies/part.ts";
import type { Physics } from "../../../kernel/physics/physics.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import { add, lengthOf, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { Path } from "./redrawing.ts";
import { TRAFFIC_M } from "./survey.ts";

/** Within this, a vehicle is drawn just where the guest's physics has it. */
const ABREAST_M = 20;

/** In the last step of the guest's own physics. */
export function simulatedPath({ movers }: Physics, { parts }: Assembly): Path {
  const [first] = parts;
  return {
    before: first.movedInStep === movers.step ? poseIn(first.before) : first.pose,
    now: first.pose,
    parts: parts.map((part) => (part.isInEngine ? part.pose : undefined)),
  };
}

/**
 * A driver's own vehicle is a round trip ahead of the mirror's picture, so others near it are carried
 * forward to `tick`, or two who were level would each see the other far behind.
 */
export function trafficPath(
  mirror: Mirror,
  eid: number,
  own: Vec3,
  tick: number,
): Path | undefined {
  const { shownTick } = mirror;
  const row = mirror.things.get(eid)?.rows[0];
  if (!row?.velocity) return undefined;
  const awayM = lengthOf(subtract(row.position, own));
  const share = clamp((TRAFFIC_M - awayM) / (TRAFFIC_M - ABREAST_M), 0, 1);
  const drawnTick = shownTick + (tick - shownTick) * share;
  const [before, now] = [drawnTick - 1, drawnTick].map((when) => mirror.poseAt(eid, when));
  return before && now && { before, now };
}

/**
 * What a walker's tool has hold of is moved by as much as they are ahead of the mirror, or they would
 * walk into it. `last` is what this gave in the tick before.
 */
export function carriedPath(
  mirror: Mirror,
  eid: number,
  feet: Vec3,
  last?: Path,
): Path | undefined {
  const [pose, shownFeet] = [mirror.poseAt(eid, mirror.shownTick), mirror.shownFeet];
  if (!pose || !shownFeet) return undefined;
  const now = { ...pose, position: add(pose.position, subtract(feet, shownFeet)) };
  return { before: last?.now ?? now, now };
}
