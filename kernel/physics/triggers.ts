// Trigger volumes. They are not in the engine: they stop nothing, and only players set them off.
import type { Group } from "../entities/group.ts";
import type { Rows } from "../entities/rows.ts";
import { poseOf } from "../space/entity-pose.ts";
import {
  add,
  dot,
  lengthOf,
  NO_ROTATION,
  type Pose,
  relativeTo,
  rotate,
  scale,
  type Vec3,
} from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Capsule } from "./plans/shape.ts";

/** Each leaves two thirds of the capsule's length to search: under a millimetre in the end. */
const SEARCH_STEPS = 20;

function gapToBox(point: Vec3, size: Vec3): number {
  const [x, y, z] = point.map((metres, axis) =>
    Math.max(0, Math.abs(metres) - Math.abs(size[axis]) / 2),
  );
  return lengthOf([x, y, z]);
}

/** The gap to a box has one minimum along a line, so the line can be narrowed down to it. */
function touchesBox(box: Pose, size: Vec3, centre: Vec3, { radiusM, lengthM }: Capsule): boolean {
  const local = relativeTo(box, { position: centre, rotation: NO_ROTATION });
  const up = rotate(local.rotation, [0, 1, 0]);
  const gapAt = (heightM: number): number =>
    gapToBox(add(local.position, scale(up, heightM)), size);
  let high = lengthM / 2 - radiusM;
  let low = -high;
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const third = (high - low) / 3;
    if (gapAt(low + third) < gapAt(high - third)) high -= third;
    else low += third;
  }
  return gapAt(low) <= radiusM;
}

function touchedIn(state: WorldState, group: Group, centre: Vec3, capsule: Capsule): number[] {
  const { transform, position } = state.vocabulary;
  const rows = group.components.get(transform) as Rows;
  const positions = rows.columns[position.index].current.lanes;
  const touched: number[] = [];
  for (let row = 0; row < rows.count; row++) {
    const entity = rows.idAt(row);
    const size = state.switchboard.keyvalue(entity, group.classType, "size") as Vec3;
    const reachM = (Math.sqrt(dot(size, size)) + capsule.lengthM) / 2;
    const isFar =
      Math.abs(positions[3 * row] - centre[0]) > reachM ||
      Math.abs(positions[3 * row + 2] - centre[2]) > reachM;
    if (!isFar && touchesBox(poseOf(state, entity) as Pose, size, centre, capsule))
      touched.push(entity);
  }
  return touched;
}

/** The triggers, enabled or not, that an upright capsule touches. Ascending. */
export function triggersTouching(state: WorldState, centre: Vec3, capsule: Capsule): number[] {
  return state.entities.groups
    .filter(({ classType }) => state.switchboard.portsOf(classType).logic === "trigger")
    .flatMap((group) => touchedIn(state, group, centre, capsule))
    .sort((a, b) => a - b);
}
