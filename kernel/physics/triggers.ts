// Trigger volumes. They are not in the engine: they stop nothing, and only players set them off.
import { poseOf } from "../space/entity-pose.ts";
import {
  add,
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

interface Volume {
  entity: number;
  pose: Pose;
  size: Vec3;
  diagonalM: number;
}

/** Every trigger, enabled or not, as it stands now. Ascending. */
export function triggerVolumes(state: WorldState): Volume[] {
  const volumes: Volume[] = [];
  for (const { classType, members } of state.entities.groups) {
    if (state.switchboard.portsOf(classType).logic !== "trigger") continue;
    for (let row = 0; row < members.count; row++) {
      const entity = members.idAt(row);
      const size = state.switchboard.keyvalue(entity, classType, "size") as Vec3;
      volumes.push({
        entity,
        pose: poseOf(state, entity) as Pose,
        size,
        diagonalM: lengthOf(size),
      });
    }
  }
  return volumes.sort((a, b) => a.entity - b.entity);
}

/** Those that an upright capsule touches. */
export function triggersTouching(volumes: Volume[], centre: Vec3, capsule: Capsule): number[] {
  const touched: number[] = [];
  for (const { entity, pose, size, diagonalM } of volumes) {
    const reachM = (diagonalM + capsule.lengthM) / 2;
    const isFar =
      Math.abs(pose.position[0] - centre[0]) > reachM ||
      Math.abs(pose.position[2] - centre[2]) > reachM;
    if (!isFar && touchesBox(pose, size, centre, capsule)) touched.push(entity);
  }
  return touched;
}
