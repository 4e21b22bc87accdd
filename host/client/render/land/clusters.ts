// Splitting a large mesh into compact runs of triangles, which can be culled or searched apart.
import { Box3, type BufferAttribute, type InterleavedBufferAttribute, Vector3 } from "three";

export interface Cluster {
  /** Three vertices for each triangle. */
  corners: Uint32Array;
  bounds: Box3;
}

type Positions = BufferAttribute | InterleavedBufferAttribute;

/** Past this depth a split is by count, so that no layout of triangles can make it slow. */
const MAX_SPATIAL_DEPTH = 24;

function boundsOf(corners: Uint32Array, positions: Positions): Box3 {
  const [bounds, point] = [new Box3(), new Vector3()];
  for (const vertex of corners) bounds.expandByPoint(point.fromBufferAttribute(positions, vertex));
  return bounds;
}

/** Moves the triangles whose first corner is below the middle to the front. Gives their length. */
function partition({ corners, bounds }: Cluster, positions: Positions): number {
  const size = bounds.getSize(new Vector3()).toArray();
  const axis = size.indexOf(Math.max(...size));
  const middle = bounds.getCenter(new Vector3()).getComponent(axis);
  let below = 0;
  for (let first = 0; first < corners.length; first += 3) {
    if (positions.getComponent(corners[first], axis) >= middle) continue;
    for (let step = 0; step < 3; step++, below++) {
      const displaced = corners[below];
      corners[below] = corners[first + step];
      corners[first + step] = displaced;
    }
  }
  return below;
}

/** Reorders `corners` in place, and gives views of it. */
export function cluster(
  corners: Uint32Array,
  positions: Positions,
  maxTriangles: number,
  depth = 0,
): Cluster[] {
  const whole = { corners, bounds: boundsOf(corners, positions) };
  if (corners.length <= maxTriangles * 3) return [whole];
  let cut = depth < MAX_SPATIAL_DEPTH ? partition(whole, positions) : 0;
  if (cut === 0 || cut === corners.length) cut = Math.floor(corners.length / 6) * 3;
  return [corners.subarray(0, cut), corners.subarray(cut)].flatMap((half) =>
    cluster(half, positions, maxTriangles, depth + 1),
  );
}
