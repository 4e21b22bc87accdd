import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import type { Shape } from "../plans/shape.ts";
import { rapier } from "./load.ts";

type RawShape = ReturnType<Rapier.Shape["intoRaw"]>;

/** Colliders share these, so a class's hull is worked out once. */
const rawShapes = new WeakMap<Shape, RawShape>();

function hullsOf(pieces: readonly Float32Array[]): Rapier.Shape {
  const { Compound, ConvexPolyhedron, RotationOps, VectorOps } = rapier();
  const hulls = pieces.map((points) => new ConvexPolyhedron(points));
  if (hulls.length === 1) return hulls[0];
  return new Compound(hulls, pieces.map(VectorOps.zeros), pieces.map(RotationOps.identity));
}

export function publicShapeOf(shape: Shape): Rapier.Shape {
  const { Ball, Capsule, Cuboid, HalfSpace, TriMesh } = rapier();
  switch (shape.kind) {
    case "box":
      return new Cuboid(shape.dims[0] / 2, shape.dims[1] / 2, shape.dims[2] / 2);
    case "sphere":
      return new Ball(shape.radiusM);
    case "capsule":
      return new Capsule(shape.lengthM / 2 - shape.radiusM, shape.radiusM);
    case "hulls":
      return hullsOf(shape.pieces);
    case "trimesh":
      return new TriMesh(shape.vertices, shape.indices);
    case "ground":
      return new HalfSpace({ x: 0, y: 1, z: 0 });
  }
}

/** Rapier accepts negative and empty sizes, so a shape must have been made safe already. */
export function rawShapeOf(shape: Shape): RawShape {
  const raw = rawShapes.get(shape) ?? publicShapeOf(shape).intoRaw();
  rawShapes.set(shape, raw);
  return raw;
}

/** Gives Rapier's memory back now, and not whenever the collector next runs. */
export function releaseShape(shape: Shape): void {
  rawShapes.get(shape)?.free();
  rawShapes.delete(shape);
}
