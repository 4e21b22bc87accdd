// A small picture of a class. It is painted back to front, so it needs no second WebGL context.
import { Color, Euler, Matrix4, type MeshStandardMaterial, Triangle, Vector3 } from "three";
import { type Shape, trianglesOf } from "../../render/looks/bake.ts";
import type { Look } from "../../render/looks/look.ts";
import { cornersOf } from "../view/strokes.ts";

/** The finest level with no more than this is painted. Past it, a class has no picture. */
const MAX_TRIANGLES = 20_000;
const THREE_QUARTERS = new Matrix4().makeRotationFromEuler(new Euler(0.4, -0.65, 0));
const TOWARDS_LIGHT = new Vector3(-0.3, 0.8, 0.5).normalize();
/** Images are not read, and this stands for their usual brightness. */
const TEXTURED = 0.35;

interface Facet {
  triangle: Triangle;
  depth: number;
  fill: string;
}

function facetsOf({ geometry, material }: Shape): Facet[] {
  const { index, attributes } = geometry;
  const { color = new Color(), map, vertexColors } = material as MeshStandardMaterial;
  const normal = new Vector3();
  return Array.from({ length: trianglesOf(geometry) }, (_, rank) => {
    const [a, b, c] = [0, 1, 2].map(
      (corner) => index?.getX(3 * rank + corner) ?? 3 * rank + corner,
    );
    const triangle = new Triangle().setFromAttributeAndIndices(attributes.position, a, b, c);
    for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(THREE_QUARTERS);
    const lit = 0.6 + 0.7 * Math.max(0, triangle.getNormal(normal).dot(TOWARDS_LIGHT));
    const shade = color.clone().multiplyScalar(map ? lit * TEXTURED : lit);
    if (vertexColors && attributes.color)
      shade.multiply(new Color().fromBufferAttribute(attributes.color, a));
    const depth = triangle.a.z + triangle.b.z + triangle.c.z;
    return normal.z > 0 ? { triangle, depth, fill: shade.getStyle() } : [];
  }).flat();
}

export function paintThumbnail(canvas: HTMLCanvasElement, { levels, bounds }: Look): void {
  const level = levels.find(({ triangles }) => triangles <= MAX_TRIANGLES);
  const pen = canvas.getContext("2d");
  if (!level || !pen) return;
  const middle = bounds.getCenter(new Vector3()).applyMatrix4(THREE_QUARTERS);
  const reaches = cornersOf(bounds, THREE_QUARTERS).map(({ x, y }) =>
    Math.max(x - middle.x, y - middle.y),
  );
  const half = canvas.width / 2;
  const perMetre = (0.94 * half) / Math.max(...reaches);
  pen.setTransform(
    perMetre,
    0,
    0,
    -perMetre,
    half - perMetre * middle.x,
    half + perMetre * middle.y,
  );
  const facets = level.shapes.flat().flatMap(facetsOf);
  for (const { triangle, fill } of facets.sort((a, b) => a.depth - b.depth)) {
    pen.beginPath();
    for (const { x, y } of [triangle.a, triangle.b, triangle.c]) pen.lineTo(x, y);
    pen.fillStyle = fill;
    pen.fill();
  }
}
