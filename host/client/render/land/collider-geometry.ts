import { Box3, BoxGeometry, type BufferGeometry, Matrix4, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { BaseDocument } from "../../../../kernel/formats/documents.ts";
import type { Library } from "../assets/library.ts";
import { SCENERY_MODEL } from "../limits.ts";
import { join } from "../looks/bake.ts";
import { poseMatrix } from "../looks/primitives.ts";

/** One of the base's colliders. Its triangles, in the world's frame, are made when asked for. */
export interface Solid {
  physmat: string | undefined;
  bounds: Box3;
  triangles(): BufferGeometry;
}

type Collider = NonNullable<BaseDocument["colliders"]>[number];

const UNIT_BOX = new BoxGeometry();
UNIT_BOX.computeBoundingBox();

function hullOf(points: Vector3[]): BufferGeometry {
  try {
    return join([{ geometry: new ConvexGeometry(points), matrix: new Matrix4() }]);
  } catch {
    // Points in one line or one place enclose nothing.
    return join([]);
  }
}

async function solidOf(collider: Collider, baseId: string, library: Library): Promise<Solid> {
  const { physmat } = collider;
  if (collider.shape === "box") {
    const matrix = poseMatrix(collider.centre, collider.rot).scale(new Vector3(...collider.dims));
    const bounds = new Box3().copy(UNIT_BOX.boundingBox as Box3).applyMatrix4(matrix);
    return { physmat, bounds, triangles: () => join([{ geometry: UNIT_BOX, matrix }]) };
  }
  if (collider.shape === "hull") {
    const points = collider.points.map((point) => new Vector3(...point));
    return { physmat, bounds: new Box3().setFromPoints(points), triangles: () => hullOf(points) };
  }
  const model = await library.model(baseId, collider.mesh, SCENERY_MODEL);
  const pieces = model?.pieces.filter(({ node }) => node.names.includes(collider.node)) ?? [];
  const geometry = join(library.affords(baseId, pieces) ? pieces : []);
  geometry.computeBoundingBox();
  return { physmat, bounds: geometry.boundingBox as Box3, triangles: () => geometry };
}

export async function solidsOf(library: Library): Promise<Solid[]> {
  const { base } = library.content;
  return Promise.all(base?.colliders?.map((one) => solidOf(one, base.id, library)) ?? []);
}
