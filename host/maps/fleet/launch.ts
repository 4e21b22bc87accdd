// An open motor boat. Its origin is under its keel.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { FACING } from "../mesh/frame.ts";
import { type Paint, paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around } from "../mesh/shapes.ts";
import { seat, steeringWheel } from "./fittings.ts";
import { halfHull, type Waterline } from "./hull.ts";
import { Model } from "./model.ts";
import { ALLOY, BLACK, BODY, CREAM, GLASS, PLASTIC, WHITE } from "./paints.ts";
import { flipped, loft, Skin } from "./skin.ts";
import { write } from "./words.ts";

const TEAK = paint("fittings", 0xa9713c);
const ANTIFOULING = paint("fittings", 0x7a2a22);
const STERN_Z = 2.4;
const SHOULDER_Z = 0.2;
const FLOOR_Y = 0.45;
/** From the stern to where the foredeck starts, and then as shares of the way on to the stem. */
const STATIONS = [STERN_Z, 1.3, SHOULDER_Z, -0.5, -1.1];
const BOW_STATIONS = [0.3, 0.55, 0.8, 1];
const DECKED = STATIONS.length - 1;

const COWL: Waterline[] = [
  [0.72, 0.16, [2.42, 2.95], 0.12],
  [0.95, 0.21, [2.36, 3.02], 0.15],
  [1.18, 0.18, [2.42, 2.98], 0.15],
  [1.24, 0, [2.55, 2.85], 0.1],
];

/** The right side's outline at one height, from the transom to the stem. The sheer lifts its bow. */
function strake(y: number, halfBeamM: number, stemZ: number, sheerM = 0): Vec3[] {
  const from = STATIONS[DECKED];
  return [...STATIONS, ...BOW_STATIONS.map((share) => from + share * (stemZ - from))].map((z) => {
    const forward = Math.max(0, (SHOULDER_Z - z) / (SHOULDER_Z - stemZ));
    const aft = Math.max(0, (z - SHOULDER_Z) / (STERN_Z - SHOULDER_Z));
    return [halfBeamM * (1 - forward ** 2.6 - 0.08 * aft ** 2), y + sheerM * forward ** 2, z];
  });
}

function hull(model: Model): void {
  const keel = strake(0, 0.02, -1.7, 0.05);
  const chine = strake(0.18, 0.8, -2.3, 0.1);
  const boot = strake(0.3, 0.87, -2.45, 0.08);
  const wale = strake(0.6, 0.99, -2.8, 0.2);
  const sheer = strake(0.75, 1.02, -2.92, 0.22);
  const cockpit = sheer.slice(0, DECKED + 1).map(([x, y, z]): Vec3 => [x - 0.16, y, z]);
  const floor = cockpit.map(([x, , z]): Vec3 => [x - 0.03, FLOOR_Y, z]);
  const amidships = (line: Vec3[], riseM = 0): Vec3[] =>
    line.map(([x, y, z]) => [0, y + riseM * x, z]);
  const foredeck = sheer.slice(DECKED);
  const planking: [Paint, Vec3[][]][] = [
    [ANTIFOULING, [keel, chine, boot]],
    [BODY, [boot, wale]],
    [WHITE, [wale, sheer]],
    [WHITE, [sheer.slice(0, DECKED + 1), cockpit]],
    [CREAM, [cockpit, floor]],
    [TEAK, [floor, amidships(floor)]],
    [WHITE, [foredeck, amidships(foredeck, 0.08)]],
  ];
  const skin = new Skin(
    planking.flatMap(([one, rows]) => loft(rows, { part: "Hull", paint: one })),
  );
  skin.divide("Hull", ([, y, z]) => {
    if (z < STATIONS[DECKED]) return "Bow";
    return y > FLOOR_Y + 0.01 ? "SideR" : "Hull";
  });
  skin.mirror();
  model.add(skin.facets);

  const transom = [keel, chine, boot, wale, sheer].map(([corner]) => corner);
  model.pen("Transom").face(BODY, [...transom, ...transom.map(flipped).reverse()]);
  model.block("Transom", WHITE, around(0, 1.7), [FLOOR_Y, 0.76], [2.2, STERN_Z - 0.005]);
  for (const line of [sheer, sheer.map(flipped)]) model.tube("Hull", BLACK, line, 0.03, 4);
  for (const yaw of [FACING.east, FACING.west])
    write(model.pen("Hull").at([0, 0, 0.6], yaw).at([0, 0.675, 1.03]), BLACK, "SUNSNEAKER", 0.09);
}

function helm(model: Model): void {
  const pen = model.pen("Hull");
  model.block("Dash", WHITE, around(0, 1.7), [FLOOR_Y, 0.9], [-1.15, -0.85]);
  const screen: Span[] = [
    [-0.92, -0.35],
    [-0.75, -1.15],
    [0.75, -1.15],
    [0.92, -0.35],
  ];
  const foot = screen.map(([x, z]): Vec3 => [x, 0.78, z]);
  const head = screen.map(([x, z]): Vec3 => [0.92 * x, z < -1 ? 1.3 : 1.1, z + 0.22]);
  for (let n = 1; n < screen.length; n++) {
    pen.face(GLASS, [foot[n], foot[n - 1], head[n - 1], head[n]]);
    model.tube("Hull", ALLOY, [head[n - 1], head[n]], 0.018, 4);
  }
  for (const [n, corner] of foot.entries()) model.tube("Hull", ALLOY, [corner, head[n]], 0.018, 4);
  for (const x of [-0.42, 0.42]) seat(pen.at([x, 0.62, -0.25]), CREAM, 0.5, 0.45);
  seat(pen.at([0, 0.62, 1.95]), CREAM, 1.5, 0.35);
  steeringWheel(model, "Hull", [0.42, 0.55, -0.25]);
}

export function launch(): Model {
  const model = new Model(0x174a8c);
  hull(model);
  helm(model);
  const cowl = halfHull([COWL], { part: "Hull", paint: PLASTIC });
  cowl.mirror();
  model.add(cowl.facets);
  model.block("Hull", PLASTIC, around(0, 0.12), [0, 0.75], [2.55, 2.82]);
  model.block("Hull", PLASTIC, around(0, 0.24), [0.5, 0.74], [STERN_Z, 2.6]);
  return model;
}
