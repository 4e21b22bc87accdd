import { scopeOf } from "../io/instances.ts";
import { isInstanceId } from "../overlays/change.ts";
import { poseOf } from "../space/entity-pose.ts";
import type { Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { pointIn } from "./params.ts";
import { planOf } from "./plan.ts";
import { authorOf, holderFor, type Session } from "./session.ts";

const MAX_LOCATED = 16;

function entitiesAt(
  { instances, sessions }: WorldState,
  { ticket }: Session,
  target: string,
): number[] {
  if (isInstanceId(target)) return [instances.withId(target)?.entity ?? []].flat();
  const scope = scopeOf(authorOf(ticket), holderFor(ticket));
  const found: number[] = [];
  let match = sessions.nextNamed(scope, target);
  for (; match && found.length < MAX_LOCATED; match = sessions.nextNamed(scope, target, match)) {
    found.push(match.entity);
  }
  return found;
}

/** Where a name, an instance id, a registry id or a `${param}` is, as the mission would write it. */
export function locate(state: WorldState, session: Session, written: string): Vec3[] {
  const target = planOf(state, session.ticket)?.binding.text(written) ?? written;
  const point = pointIn(target);
  if (point) return [point.position];
  const entities = entitiesAt(state, session, target);
  const poses = entities.flatMap((entity) => poseOf(state, entity) ?? []);
  if (poses.length > 0) return poses.map(({ position }) => position);
  const anchor = state.layers.registry.find(target);
  return anchor ? [anchor.entry.position] : [];
}
