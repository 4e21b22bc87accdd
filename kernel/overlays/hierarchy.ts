// `parent`: a child keeps its place in its parent's frame. It is not physics; a weld is.
import type { Instance } from "../io/instances.ts";
import { poseOf, setPose } from "../space/entity-pose.ts";
import { compose, type Pose, relativeTo } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";

/** Notes where a child now is, relative to its parent. */
export function hangFromParent(state: WorldState, child: Instance): void {
  const parent = child.parent === undefined ? undefined : state.instances.withId(child.parent);
  const parentPose = parent && poseOf(state, parent.entity);
  const pose = poseOf(state, child.entity);
  child.hanging = parentPose && pose && { local: relativeTo(parentPose, pose), parentPose };
  state.instances.changed(child);
}

function isAt(state: WorldState, entity: number, { position, rotation }: Pose): boolean {
  const { transform, position: positionColumn, rotation: rotationColumn } = state.vocabulary;
  const rows = state.entities.groupOf(entity)?.components.get(transform);
  if (!rows) return true;
  const row = rows.rowOf(entity);
  const positions = rows.columns[positionColumn.index].current.lanes;
  const rotations = rows.columns[rotationColumn.index].current.lanes;
  for (let lane = 0; lane < 3; lane++) {
    if (positions[3 * row + lane] !== position[lane]) return false;
  }
  for (let lane = 0; lane < 4; lane++) {
    if (rotations[4 * row + lane] !== rotation[lane]) return false;
  }
  return true;
}

/** Moves the children of each parent that has moved. */
export function carryChildren(state: WorldState): void {
  const family = state.instances.family.parentsFirst();
  for (let index = 0; index < family.length; index++) {
    const { child, parent } = family[index];
    if (!child.hanging) hangFromParent(state, child);
    if (!child.hanging || isAt(state, parent.entity, child.hanging.parentPose)) continue;
    const parentPose = poseOf(state, parent.entity) as Pose;
    child.hanging = { local: child.hanging.local, parentPose };
    setPose(state, child.entity, compose(parentPose, child.hanging.local));
  }
}
