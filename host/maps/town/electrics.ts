// The meshes of the grid's classes. Each faces +z, and its "glow-light" shows while it has power.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { spaced } from "../mesh/frame.ts";
import { grounded, paint } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box, lathe } from "../mesh/shapes.ts";

const BLACK = paint("smooth", 0x1d1f21);
const GREY = paint("smooth", 0x7d858a);
const YELLOW = paint("smooth", 0xf2c81c);

/** A warning triangle, a handle and a pilot lamp, on a door whose middle is the pen's origin. */
function switchPanel(pen: Pen): void {
  const triangle = (sizeM: number, z: number): Vec3[] => [
    [-sizeM, -0.58 * sizeM, z],
    [sizeM, -0.58 * sizeM, z],
    [0, 1.15 * sizeM, z],
  ];
  pen.face(BLACK, triangle(0.13, 0.004));
  pen.face(YELLOW, triangle(0.1, 0.008));
  pen.upright(BLACK, around(0, 0.018), [-0.03, 0.05], 0.012);
  box(pen, paint("smooth", 0xb3201c), around(0.1, 0.035), [-0.24, -0.11], [0, 0.05], ALL_SIDES);
  box(pen, BLACK, around(-0.08, 0.08), around(-0.17, 0.08), [0, 0.02], ALL_SIDES);
  const pilot = paint("glow-light", 0x50ff70);
  box(pen, pilot, around(-0.08, 0.06), around(-0.17, 0.06), [0.02, 0.035], ALL_SIDES);
}

function feederPillar(pen: Pen): void {
  const green = paint("smooth", 0x2b5240);
  box(pen, GREY, around(0, 1.06), [0, 0.1], around(0, 0.46));
  box(pen, grounded(green, 1), around(0, 1), [0.1, 1.3], around(0, 0.4));
  box(pen, green, around(0, 1.08), [1.3, 1.36], around(0, 0.48), ALL_SIDES);
  pen.upright(BLACK, around(0, 0.012), [0.14, 1.26], 0.203);
  switchPanel(pen.at([0.25, 1, 0.2]));
}

function fuseBox(pen: Pen): void {
  box(pen, GREY, around(0, 0.4), [0, 0.55], [0, 0.16], ALL_SIDES);
  switchPanel(pen.at([0, 0.33, 0.16]));
}

function transformer(pen: Pen): void {
  const tank = paint("smooth", 0x66757a);
  box(pen, paint("smooth", 0x9a968c), around(0, 2.6), [0, 0.15], around(0, 1.8));
  box(pen, grounded(tank), around(0, 1.6), [0.15, 1.9], around(0, 1.4));
  for (const z of spaced(-0.7, 0.7, 0.2)) {
    for (const x of [-1, 1]) box(pen, tank, around(x, 0.4), [0.4, 1.7], around(z, 0.05), ALL_SIDES);
  }
  const sheds = [0, 1, 2, 3].flatMap((n): Span[] => [
    [0.14, 1.92 + 0.16 * n],
    [0.05, 2.06 + 0.16 * n],
  ]);
  for (const x of [-0.5, 0, 0.5])
    lathe(pen, paint("smooth", 0x6a3a24), [x, 0], [[0.05, 1.9], ...sheds, [0, 2.75]], 6);
  switchPanel(pen.at([0, 1.4, 0.7]));
}

function gate(pen: Pen): void {
  for (const y of [0.15, 2.05])
    box(pen, YELLOW, around(0, 3.1), around(y, 0.1), around(0, 0.08), ALL_SIDES);
  for (const x of spaced(-1.6, 1.6, 0.2))
    box(pen, GREY, around(x, 0.04), [0.2, 2], around(0, 0.04), "frbl");
}

/** A light box that stands out from a wall at z = 0. */
function shopSign(pen: Pen): void {
  box(pen, BLACK, around(0, 0.05), around(0, 0.05), [0, 0.2], ALL_SIDES);
  box(pen, BLACK, around(0, 0.14), around(0, 0.76), [0.2, 0.96], ALL_SIDES);
  for (const [material, outM] of [
    ["smooth", 0.072],
    ["glow-light", 0.08],
  ] as const) {
    for (const yaw of [Math.PI / 2, -Math.PI / 2]) {
      const face = pen.at([0, 0, 0.58], yaw);
      face.upright(paint(material, 0xf4ead0), around(0, 0.68), around(0, 0.68), outM);
      const diamond: Vec3[] = [
        [0, -0.26, outM + 0.004],
        [0.26, 0, outM + 0.004],
        [0, 0.26, outM + 0.004],
        [-0.26, 0, outM + 0.004],
      ];
      face.face(paint(material, 0xd0342c), diamond);
    }
  }
}

/** By the name of its file. */
export const ELECTRIC_DRAWINGS = {
  "feeder-pillar": feederPillar,
  "fuse-box": fuseBox,
  transformer,
  gate,
  "shop-sign": shopSign,
};
