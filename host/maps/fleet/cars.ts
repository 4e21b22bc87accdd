// The hatch and the saloon, which differ only in their lines.
import type { Span } from "../mesh/pen.ts";
import { around } from "../mesh/shapes.ts";
import { carSeat, glaze, hang, mirrors, numberPlate, steeringWheel } from "./fittings.ts";
import { halfHull, type Waterline } from "./hull.ts";
import { Model } from "./model.ts";
import * as paints from "./paints.ts";
import { fromEnd, fromSide, layer, type Outline, pane, trapezium } from "./regions.ts";
import type { Skin } from "./skin.ts";
import { type Axles, fitWheels } from "./wheels.ts";

const { ALLOY, BLACK, BODY, CLOTH, PLASTIC, STEEL } = paints;

interface Lines {
  hex: number;
  plate: string;
  halfWidthM: number;
  halfLengthM: number;
  /** From the top of the bumpers to the foot of the windows. */
  shoulders: Waterline[];
  greenhouse: Waterline[];
  sideWindows: Outline[];
  rearDoor?: Outline;
  rearWindow: Outline;
  grille: Outline;
  tailLamp: Outline;
  axles: Axles;
}

export const HATCH: Lines = {
  hex: 0xb81f1c,
  plate: "NE26 MOD",
  halfWidthM: 0.86,
  halfLengthM: 1.97,
  shoulders: [
    [[0.68, 0.8], 0.86, [-1.93, 1.94], 0.36],
    [[0.77, 0.93], 0.835, [-1.83, 1.91], 0.36],
    [[0.87, 0.98], 0.805, [-1.48, 1.89], 0.32],
    [[0.95, 1.01], 0.78, [-0.98, 1.87], 0.26],
  ],
  greenhouse: [
    [[1.19, 1.2], 0.725, [-0.66, 1.73], 0.24],
    [[1.38, 1.36], 0.655, [-0.33, 1.56], 0.22],
    [[1.435, 1.41], 0.57, [-0.15, 1.48], 0.2],
    [[1.465, 1.44], 0.33, [0.12, 1.25], 0.15],
    [[1.47, 1.445], 0, [0.3, 1.1], 0.1],
  ],
  sideWindows: [
    trapezium([-0.6, 0.34], [-0.08, 0.38], [1, 1.34]),
    trapezium([0.44, 1.4], [0.48, 1.12], [1.02, 1.33]),
  ],
  rearWindow: trapezium([-1, 0.62], [-1, 0.52], [1.06, 1.33]),
  grille: trapezium([-1, 0.34], [-1, 0.41], [0.6, 0.7]),
  tailLamp: trapezium([0.56, 1], [0.5, 1], [0.78, 0.93]),
  axles: {
    radiusM: 0.31,
    widthM: 0.2,
    halfTrackM: 0.76,
    z: [-1.22, 1.26],
    rim: 0.68,
    spokes: 5,
    cover: 0.25,
  },
};

export const SALOON: Lines = {
  hex: 0x1f3d73,
  plate: "OU53 TON",
  halfWidthM: 0.9,
  halfLengthM: 2.32,
  shoulders: [
    [[0.7, 0.8], 0.9, [-2.29, 2.29], 0.3],
    [[0.78, 0.94], 0.875, [-2.21, 2.27], 0.3],
    [[0.87, 0.99], 0.84, [-1.75, 2.16], 0.28],
    [[0.95, 1.01], 0.81, [-1, 1.72], 0.26],
  ],
  greenhouse: [
    [[1.18, 1.2], 0.75, [-0.68, 1.46], 0.24],
    [[1.37, 1.36], 0.67, [-0.35, 1.19], 0.22],
    [[1.42, 1.41], 0.58, [-0.17, 1.05], 0.2],
    [[1.45, 1.44], 0.33, [0.1, 0.85], 0.15],
    [[1.455, 1.445], 0, [0.25, 0.7], 0.1],
  ],
  sideWindows: [
    trapezium([-0.62, 0.34], [-0.1, 0.38], [1, 1.33]),
    trapezium([0.44, 1.28], [0.48, 0.9], [1.01, 1.33]),
  ],
  rearDoor: trapezium([0.402, 0.88], [0.402, 1.2], [0.3, 0.97]),
  rearWindow: trapezium([-1, 0.67], [-1, 0.54], [1.05, 1.34]),
  grille: pane([-1, 0.38], [0.58, 0.73], 0.03),
  tailLamp: trapezium([0.42, 1], [0.36, 1], [0.78, 0.9]),
  axles: {
    radiusM: 0.31,
    widthM: 0.2,
    halfTrackM: 0.8,
    z: [-1.45, 1.35],
    rim: 0.73,
    spokes: 9,
    cover: 0.25,
  },
};

