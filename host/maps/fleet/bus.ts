import { FACING, spaced } from "../mesh/frame.ts";
import type { Span } from "../mesh/pen.ts";
import { around } from "../mesh/shapes.ts";
import { carSeat, glaze, mirrors, numberPlate, seat, steeringWheel } from "./fittings.ts";
import { halfHull, type Waterline } from "./hull.ts";
import { Model } from "./model.ts";
import * as paints from "./paints.ts";
import { fromEnd, fromSide, layer, pane } from "./regions.ts";
import type { Skin } from "./skin.ts";
import { fitWheels } from "./wheels.ts";
import { write } from "./words.ts";

const { BLACK, BODY, CREAM, GLASS, LINO, MOQUETTE, PLASTIC, YELLOW } = paints;
const AXLES = {
  radiusM: 0.5,
  widthM: 0.3,
  halfTrackM: 1.05,
  z: [-2.9, 2.9],
  rim: 0.6,
  spokes: 10,
  cover: 0.65,
} as const;
const LINES: Waterline[] = [
  [0.27, 1.25, [-5.22, 5.22], 0.2],
  [2.3, 1.25, [-5.22, 5.22], 0.2],
  [3.1, 1.25, [-5.22, 5.22], 0.2],
  [4.1, 1.23, [-5.1, 5.19], 0.24],
  [4.32, 1.15, [-5, 5.1], 0.26],
  [4.41, 0.9, [-4.7, 4.85], 0.24],
  [4.43, 0, [-4.2, 4.4], 0.1],
];
const FRONT: Span = [-6, -5];
const REAR: Span = [5, 6];
const STEPS = 9;

function windowRow(skin: Skin, z: Span, y: Span): void {
  skin.cut(fromSide(pane(z, [y[0] - 0.05, y[1] + 0.05])), { paint: BLACK });
  const middles = spaced(...z, 1.4);
  for (const middle of middles) {
    const along = around(middle, (z[1] - z[0]) / middles.length - 0.12);
    skin.cut(fromSide(pane(along, y)), { paint: GLASS });
  }
}

function shell(): Skin {
  const skin = halfHull([LINES], { part: "Chassis", paint: BODY });
  skin.cut(layer([0, 0.48]), { paint: PLASTIC });
  skin.cut(layer([2.3, 2.9]), { paint: CREAM });
  skin.cut(layer([4.1, 5]), { paint: CREAM });
  windowRow(skin, [-4.95, 4.6], [1.3, 2.18]);
  windowRow(skin, [-4.78, 4.8], [3.15, 3.95]);
  glaze(skin, fromEnd(pane([-2, 1.14], [1.15, 2.22]), FRONT), 0.04);
  glaze(skin, fromEnd(pane([0.04, 1.1], [3.14, 3.98]), [-6, -4.85]), 0.04);
  glaze(skin, fromEnd(pane([-2, 0.85], [3.2, 3.9], 0.06), REAR), 0.04);
  glaze(skin, fromEnd(pane([-2, 0.85], [1.65, 2.18], 0.06), REAR), 0.04);
  skin.cut(fromEnd(pane([-2, 0.95], [2.4, 2.8]), FRONT), { paint: BLACK });
  for (const y of [0.95, 1.1, 1.25, 1.4])
    skin.cut(fromEnd(pane([-2, 0.7], around(y, 0.07)), REAR), { paint: BLACK });
  skin.cut(fromEnd(pane([-2, 1.14], [0.66, 0.92], 0.05), FRONT), { paint: BLACK });
  skin.lamp(
    fromEnd(pane([0.72, 1.08], [0.7, 0.88], 0.04), FRONT),
    paints.CLEAR_LENS,
    paints.HEAD_GLOW,
  );
  skin.lamp(fromEnd(pane([0.92, 1.1], [0.95, 1.35]), REAR), paints.RED_LENS, paints.TAIL_GLOW);
  skin.lamp(fromEnd(pane([0.92, 1.1], [0.78, 0.92]), REAR), paints.CLEAR_LENS, paints.REVERSE_GLOW);
  return skin;
}

function furnish(model: Model): void {
  model.block("Chassis", LINO, around(0, 1.64), [0.26, 0.45], [-5.1, 5.1]);
  for (const z of [
    [-5.05, -3.48],
    [-2.32, 2.32],
    [3.48, 5.05],
  ] as const)
    model.block("Chassis", LINO, around(0, 2.44), [0.3, 0.448], z);
  model.block("UpperDeck", LINO, [-1.2, 0.33], [2.36, 2.42], [-5.1, 5.1]);
  model.block("UpperRear", LINO, [0.33, 1.2], [2.36, 2.42], [-0.2, 5.1]);
  const [goingM, riseM] = [2.9 / STEPS, 1.97 / STEPS];
  for (let step = 0; step < STEPS; step++) {
    const [y, z] = [0.45 + riseM * step, -3.1 + goingM * step];
    model.block("Stairs", LINO, [0.36, 1.16], [y, y + riseM], [z, z + goingM]);
  }
  model.tube(
    "Stairs",
    YELLOW,
    [
      [0.36, 1.4, -3.1],
      [0.36, 3.35, -0.2],
      [0.36, 2.42, -0.2],
    ],
    0.02,
  );
  model.tube(
    "Chassis",
    YELLOW,
    [
      [-1.1, 0.45, -3.8],
      [-1.1, 2.36, -3.8],
    ],
    0.02,
  );
  for (const x of [-0.8, 0.8]) {
    for (const z of [1, 2.5, 4]) {
      seat(model.pen("Chassis").at([x, 0.9, z]), MOQUETTE, 0.74);
      seat(model.pen("UpperDeck").at([x, 2.87, z]), MOQUETTE, 0.74);
    }
  }
  seat(model.pen("UpperDeck").at([-0.8, 2.87, -4.4]), MOQUETTE, 0.74);
  carSeat(model.pen("Chassis").at([0.7, 1, -4.4]), paints.CLOTH);
  model.block("Front", PLASTIC, [0.1, 1.1], [0.45, 1.3], [-5.12, -4.95]);
  steeringWheel(model, "Front", [0.7, 1, -4.4]);
}

export function doubleDecker(): Model {
  const model = new Model(0x8c1d2b);
  const skin = shell();
  fitWheels(model, skin, AXLES, 1.25);
  skin.mirror();
  skin.open(fromSide(pane([-4.95, -3.8], [0.45, 2.3]), [-2, -1]));
  skin.divide("Chassis", ([x, y, z]) => {
    if (y < 0.48 || y > 4.3) return y < 1 ? "Chassis" : "Roof";
    if (Math.abs(z) > 5) return z < 0 ? "Front" : "Back";
    if (x > 0) return "SideR";
    return z < -3.8 ? "OverDoor" : "SideL";
  });
  model.add(skin.facets);

  furnish(model);
  write(model.pen("Front").at([0, 2.6, -5.22], FACING.north), paints.AMBER, "62 QUAYSIDE", 0.19);
  write(model.pen("SideL").at([-1.25, 2.6, 0], FACING.west), BODY, "GAN CANNY", 0.38);
  write(model.pen("SideR").at([1.25, 2.6, 0], FACING.east), BODY, "GAN CANNY", 0.38);
  mirrors(model, ["Front", "Front"], [1.26, 1.85, -5.05], [0.16, 0.36]);
  numberPlate(model.pen("Front"), "BU55 TOP", 0.56, -5.225);
  numberPlate(model.pen("Back"), "BU55 TOP", 0.66, 5.225);
  return model;
}
