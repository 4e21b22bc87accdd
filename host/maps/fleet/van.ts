import { FACING } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import { around } from "../mesh/shapes.ts";
import { carSeat, glaze, hang, mirrors, numberPlate, steeringWheel } from "./fittings.ts";
import { halfHull, type Waterline } from "./hull.ts";
import { Model } from "./model.ts";
import * as paints from "./paints.ts";
import { fromEnd, fromSide, layer, pane, trapezium } from "./regions.ts";
import type { Skin } from "./skin.ts";
import { fitWheels } from "./wheels.ts";
import { write } from "./words.ts";

const { BLACK, BODY, PLASTIC } = paints;
const SIGN_GREEN = paint("fittings", 0x1d6b45);
const PLYWOOD = paint("fittings", 0xa98a5c);
const PLATE = "VA11 HAL";
const AXLES = {
  radiusM: 0.35,
  widthM: 0.22,
  halfTrackM: 0.88,
  z: [-1.7, 1.6],
  rim: 0.6,
  spokes: 8,
  cover: 0.6,
} as const;

const LOWER: Waterline[] = [
  [0.27, 0.96, [-2.54, 2.6], 0.2],
  [0.4, 1, [-2.62, 2.62], 0.2],
  [0.66, 1, [-2.62, 2.62], 0.2],
  [1, 1, [-2.55, 2.62], 0.2],
  [1.13, 1, [-2.42, 2.62], 0.2],
  [1.3, 1, [-1.98, 2.62], 0.18],
];
const UPPER: Waterline[] = [
  [2, 1, [-1.52, 2.62], 0.16],
  [2.36, 0.98, [-1.2, 2.62], 0.16],
  [2.52, 0.92, [-0.9, 2.6], 0.14],
  [2.57, 0.7, [-0.6, 2.5], 0.1],
  [2.58, 0, [-0.4, 2.3], 0.1],
];

function shell(): Skin {
  const skin = halfHull([LOWER, UPPER], { part: "Chassis", paint: BODY });
  const [front, rear] = [[-3, -2.25] as const, [2.42, 3] as const];
  skin.open(fromEnd(pane([-1, 0.84], [0.58, 2.42]), rear));
  glaze(skin, fromEnd(pane([-1, 0.88], [1.35, 1.96], 0.04), [-2.1, -1.3]));
  glaze(skin, fromSide(trapezium([-1.66, -0.64], [-1.27, -0.64], [1.34, 1.93])));
  skin.cut(layer([0, 0.56]), { paint: PLASTIC });
  skin.cut(fromEnd(trapezium([-1, 0.42], [-1, 0.54], [0.64, 0.98]), front), { paint: BLACK });
  for (const y of [0.73, 0.82, 0.91])
    skin.cut(fromEnd(pane([-1, 0.42], around(y, 0.02)), front), { paint: paints.ALLOY });
  skin.cut(fromEnd(trapezium([0.6, 2], [0.58, 2], [0.82, 1.06]), front), { paint: BLACK });
  skin.lamp(fromEnd(pane([0.63, 0.92], [0.85, 1.03]), front), paints.CLEAR_LENS, paints.HEAD_GLOW);
  skin.cut(fromEnd(pane([0.94, 2], [0.85, 1.03]), front), { paint: paints.AMBER });
  skin.lamp(fromEnd(pane([0.86, 2], [0.95, 1.4]), rear), paints.RED_LENS, paints.TAIL_GLOW);
  skin.lamp(fromEnd(pane([0.86, 2], [0.82, 0.95]), rear), paints.CLEAR_LENS, paints.REVERSE_GLOW);
  skin.cut(fromSide(trapezium([-0.4, 2.3], [-0.3, 2.3], [1.08, 1.24])), { paint: SIGN_GREEN });
  hang(skin, "DoorR", fromSide(trapezium([-1.22, -0.56], [-1.72, -0.56], [0.56, 1.29])));
  hang(skin, "Bonnet", fromEnd(pane([-1, 0.85], [1.1, 1.29]), [-3, -1.95]));
  skin.cut(layer([0, 0.56], [-3, -2.1]), { part: "BumperFront" });
  skin.cut(layer([0, 0.56], [2.2, 3]), { part: "BumperRear" });
  skin.divide("Chassis", ([, y, z]) => {
    if (y < 0.58) return "Chassis";
    if (z < -0.5) return z < -2 ? "Nose" : "Cab";
    return y > 2.5 ? "Roof" : "SideR";
  });
  return skin;
}

export function van(): Model {
  const model = new Model(0xe8e8e4);
  const skin = shell();
  fitWheels(model, skin, AXLES, 1);
  skin.mirror();
  model.add(skin.facets);

  model.block("Chassis", BLACK, around(0, 1.38), [0.26, 0.56], [-2.5, 2.5]);
  model.block("Chassis", PLYWOOD, around(0, 1.38), [0.56, 0.58], [1.15, 2.05]);
  for (const z of [[-1.25, 1.15] as const, [2.05, 2.58] as const])
    model.block("Chassis", PLYWOOD, around(0, 1.86), [0.54, 0.58], z);
  model.block("Nose", BLACK, around(0, 1.38), [0.56, 1.02], [-2.45, -1.8]);
  model.block("Cab", paints.STEEL, around(0, 1.9), [0.58, 2.4], [-0.54, -0.5]);
  model.block("Cab", PLASTIC, around(0, 1.86), [1, 1.31], [-1.85, -1.62]);
  for (const [part, side] of [["SideL", -1] as const, ["SideR", 1] as const]) {
    carSeat(model.pen("Cab").at([side * 0.5, 0.9, -1.05]), paints.CLOTH);
    const facing = side < 0 ? FACING.west : FACING.east;
    write(model.pen(part).at([side, 1.68, 1], facing), SIGN_GREEN, "HOWAY HAULAGE", 0.24);
  }
  steeringWheel(model, "Cab", [0.5, 0.9, -1.05]);
  mirrors(model, ["DoorL", "DoorR"], [1, 1.33, -1.6], [0.14, 0.28]);
  numberPlate(model.pen("BumperFront"), PLATE, 0.47, -2.625);
  numberPlate(model.pen("BumperRear"), PLATE, 0.47, 2.625);
  return model;
}