function lightAndGlaze(skin: Skin, lines: Lines): void {
  const { halfLengthM: endM } = lines;
  const front: Span = [-3, 0.42 - endM];
  const rear: Span = [endM - 0.36, 3];
  glaze(skin, fromEnd(trapezium([-1, 0.68], [-1, 0.55], [0.99, 1.35]), [-1.1, -0.2]));
  glaze(skin, fromEnd(lines.rearWindow, [1.1, 2]));
  for (const outline of lines.sideWindows) skin.cut(fromSide(outline), { paint: paints.GLASS });
  skin.cut(fromSide(trapezium([0.33, 0.45], [0.37, 0.49], [1, 1.34])), { paint: BLACK }, BODY);
  skin.cut(fromEnd(lines.grille, front), { paint: BLACK });
  skin.cut(fromEnd(trapezium([-1, 0.55], [-1, 0.45], [0.27, 0.46]), front), { paint: BLACK });
  skin.cut(fromEnd(trapezium([0.47, 1], [0.42, 1], [0.615, 0.765]), front), { paint: BLACK });
  const headLamp = fromEnd(trapezium([0.49, 0.77], [0.455, 0.77], [0.635, 0.75]), front);
  skin.lamp(headLamp, paints.CLEAR_LENS, paints.HEAD_GLOW);
  skin.cut(fromEnd(pane([0.785, 1], [0.65, 0.75]), front), { paint: paints.AMBER });
  skin.lamp(fromEnd(lines.tailLamp, rear), paints.RED_LENS, paints.TAIL_GLOW);
  skin.lamp(
    fromEnd(pane([0.56, 0.72], [0.73, 0.78]), rear),
    paints.CLEAR_LENS,
    paints.REVERSE_GLOW,
  );
  skin.cut(layer([0, 0.36], rear), { paint: PLASTIC });
}

function furnish(model: Model, { halfWidthM, halfLengthM, axles }: Lines): void {
  const between = around(0, 2 * axles.halfTrackM - 0.36);
  const doorToDoor = around(0, 2 * halfWidthM - 0.16);
  model.block("Chassis", BLACK, between, [0.19, 0.6], [0.12 - halfLengthM, -0.8]);
  model.block("Chassis", STEEL, around(0, 0.6), [0.6, 0.74], [-1.6, -1.1]);
  model.block("Chassis", BLACK, doorToDoor, [0.18, 0.24], [-0.85, 0.9]);
  model.block("Chassis", BLACK, between, [0.19, 0.7], [1.1, halfLengthM - 0.12]);
  model.block("Chassis", PLASTIC, doorToDoor, [0.7, 0.94], [1.1, 1.66]);
  model.block("Chassis", PLASTIC, doorToDoor, [0.62, 0.93], [-0.9, -0.6]);
  for (const [part, side] of [["DoorL", -1] as const, ["DoorR", 1] as const]) {
    const x = around(side * (halfWidthM - 0.1), 0.04);
    model.block(part, PLASTIC, x, [0.26, 0.94], [-0.66, 0.38]);
    model.block("Chassis", PLASTIC, x, [0.26, 0.95], [0.4, 0.88]);
    model.block(part, ALLOY, around(side * halfWidthM, 0.03), [0.8, 0.83], [0.12, 0.3]);
    for (const z of [0, 0.8]) carSeat(model.pen("Chassis").at([side * 0.36, 0.42, z]), CLOTH);
  }
  steeringWheel(model, "Chassis", [0.36, 0.42, 0]);
  model.tube(
    "Chassis",
    STEEL,
    [
      [-0.45, 0.23, 1.5],
      [-0.45, 0.23, halfLengthM],
    ],
    0.035,
  );
}

export function car(lines: Lines): Model {
  const { halfWidthM, halfLengthM: endM, axles } = lines;
  const model = new Model(lines.hex);
  const sills: Waterline[] = [
    [0.2, halfWidthM - 0.06, [0.1 - endM, endM - 0.12], 0.32],
    [0.32, halfWidthM - 0.01, [0.015 - endM, endM - 0.02], 0.33],
    [0.54, halfWidthM, [-endM, endM], 0.34],
  ];
  const tiers = [[...sills, ...lines.shoulders], lines.greenhouse];
  const skin = halfHull(tiers, { part: "Chassis", paint: BODY });
  lightAndGlaze(skin, lines);
  hang(skin, "DoorR", fromSide(pane([-0.68, 0.39], [0.3, 0.97])));
  if (lines.rearDoor) hang(skin, "Chassis", fromSide(lines.rearDoor));
  hang(skin, "Bonnet", fromEnd(pane([-1, 0.66], [0.785, 1]), [-3, -1.03]));
  skin.cut(layer([0, 0.54], [-3, axles.z[0] - 0.3]), { part: "BumperFront" });
  skin.cut(layer([0, 0.54], [axles.z[1] + 0.3, 3]), { part: "BumperRear" });
  fitWheels(model, skin, axles, halfWidthM);
  skin.divide("Chassis", ([, y]) => (y > 1 ? "Cabin" : "Chassis"));
  skin.mirror();
  model.add(skin.facets);

  furnish(model, lines);
  mirrors(model, ["DoorL", "DoorR"], [halfWidthM - 0.08, 0.98, -0.55], [0.16, 0.1]);
  numberPlate(model.pen("BumperFront"), lines.plate, 0.47, -endM - 0.005);
  numberPlate(model.pen("Chassis"), lines.plate, 0.67, endM);
  return model;
}
