// Triangles of one colour or texture, on the mannequin.
import { BufferAttribute, BufferGeometry, type Color, type Material } from "three";
import type { Region } from "../../../../kernel/formats/anatomy.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import { LEG_OUT_M, SHOULDER, toArm } from "../../../looks/mannequin/forms.ts";
import type { Patch } from "../../../looks/mannequin/patches.ts";
import type { Physique } from "./physique.ts";
import { BONES_PER_VERTEX, bonesAt, type Hold, regionAt, sharesAt, sideOf } from "./rigging.ts";

export interface Dye {
  colour: Color;
  /** The wearer's choice of tint, from 0, or their skin, in place of `colour`. */
  takes?: number | "skin";
  /** Absent for plain cloth. */
  material?: Material;
}

/** Where a point is in a pattern, in metres round its part. The back mirrors the front. */
function weaveAt(point: Vec3, hold: Hold): [number, number] {
  const { arm, leg } = sharesAt(point, hold);
  const [x, y, z] = point;
  const side = sideOf(point);
  const roundRad = (across: number): number => Math.atan2(side * across, Math.abs(z));
  const [across, along] = toArm(side, point);
  const sleeve = 0.22 + 0.05 * roundRad(across);
  const trouser = 0.1 + 0.075 * roundRad(x - side * LEG_OUT_M);
  const u = arm * sleeve + leg * trouser + (1 - arm - leg) * 0.14 * roundRad(x);
  return [u, -(arm * (SHOULDER.upM + along) + (1 - arm) * y)];
}

/** What is the same for every wearer. */
interface Rigged {
  points: Vec3[];
  regions: Region[];
  attributes: Record<"skinIndex" | "skinWeight" | "weave", BufferAttribute>;
}

export class Swatch {
  readonly dye: Dye;
  /** It is indexed, and has normals. */
  readonly #geometry: BufferGeometry;
  readonly #hold: Hold;
  #rigged: Rigged | undefined;

  static of({ positions, indices }: Patch, hold: Hold, dye: Dye): Swatch {
    const geometry = new BufferGeometry().setIndex(indices);
    geometry.setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3));
    geometry.computeVertexNormals();
    return new Swatch(geometry, hold, dye);
  }

  constructor(geometry: BufferGeometry, hold: Hold, dye: Dye) {
    this.#geometry = geometry;
    this.#hold = hold;
    this.dye = dye;
  }

  get vertices(): number {
    return this.#geometry.attributes.position.count;
  }

  /** For one wearer, without the triangles that lie wholly in `hidden`. */
  fit(
    physique: Physique,
    colour: Color,
    hidden: ReadonlySet<Region>,
    isPatterned: boolean,
  ): BufferGeometry {
    this.#rigged ??= this.#rig();
    const { points, regions, attributes } = this.#rigged;
    const { normal, uv, color } = this.#geometry.attributes;
    const corners = this.#geometry.index?.array ?? [];
    const kept: number[] = [];
    for (let at = 0; at < corners.length; at += 3) {
      const triangle = [corners[at], corners[at + 1], corners[at + 2]];
      if (triangle.some((vertex) => !hidden.has(regions[vertex]))) kept.push(...triangle);
    }
    const positions = new Float32Array(3 * points.length);
    const colours = new Float32Array(3 * points.length);
    const channels = colour.toArray();
    for (const [vertex, point] of points.entries()) {
      positions.set(physique.bend(point, this.#hold), 3 * vertex);
      for (let axis = 0; axis < 3; axis++) {
        colours[3 * vertex + axis] = channels[axis] * (color?.getComponent(vertex, axis) ?? 1);
      }
    }
    return new BufferGeometry()
      .setIndex(kept)
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("color", new BufferAttribute(colours, 3))
      .setAttribute("normal", normal)
      .setAttribute("uv", isPatterned ? attributes.weave : (uv ?? attributes.weave))
      .setAttribute("skinIndex", attributes.skinIndex)
      .setAttribute("skinWeight", attributes.skinWeight);
  }

  #rig(): Rigged {
    const { position } = this.#geometry.attributes;
    const points = Array.from(
      { length: position.count },
      (_, at): Vec3 => [position.getX(at), position.getY(at), position.getZ(at)],
    );
    const bones = points.flatMap((point) => bonesAt(point, this.#hold));
    const weave = points.flatMap((point) => weaveAt(point, this.#hold));
    return {
      points,
      regions: points.map((point) => regionAt(point, this.#hold)),
      attributes: {
        skinIndex: new BufferAttribute(
          Uint16Array.from(bones, ([bone]) => bone),
          BONES_PER_VERTEX,
        ),
        skinWeight: new BufferAttribute(
          Float32Array.from(bones, ([, weight]) => weight),
          BONES_PER_VERTEX,
        ),
        weave: new BufferAttribute(Float32Array.from(weave), 2),
      },
    };
  }
}
