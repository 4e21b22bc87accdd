import type { Vec3 } from "../../../kernel/space/pose.ts";
import { paint } from "../mesh/materials.ts";
import { Mesh } from "../mesh/mesh.ts";
import { Pen } from "../mesh/pen.ts";
import { around, rod } from "../mesh/shapes.ts";
import { Model } from "./model.ts";
import * as paints from "./paints.ts";
import { onWheel, revolve } from "./wheels.ts";

const { ALLOY, BLACK, BODY } = paints;
const LEATHER = paint("fittings", 0x5a3620);
const WICKER = paint("fittings", 0xb08a4e);
const RADIUS_M = 0.34;
const [FRONT_Z, REAR_Z] = [-0.55, 0.5];
const SPOKES = 14;
const CRANK: Vec3 = [0, 0.29, 0.06];
const SEAT_LUG: Vec3 = [0, 0.76, 0.2];
const HEAD_TOP: Vec3 = [0, 0.9, -0.37];
const HEAD_FOOT: Vec3 = [0, 0.73, -0.42];

function spokedWheel(): Mesh {
  const mesh = new Mesh();
  revolve(mesh, paints.RUBBER, [
    [-0.02, 0.305],
    [-0.018, 0.33],
    [0, RADIUS_M],
    [0.018, 0.33],
    [0.02, 0.305],
  ]);
  revolve(mesh, ALLOY, [
    [0.02, 0.305],
    [0, 0.28],
    [-0.02, 0.305],
  ]);
  for (let spoke = 0; spoke < SPOKES; spoke++) {
    const hub: Vec3 = [spoke % 2 === 0 ? 0.03 : -0.03, 0, 0];
    rod(new Pen(mesh), ALLOY, hub, onWheel(0, 0.285, spoke / SPOKES), 0.003, 3);
  }
  return mesh;
}

export function bicycle(): Model {
  const model = new Model(0x1c6b4a);
  const wheel = spokedWheel();
  model.copy("WheelFront", wheel, { origin: [0, RADIUS_M, FRONT_Z], yawRad: 0 });
  model.copy("WheelRear", wheel, { origin: [0, RADIUS_M, REAR_Z], yawRad: 0 });
  const tubes = [
    [CRANK, SEAT_LUG],
    [SEAT_LUG, HEAD_TOP],
    [CRANK, HEAD_FOOT],
    [HEAD_FOOT, HEAD_TOP],
  ];
  for (const ends of tubes) model.tube("Chassis", BODY, ends, 0.02);
  for (const side of [-1, 1]) {
    const dropout: Vec3 = [side * 0.05, RADIUS_M, REAR_Z];
    for (const from of [CRANK, SEAT_LUG]) model.tube("Chassis", BODY, [from, dropout], 0.011);
    const fork: Vec3[] = [HEAD_FOOT, [side * 0.05, 0.66, -0.44], [side * 0.05, RADIUS_M, FRONT_Z]];
    model.tube("Chassis", BODY, fork, 0.013);
    const bar: Vec3[] = [
      [0, 1.08, -0.36],
      [side * 0.2, 1.1, -0.4],
      [side * 0.3, 1.1, -0.33],
    ];
    model.tube("Chassis", ALLOY, bar, 0.013);
    const pedal: Vec3 = [side * 0.09, CRANK[1], CRANK[2] + side * 0.15];
    model.tube("Chassis", ALLOY, [[side * 0.05, CRANK[1], CRANK[2]], pedal], 0.012);
    model.block(
      "Chassis",
      BLACK,
      around(side * 0.14, 0.1),
      around(pedal[1], 0.02),
      around(pedal[2], 0.07),
    );
  }
  model.tube("Chassis", ALLOY, [HEAD_TOP, [0, 1.09, -0.36]], 0.014);
  model.tube("Chassis", ALLOY, [SEAT_LUG, [0, 0.87, 0.23]], 0.014);
  model.tube(
    "Chassis",
    LEATHER,
    [
      [0, 0.88, 0.08],
      [0, 0.87, 0.2],
      [0, 0.86, 0.32],
    ],
    [0.015, 0.065],
  );
  model.block("Chassis", BLACK, [0.04, 0.06], [0.27, 0.37], [-0.02, REAR_Z]);
  model.block("Chassis", WICKER, around(0, 0.32), [0.8, 1], [-0.68, -0.44]);
  model.block("Chassis", BLACK, around(0, 0.28), [1, 1.002], [-0.66, -0.46]);
  model.block("Chassis", ALLOY, around(0, 0.13), [0.72, 0.735], [0.24, 0.74]);
  for (const [lens, glow, z] of [
    [paints.CLEAR_LENS, paints.HEAD_GLOW, -0.68],
    [paints.RED_LENS, paints.TAIL_GLOW, 0.75],
  ] as const) {
    model.block("Chassis", lens, around(0, 0.06), around(0.76, 0.06), around(z, 0.04));
    model.block("Chassis", glow, around(0, 0.07), around(0.76, 0.07), around(z, 0.05));
  }
  return model;
}
