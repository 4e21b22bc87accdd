import type { Vec3 } from "../../../kernel/space/pose.ts";
import { around } from "../mesh/shapes.ts";
import { carSeat, glaze } from "./fittings.ts";
import { halfHull, type Waterline } from "./hull.ts";
import { Model } from "./model.ts";
import * as paints from "./paints.ts";
import { fromSide, layer, trapezium } from "./regions.ts";

const { BLACK, BODY, GLASS, PLASTIC, STEEL, WHITE } = paints;
const POD: Waterline[] = [
  [0.46, 0, [-0.8, 0.5], 0.3],
  [0.5, 0.5, [-1.15, 0.8], 0.5],
  [0.68, 0.73, [-1.5, 1.1], 0.75],
  [0.98, 0.8, [-1.62, 1.4], 0.85],
  [1.35, 0.8, [-1.52, 1.65], 0.85],
  [1.7, 0.72, [-1.24, 1.75], 0.75],
  [1.93, 0.54, [-0.85, 1.4], 0.55],
  [2.03, 0, [-0.4, 0.8], 0.3],
];
const COWL: Waterline[] = [
  [1.95, 0.24, [-0.4, 0.9], 0.3],
  [2.25, 0.14, [-0.2, 0.42], 0.2],
  [2.55, 0.1, [-0.14, 0.2], 0.12],
  [2.57, 0, [-0.1, 0.1], 0.05],
];

function tail(model: Model): void {
  model.tube(
    "Boom",
    BODY,
    [
      [0, 1.6, 1.3],
      [0, 1.78, 6],
    ],
    [0.27, 0.07],
    10,
  );
  const blade = (footY: number, tipY: number): Vec3[] => [
    [0, footY, 5.5],
    [0, footY, 6.05],
    [0, tipY, 6.25],
    [0, tipY, 6],
  ];
  model.pen("Fin").face(BODY, blade(1.78, 2.6));
  model.pen("Fin").face(WHITE, blade(1.78, 1.25));
  model.block("Fin", WHITE, around(0, 1.1), around(1.76, 0.03), [4.7, 5]);
  model.tube(
    "Fin",
    STEEL,
    [
      [0, 1.9, 5.8],
      [0.22, 1.9, 5.8],
    ],
    0.04,
  );
  model.block("TailRotor", PLASTIC, around(0.2, 0.02), around(1.9, 1), around(5.8, 0.11));
  for (const side of [-1, 1])
    model.block(
      "TailRotor",
      WHITE,
      around(0.2, 0.02),
      around(1.9 + side * 0.6, 0.2),
      around(5.8, 0.11),
    );
}

export function helicopter(): Model {
  const model = new Model(0xe0a514);
  const skin = halfHull([POD], { part: "Cabin", paint: BODY });
  skin.cut(layer([0, 0.72]), { paint: PLASTIC });
  skin.cut(layer([0.82, 0.94]), { paint: WHITE });
  glaze(skin, fromSide(trapezium([-2, -0.95], [-2, -0.62], [1.02, 1.9]), [0.03, 2]));
  glaze(skin, fromSide(trapezium([-0.84, 0.25], [-0.56, 0.15], [1.08, 1.78])));
  skin.divide("Cabin", (_, { paint }) => (paint === GLASS ? "Canopy" : "Cabin"));
  skin.facets.push(...halfHull([COWL], { part: "Mast", paint: BODY }).facets);
  skin.mirror();
  model.add(skin.facets);
  tail(model);

  model.block("Cabin", PLASTIC, around(0, 1.3), [0.72, 1.72], [0.3, 0.36]);
  model.block("Cabin", BLACK, around(0, 0.36), [0.6, 1.2], [-1.35, -1.15]);
  model.tube(
    "Mast",
    STEEL,
    [
      [0, 2.5, 0],
      [0, 2.8, 0],
    ],
    0.05,
  );
  model.block("Rotor", STEEL, around(0, 0.5), around(2.75, 0.09), around(0, 0.14));
  model.block("Rotor", PLASTIC, around(0, 8.4), around(2.75, 0.03), around(0, 0.26));
  for (const [skid, side] of [["SkidL", -1] as const, ["SkidR", 1] as const]) {
    model.block(
      "Rotor",
      paints.YELLOW,
      around(side * 4.35, 0.3),
      around(2.75, 0.03),
      around(0, 0.26),
    );
    carSeat(model.pen("Cabin").at([side * 0.38, 0.85, -0.6]), paints.CLOTH);
    model.tube(
      skid,
      STEEL,
      [
        [side, 0.25, -1.7],
        [side, 0.09, -1.5],
        [side, 0.05, -1.25],
        [side, 0.05, 1.6],
      ],
      0.045,
    );
    for (const z of [-0.7, 0.7])
      model.tube(
        skid,
        STEEL,
        [
          [side, 0.05, z],
          [side * 0.88, 0.42, z],
          [side * 0.3, 0.58, z],
        ],
        0.04,
      );
  }
  return model;
}
