// Letters as flat triangles, which need no texture and so no draw call of their own.

import type { Vec3 } from "../../../kernel/space/pose.ts";
import { type Point, toWorld, turn } from "../mesh/frame.ts";
import type { Paint } from "../mesh/materials.ts";
import type { Pen } from "../mesh/pen.ts";
import { signedArea } from "../mesh/polygons.ts";
import { triangulate } from "../mesh/triangulate.ts";
import { fontOf, outlinesOf } from "../mesh/typefaces.ts";

const LIFT_M = 0.008;
const STRETCH = 1.25;

/** Each solid outline, the largest with the holes after it. */
function shapesOf(outlines: Point[][]): Point[][][] {
  const [largest, ...others] = outlines.toSorted(
    (a, b) => Math.abs(signedArea(b)) - Math.abs(signedArea(a)),
  );
  if (!largest) return [];
  const isHole = (ring: Point[]): boolean => signedArea(ring) * signedArea(largest) < 0;
  const strokes = others.filter((ring) => !isHole(ring)).map((ring) => [ring]);
  return [[largest, ...others.filter(isHole)], ...strokes];
}

/** Capitals, centred on the pen's origin and facing +z. */
export function write(pen: Pen, paint: Paint, text: string, heightM: number): void {
  const font = fontOf("sans");
  const sizeM = (heightM * font.unitsPerEm) / font.charToGlyph("H").getBoundingBox().y2;
  const glyphs = [...text].map((character) => font.charToGlyph(character));
  const advancesM = glyphs.map(({ advanceWidth = 0 }) => (advanceWidth * sizeM) / font.unitsPerEm);
  let left = -advancesM.reduce((sum, advanceM) => sum + advanceM) / 2;
  const normal: Vec3 = turn(pen.frame, [0, 0, 1]);
  for (const [n, glyph] of glyphs.entries()) {
    const path = glyph.getPath(left, heightM / 2, sizeM);
    left += advancesM[n];
    for (const rings of shapesOf(outlinesOf(path, []))) {
      const vertices = rings.flat().map(([x, down]) => ({
        position: toWorld(pen.frame, [STRETCH * x, -down, LIFT_M]),
        normal,
        uv: [0, 0] as const,
        colour: paint.colour,
      }));
      pen.mesh.add(paint.material, vertices, triangulate(rings));
    }
  }
}
