// The meshes of the classes in content/ncl/class. Each faces +z and stands on y = 0.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { FACING } from "../mesh/frame.ts";
import { grounded, type Paint, paint, shaded } from "../mesh/materials.ts";
import { Mesh } from "../mesh/mesh.ts";
import { Pen, type Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, atHeight, band, box, lathe, rectangle, rod } from "../mesh/shapes.ts";
import type { ModelNode } from "../mesh/write-glb.ts";
import { fencePanel, gasBottle, shed } from "./keepers-yard.ts";
import { landingStage } from "./landing.ts";

const BLACK = paint("smooth", 0x1d1f21);

export function node(name: string, draw: (pen: Pen) => void): ModelNode {
  const mesh = new Mesh();
  draw(new Pen(mesh));
  return { name, mesh };
}

/** A rectangle with its corners cut off. */
function chamfered(halfX: number, halfZ: number, y: number): Vec3[] {
  const [x, z] = [halfX - 0.05, halfZ - 0.05];
  const plan = [
    [-x, halfZ],
    [x, halfZ],
    [halfX, z],
    [halfX, -z],
    [x, -halfZ],
    [-x, -halfZ],
    [-halfX, -z],
    [-halfX, z],
  ] as const;
  return atHeight(plan, y);
}

function loft(pen: Pen, skin: Paint, rings: Vec3[][]): void {
  for (let n = 1; n < rings.length; n++) band(pen, skin, rings[n - 1], rings[n]);
}

function wheelieBin(bodyHex: number, lidHex: number): ModelNode[] {
  const body = node("Body", (pen) => {
    const plastic = grounded(paint("smooth", bodyHex), 0.9);
    const [foot, mouth, floor] = [
      chamfered(0.22, 0.26, 0),
      chamfered(0.26, 0.3, 1),
      chamfered(0.2, 0.24, 0.06),
    ];
    const rim = [
      chamfered(0.27, 0.31, 0.92),
      chamfered(0.29, 0.33, 0.93),
      chamfered(0.29, 0.33, 1),
    ];
    loft(pen, plastic, [foot, ...rim, mouth]);
    band(pen, plastic, mouth, floor, [0.6, 0.2]);
    pen.face(shaded(plastic, 0.2), floor);
    pen.face(plastic, foot.toReversed());
    rod(pen, plastic, [-0.24, 0.99, -0.37], [0.24, 0.99, -0.37], 0.018, 6);
    pen.face(paint("smooth", 0xe8e8e0), [
      [-0.07, 0.62, 0.297],
      [0.07, 0.62, 0.297],
      [0.07, 0.76, 0.305],
      [-0.07, 0.76, 0.305],
    ]);
    for (const side of [-1, 1]) {
      const [inner, outer]: Vec3[] = [
        [side * 0.235, 0.1, -0.24],
        [side * 0.29, 0.1, -0.24],
      ];
      rod(pen, BLACK, inner, outer, 0.1, 10);
      rod(pen, BLACK, outer, [side * 0.3, 0.1, -0.24], [0.1, 0], 10);
    }
  });
  const lid = node("Lid", (pen) => {
    const plastic = paint("smooth", lidHex);
    const rings = [
      chamfered(0.3, 0.34, 1),
      chamfered(0.3, 0.34, 1.03),
      chamfered(0.24, 0.27, 1.065),
    ];
    loft(pen, plastic, rings);
    pen.face(plastic, rings[2]);
    pen.face(shaded(plastic, 0.6), rings[0].toReversed());
    box(pen, plastic, around(0, 0.24), [1.01, 1.035], [0.33, 0.37], ALL_SIDES);
  });
  return [body, lid];
}

function streetLamp(pen: Pen): void {
  const iron = paint("smooth", 0x23302d);
  const post: Span[] = [
    [0.13, 0],
    [0.12, 1.1],
    [0.07, 1.25],
    [0.045, 5.4],
  ];
  lathe(pen, iron, [0, 0], post, 6);
  const neck: Vec3[] = [
    [0, 5.4, 0],
    [0, 5.85, 0.14],
    [0, 6.08, 0.5],
    [0, 6.05, 0.9],
    [0, 5.85, 1.1],
  ];
  for (let n = 1; n < neck.length; n++) rod(pen, iron, neck[n - 1], neck[n], 0.04);
  lathe(
    pen,
    iron,
    [0, 1.1],
    [
      [0, 5.58],
      [0.3, 5.58],
      [0.12, 5.75],
      [0, 5.92],
    ],
    6,
  );
  lathe(
    pen,
    paint("smooth", 0xfff6d8),
    [0, 1.1],
    [
      [0, 5.36],
      [0.13, 5.42],
      [0.18, 5.58],
    ],
    6,
  );
  const glow: Span[] = [
    [0, 5.34],
    [0.145, 5.41],
    [0.195, 5.58],
  ];
  lathe(pen, paint("glow-light", 0xffe6bc), [0, 1.1], glow, 6);
}

