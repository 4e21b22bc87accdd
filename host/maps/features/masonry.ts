// The parts that most buildings have. Each stands in a facade's frame: along x, facing +z.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { FACING } from "../mesh/frame.ts";
import { type Paint, type Picture, paint, shaded } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, atHeight, box, lathe, rectangle } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";

export const SLATE = paint("slate");
export const SANDSTONE = paint("plain", 0xd2c3a2);
export const IRON = paint("plain", 0x26292b);
const TERRACOTTA = paint("plain", 0xb0704c);

const FOOT_M = 1.6;

/** A wall that is darker at its foot and, less so, towards its top. */
export function wall(pen: Pen, facing: Paint, x: Span, heightM: number, z = 0): void {
  const footM = Math.min(FOOT_M, heightM);
  pen.upright(facing, x, [0, footM], z, [0.62, 1]);
  if (heightM > footM) pen.upright(facing, x, [footM, heightM], z, [1, 0.84]);
}

/** A block with a pitched roof whose ridge runs along x. */
export interface Range {
  x: Span;
  z: Span;
  eavesM: number;
  ridgeM: number;
}

export function roof(pen: Pen, covering: Paint, { x, z, eavesM, ridgeM }: Range): void {
  const halfM = (z[1] - z[0]) / 2;
  const overhangM = 0.3;
  const lowM = eavesM - (overhangM * (ridgeM - eavesM)) / halfM + 0.08;
  const halfLengthM = (x[1] - x[0]) / 2;
  for (const yaw of [FACING.south, FACING.north]) {
    const slope: Vec3[] = [
      [-halfLengthM, lowM, halfM + overhangM],
      [halfLengthM, lowM, halfM + overhangM],
      [halfLengthM, ridgeM + 0.08, 0],
      [-halfLengthM, ridgeM + 0.08, 0],
    ];
    const side = pen.at([x[0] + halfLengthM, 0, z[0] + halfM], yaw);
    side.face(covering, slope, [0.85, 0.85, 1, 1]);
    side.level(shaded(IRON, 2), [halfLengthM, -halfLengthM], [halfM, halfM + overhangM], lowM);
  }
}

/** Draws both end walls, and gives a pen for each whose origin is at the middle of its foot. */
export function gables(pen: Pen, facing: Paint, { x, z, eavesM, ridgeM }: Range): Pen[] {
  const halfM = (z[1] - z[0]) / 2;
  const ends = [
    pen.at([x[0], 0, z[0] + halfM], FACING.west),
    pen.at([x[1], 0, z[0] + halfM], FACING.east),
  ];
  for (const end of ends) {
    wall(end, facing, [-halfM, halfM], eavesM);
    end.face(shaded(facing, 0.84), [
      [-halfM, eavesM, 0],
      [halfM, eavesM, 0],
      [0, ridgeM + 0.08, 0],
    ]);
  }
  return ends;
}

export function solidRange(site: Site, { x, z, eavesM, ridgeM }: Range): void {
  const ridge = x.map((end): Vec3 => [end, ridgeM, (z[0] + z[1]) / 2]);
  const plan = rectangle(x, z);
  site.solidHull(MADE_OF.brick, [...atHeight(plan, 0), ...atHeight(plan, eavesM), ...ridge]);
}

/** Builds all of a range, and gives the frames of its front and back, each centred on its wall. */
export function range(site: Site, facing: Paint, shape: Range, covering = SLATE): [Site, Site] {
  const { x, z, eavesM } = shape;
  const middle = (x[0] + x[1]) / 2;
  const sides: [Site, Site] = [site.at([middle, 0, z[1]]), site.at([middle, 0, z[0]], Math.PI)];
  for (const side of sides) wall(side.shell, facing, around(0, x[1] - x[0]), eavesM);
  gables(site.shell, facing, shape);
  roof(site.shell, covering, shape);
  solidRange(site, shape);
  return sides;
}

/** A window with a sill and a lintel. */
export function opening(site: Site, picture: Picture, x: Span, y: Span, stone = SANDSTONE): void {
  site.shell.picture(picture, x, y, 0.03);
  const wider: Span = [x[0] - 0.12, x[1] + 0.12];
  box(site.trim, stone, wider, [y[0] - 0.13, y[0]], [0, 0.13], "frlt");
  box(site.trim, stone, wider, [y[1], y[1] + 0.27], [0, 0.06], "fu");
}

/** A window for a wall that is seldom seen close up. */
export function plainOpening(site: Site, picture: Picture, x: Span, y: Span): void {
  site.shell.picture(picture, x, y, 0.04);
  site.trim.upright(SANDSTONE, [x[0] - 0.08, x[1] + 0.08], [y[0] - 0.14, y[1] + 0.26], 0.02);
}

/** A stack that stands across the ridge. */
export function chimney(site: Site, facing: Paint, [x, ridgeM, z]: Vec3, pots: number): void {
  const lengthM = 0.3 + pots * 0.36;
  const topM = ridgeM + 1.25;
  const sooty = shaded(facing, ([, y]) => (y > ridgeM ? 0.6 : 0.85));
  box(site.shell, sooty, around(x, 0.65), [ridgeM - 0.8, topM], around(z, lengthM));
  const cap: Span = [topM - 0.28, topM - 0.12];
  box(site.trim, sooty, around(x, 0.8), cap, around(z, lengthM + 0.15), ALL_SIDES);
  for (let n = 0; n < pots; n++) {
    const profile: Span[] = [
      [0.14, topM],
      [0.1, topM + (n % 3 === 1 ? 0.75 : 0.5)],
    ];
    lathe(site.trim, TERRACOTTA, [x, z + (n - (pots - 1) / 2) * 0.36], profile, 5);
  }
}

/** A gable that faces the street, with its roof running back into the main one. */
export function dormer(pen: Pen, facing: Paint, x: Span, y: Span, z: Span): void {
  const middle = (x[0] + x[1]) / 2;
  const apexM = y[1] + (x[1] - x[0]) * 0.45;
  box(pen, facing, x, y, z, "frl");
  pen.face(facing, [
    [x[0], y[1], z[1]],
    [x[1], y[1], z[1]],
    [middle, apexM, z[1]],
  ]);
  const shape: Range = {
    x: [-0.12, z[1] - z[0]],
    z: around(0, x[1] - x[0] - 0.3),
    eavesM: y[1] + 0.1,
    ridgeM: apexM,
  };
  roof(pen.at([middle, 0, z[1]], FACING.east), SLATE, shape);
}
