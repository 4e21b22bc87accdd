import { add, cross, dot, scale, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import { dim, type Rgb, WHITE } from "./colour.ts";
import { type Frame, type Point, toWorld, turn, WORLD, within } from "./frame.ts";
import { MATERIALS, type Paint, type Picture } from "./materials.ts";
import type { Mesh, Vertex } from "./mesh.ts";
import { triangulate } from "./triangulate.ts";

export type Span = readonly [low: number, high: number];

const UP: Vec3 = [0, 1, 0];

export function unit(vector: Vec3): Vec3 {
  return scale(vector, 1 / (Math.hypot(...vector) || 1));
}

/** Summed over the whole face, so that corners in a line or in one place do no harm. */
export function normalOf(points: readonly Vec3[]): Vec3 {
  let sum: Vec3 = [0, 0, 0];
  for (let n = 2; n < points.length; n++)
    sum = add(sum, cross(subtract(points[n - 1], points[0]), subtract(points[n], points[0])));
  return sum.some((value) => value !== 0) ? unit(sum) : UP;
}

export function fan(corners: number): number[] {
  const indices: number[] = [];
  for (let n = 2; n < corners; n++) indices.push(0, n - 1, n);
  return indices;
}

/** Draws flat faces into a mesh, from a frame of its own. */
export class Pen {
  readonly mesh: Mesh;
  readonly frame: Frame;

  constructor(mesh: Mesh, frame: Frame = WORLD) {
    this.mesh = mesh;
    this.frame = frame;
  }

  at(offset: Vec3, yawRad = 0): Pen {
    return new Pen(this.mesh, within(this.frame, offset, yawRad));
  }

  /** A convex face, anticlockwise from the front. `shades` darkens each corner. */
  face(paint: Paint, points: readonly Vec3[], shades?: readonly number[]): void {
    const vertices = this.#vertices(paint, points, normalOf(points), shades);
    this.mesh.add(paint.material, vertices, fan(points.length));
  }

  /** An upright rectangle that faces +z. */
  upright(paint: Paint, x: Span, y: Span, z = 0, shades?: Span): void {
    const corners = shades && [shades[0], shades[0], shades[1], shades[1]];
    this.face(paint, uprightCorners(x, y, z), corners);
  }

  /** A level rectangle that faces up. */
  level(paint: Paint, [left, right]: Span, [back, front]: Span, y = 0): void {
    this.face(paint, [
      [left, y, front],
      [right, y, front],
      [right, y, back],
      [left, y, back],
    ]);
  }

  /** A level polygon of any shape that faces up. Rings after the first are holes. */
  area(paint: Paint, rings: readonly (readonly Point[])[], y = 0): void {
    const points = rings.flat().map(([x, z]): Vec3 => [x, y, z]);
    this.mesh.add(paint.material, this.#vertices(paint, points, UP), triangulate(rings));
  }

  /** A picture on an upright rectangle that faces +z. */
  picture(picture: Picture, x: Span, y: Span, z: number, colour: Rgb = WHITE): void {
    this.pictureOn(picture, uprightCorners(x, y, z), () => ({ colour }));
  }

  /** A picture on any quad, from its bottom left corner. `light` may bend each corner's normal. */
  pictureOn(
    { material, area: [left, top, right, bottom], alpha }: Picture,
    points: readonly Vec3[],
    light: (point: Vec3) => { colour: Rgb; normal?: Vec3 },
  ): void {
    const flat = normalOf(points);
    const vertices = points.map((point, corner): Vertex => {
      const { colour, normal = flat } = light(point);
      const uv = [corner === 0 || corner === 3 ? left : right, corner < 2 ? bottom : top] as const;
      return {
        position: toWorld(this.frame, point),
        normal: turn(this.frame, normal),
        uv,
        colour,
        alpha,
      };
    });
    this.mesh.add(material, vertices, fan(4));
  }

  /** Textures lie level along walls and roofs, and square to the frame on the ground. */
  #vertices(
    paint: Paint,
    points: readonly Vec3[],
    normal: Vec3,
    shades?: readonly number[],
  ): Vertex[] {
    const across: Vec3 = Math.abs(normal[1]) > 0.99 ? [1, 0, 0] : unit(cross(UP, normal));
    const down = cross(across, normal);
    const { repeatM = Number.POSITIVE_INFINITY } = MATERIALS[paint.material];
    const turned = turn(this.frame, normal);
    return points.map((point, corner) => ({
      position: toWorld(this.frame, point),
      normal: turned,
      uv: [dot(point, across) / repeatM, dot(point, down) / repeatM],
      colour: dim(paint.colour, (paint.shade?.(point) ?? 1) * (shades?.[corner] ?? 1)),
    }));
  }
}

function uprightCorners([left, right]: Span, [bottom, top]: Span, z: number): Vec3[] {
  return [
    [left, bottom, z],
    [right, bottom, z],
    [right, top, z],
    [left, top, z],
  ];
}
