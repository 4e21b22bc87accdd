// Regroups a base's pieces, so that the number of calls hardly depends on how it was modelled.
import { Box3, BufferAttribute, BufferGeometry, InstancedMesh, Matrix4, Mesh, Sphere } from "three";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import type { ModelPiece, Piece } from "../assets/model.ts";
import { bake, join, type Shape, trianglesOf } from "../looks/bake.ts";
import { cluster } from "./clusters.ts";

/** Smaller clusters are culled more tightly, but take more calls. */
const CLUSTER_TRIANGLES = 20_000;
/** Copies that come to fewer triangles than this are not worth a call of their own. */
const MIN_INSTANCED_TRIANGLES = 4000;
/** What is this flat has no shadow worth a call. */
const FLAT_M = 0.3;

export interface Bounded {
  mesh: Mesh;
  bounds: Box3;
}

function bounded(mesh: Mesh, bounds: Box3): Bounded {
  mesh.matrixAutoUpdate = false;
  mesh.receiveShadow = true;
  mesh.castShadow = ![mesh.material].flat()[0].transparent && bounds.max.y - bounds.min.y > FLAT_M;
  // A sphere fits a wide, low cluster badly.
  mesh.intersectsFrustum = (frustum) => frustum.intersectsBox(bounds);
  mesh.userData.bounds = bounds;
  return { mesh, bounds };
}

function clustered({ geometry, material }: Shape): Bounded[] {
  const { position } = geometry.attributes;
  const all = Uint32Array.from(geometry.index?.array ?? Array(position.count).keys());
  return cluster(all, position, CLUSTER_TRIANGLES).map(({ corners, bounds }) => {
    const part = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
    part.attributes = geometry.attributes;
    part.boundingSphere = bounds.getBoundingSphere(new Sphere());
    return bounded(new Mesh(part, material), bounds);
  });
}

export function mergedMeshes(pieces: Piece[]): Bounded[] {
  return bake(pieces).flatMap(clustered);
}

export function instancedMesh(copies: Piece[]): Bounded {
  const [{ geometry, material }] = copies;
  const tidied = join([{ geometry, matrix: new Matrix4() }]);
  const mesh = new InstancedMesh(tidied, material, copies.length);
  for (const [index, { matrix }] of copies.entries()) mesh.setMatrixAt(index, matrix);
  mesh.computeBoundingBox();
  return bounded(mesh, mesh.boundingBox ?? new Box3());
}

/** Finds the runs of one node's instances that are better left as instances. */
export function sortOutCopies(pieces: ModelPiece[]): { copies: Piece[][]; loose: Piece[] } {
  const runs = [...groupBy(pieces, ({ node }) => node).values()]
    .flatMap((ofNode) => [...groupBy(ofNode, ({ geometry }) => geometry).values()])
    .flatMap((ofGeometry) => [...groupBy(ofGeometry, ({ material }) => material).values()]);
  const isWorthIt = (run: Piece[]): boolean =>
    run.length > 1 &&
    run.length * trianglesOf(run[0].geometry) >= MIN_INSTANCED_TRIANGLES &&
    run.every(({ matrix }) => matrix.determinant() > 0);
  const sorted = groupBy(runs, isWorthIt);
  return { copies: sorted.get(true) ?? [], loose: sorted.get(false)?.flat() ?? [] };
}