function bench(pen: Pen): void {
  const length = around(0, 1.8);
  for (const [n, z] of [-0.14, 0, 0.14].entries())
    box(
      pen,
      paint("smooth", n === 1 ? 0x8a6238 : 0x7e5832),
      length,
      [0.41, 0.45],
      around(z + 0.04, 0.12),
      ALL_SIDES,
    );
  for (const [n, y] of [0.56, 0.7, 0.84].entries())
    box(
      pen,
      paint("smooth", 0x855d35),
      length,
      around(y, 0.11),
      around(-0.19 - n * 0.025, 0.03),
      ALL_SIDES,
    );
  for (const x of [-0.8, 0.8]) {
    const bar = (from: Span, to: Span): void => rod(pen, BLACK, [x, ...from], [x, ...to], 0.03);
    bar([0, 0.24], [0.64, 0.22]);
    bar([0, -0.28], [0.4, -0.19]);
    bar([0.4, -0.19], [0.9, -0.28]);
    bar([0.39, -0.2], [0.39, 0.23]);
    bar([0.64, -0.23], [0.64, 0.26]);
  }
}

function crate(pen: Pen): void {
  const batten = paint("smooth", 0x96733f);
  const boards = [0xc29d62, 0xb8925a, 0xc7a56c, 0xb48c54].map((hex) => paint("smooth", hex));
  const inside = around(0, 0.55);
  box(pen, paint("smooth", 0x3a2c18), inside, [0.01, 0.585], inside, ALL_SIDES);
  for (const [n, board] of boards.entries())
    pen.level(board, around(0, 0.58), around(-0.222 + n * 0.148, 0.138), 0.595);
  for (const yaw of Object.values(FACING)) {
    const side = pen.at([0, 0, 0], yaw);
    for (const [n, board] of boards.entries())
      side.upright(board, inside, around(0.078 + n * 0.148, 0.138), 0.28);
    box(side, batten, [0.23, 0.3], [0, 0.6], [0.23, 0.3], ALL_SIDES);
    for (const y of [0.035, 0.565])
      box(side, batten, around(0, 0.46), around(y, 0.07), [0.26, 0.3], "ftu");
  }
}

function parcel(pen: Pen): void {
  const [length, height, width] = [around(0, 0.36), [0, 0.24] as const, around(0, 0.3)];
  box(pen, paint("smooth", 0xb08a5a), length, height, width, ALL_SIDES);
  const tape = paint("smooth", 0xc8281e);
  box(pen, tape, around(0, 0.364), [0.001, 0.242], around(0, 0.06), ALL_SIDES);
  pen.level(paint("smooth", 0xf2f2ee), around(0.08, 0.13), around(0.09, 0.08), 0.241);
}

function cone(pen: Pen): void {
  const orange = paint("smooth", 0xf05a14);
  const base = around(0, 0.38);
  box(pen, BLACK, base, [0, 0.04], base, "frblu");
  pen.face(BLACK, atHeight(rectangle(base, base), 0.04));
  lathe(
    pen,
    orange,
    [0, 0],
    [
      [0.14, 0.04],
      [0.1, 0.3],
    ],
    10,
  );
  lathe(
    pen,
    paint("smooth", 0xf2f2ee),
    [0, 0],
    [
      [0.1, 0.3],
      [0.066, 0.5],
    ],
    10,
  );
  lathe(
    pen,
    orange,
    [0, 0],
    [
      [0.066, 0.5],
      [0.03, 0.72],
      [0, 0.72],
    ],
    10,
  );
}

/** Its outlet is towards -z. */
function hydrant(): ModelNode[] {
  const red = paint("smooth", 0xc4281c);
  const flange: Span[] = [
    [0.2, 0],
    [0.2, 0.04],
    [0.09, 0.04],
    [0.09, 0.01],
    [0, 0.01],
  ];
  const pillar: Span[] = [
    [0.16, 0.04],
    [0.12, 0.12],
    [0.12, 0.66],
    [0.16, 0.68],
    [0.13, 0.76],
    [0.04, 0.84],
    [0.035, 0.9],
    [0, 0.9],
  ];
  const barrel = node("Barrel", (pen) => {
    lathe(pen, red, [0, 0], pillar, 10);
    for (const [x, z] of [
      [0, -0.2],
      [0.18, 0],
      [-0.18, 0],
    ]) {
      rod(pen, red, [0, 0.55, 0], [x, 0.55, z], 0.06, 8);
      rod(pen, paint("smooth", 0xc9a23c), [x, 0.55, z], [1.15 * x, 0.55, 1.15 * z], [0.07, 0], 8);
    }
  });
  return [node("Flange", (pen) => lathe(pen, BLACK, [0, 0], flange, 10)), barrel];
}

function plank(pen: Pen): void {
  box(
    pen,
    paint("smooth", 0xbc965c),
    around(0, 0.56),
    around(0, 0.025),
    around(0, 0.13),
    ALL_SIDES,
  );
}

/** By the name of its file. */
export function propModels(): Map<string, ModelNode[]> {
  return new Map([
    ["bin-green", wheelieBin(0x2c6238, 0x27592f)],
    ["bin-blue", wheelieBin(0x33383e, 0x2458a8)],
    ["street-lamp", [node("Lamp", streetLamp)]],
    ["bench", [node("Bench", bench)]],
    ["crate", [node("Crate", crate)]],
    ["parcel", [node("Parcel", parcel)]],
    ["plank", [node("Plank", plank)]],
    ["cone", [node("Cone", cone)]],
    ["hydrant", hydrant()],
    ["landing-stage", [node("Stage", landingStage)]],
    ["shed", [node("Shed", shed)]],
    ["fence", [node("Fence", fencePanel)]],
    ["gas-bottle", [node("Bottle", gasBottle)]],
  ]);
}
