import { FACING, spaced } from "../mesh/frame.ts";
import { Mesh } from "../mesh/mesh.ts";
import { Pen, type Span } from "../mesh/pen.ts";
import { around, box, circle } from "../mesh/shapes.ts";
import { carSeat, glaze, seat } from "./fittings.ts";
import { halfHull, type Waterline } from "./hull.ts";
import { Model } from "./model.ts";
import * as paints from "./paints.ts";
import { fromEnd, fromSide, grown, layer, pane } from "./regions.ts";
import type { Skin } from "./skin.ts";
import { revolve } from "./wheels.ts";
import { write } from "./words.ts";

const { AMBER, BLACK, BODY, CREAM, GLASS, PLASTIC, STEEL, YELLOW } = paints;
const LINES: Waterline[] = [
  [0.5, 1.3, [-6.85, 6.82], 0.14],
  [0.84, 1.35, [-6.95, 6.82], 0.14],
  [1.7, 1.35, [-6.95, 6.82], 0.14],
  [2.85, 1.35, [-6.72, 6.82], 0.14],
  [3.15, 1.26, [-6.58, 6.8], 0.2],
  [3.3, 0.95, [-6.3, 6.7], 0.2],
  [3.34, 0, [-5.9, 6.4], 0.1],
];
const FRONT: Span = [-8, -6.55];
const WINDOW_Y: Span = [1.75, 2.65];
const DOORS = [["Front", -3.2] as const, ["Rear", 3.2] as const];
const HALF_GAUGE_M = 0.72;

function bayOf(z: number): string {
  if (Math.abs(z) < 3.2) return "Mid";
  return z < 0 ? "Front" : "Rear";
}

function shell(): Skin {
  const skin = halfHull([LINES], { part: "Floor", paint: BODY });
  skin.cut(layer([0, 0.84]), { paint: PLASTIC });
  skin.cut(layer([1.6, 3.15]), { paint: CREAM });
  skin.cut(layer([3.15, 4]), { paint: paints.ALLOY });
  skin.cut(layer([0.84, 1.6], [-8, -6.8]), { paint: YELLOW });
  for (const z of [-5.85, -4.7, ...spaced(-2.3, 2.3, 1.5), 4.75, 5.95]) {
    glaze(skin, fromSide(pane(around(z, Math.abs(z) < 3 ? 1.35 : 1), WINDOW_Y)), 0.03);
  }
  skin.cut(fromEnd(pane([-2, 1.22], [1.66, 3.05]), FRONT), { paint: BLACK });
  skin.cut(fromEnd(pane([-2, 1.15], [1.75, 2.7]), FRONT), { paint: GLASS });
  glaze(skin, fromEnd(pane([-2, 0.5], WINDOW_Y), [6.6, 8]));
  skin.cut(fromEnd(pane([0.55, 1.16], [1.08, 1.36], 0.05), FRONT), { paint: BLACK });
  skin.lamp(fromEnd(circle([0.72, 1.22], 0.1, 8), FRONT), paints.CLEAR_LENS, paints.HEAD_GLOW);
  skin.lamp(fromEnd(circle([0.99, 1.22], 0.08, 8), FRONT), paints.RED_LENS, paints.TAIL_GLOW);
  for (const [end, z] of DOORS) {
    const doorway = fromSide(pane(around(z, 1.46), [0.84, 2.84]));
    skin.cut(grown(doorway, 0.025), { paint: BLACK });
    skin.cut(doorway, { part: `DoorR${end}`, paint: YELLOW });
    for (const leaf of [-0.36, 0.36])
      glaze(skin, fromSide(pane(around(z + leaf, 0.46), [1.6, 2.65])));
  }
  skin.divide("Floor", ([, y, z], { paint }) => {
    if (y < 0.84 || y > 3.05) return y < 1 ? "Floor" : "Roof";
    if (z < -6.6) return paint === GLASS ? "Windscreen" : "Nose";
    return z > 6.7 ? "Tail" : `${paint === GLASS ? "Glass" : "Side"}R${bayOf(z)}`;
  });
  skin.mirror();
  return skin;
}

function bogie(): Mesh {
  const mesh = new Mesh();
  const pen = new Pen(mesh);
  box(pen, BLACK, around(0, 1.3), [0.2, 0.54], around(0, 2.2));
  for (const side of [-1, 1]) {
    box(pen, PLASTIC, around(side * 0.92, 0.14), [0.26, 0.42], around(0, 2.4));
    for (const z of [-0.85, 0.85]) {
      const rim: Span[] = [
        [-0.06, 0],
        [-0.06, 0.34],
        [0.06, 0.34],
        [0.06, 0],
      ];
      revolve(mesh, STEEL, rim, 12, [side * HALF_GAUGE_M, 0.34, z]);
    }
  }
  return mesh;
}

export function metroCar(): Model {
  const model = new Model(0x12807c);
  model.add(shell().facets);
  const truck = bogie();
  model.copy("BogieFront", truck, { origin: [0, 0, -4.6], yawRad: 0 });
  model.copy("BogieRear", truck, { origin: [0, 0, 4.6], yawRad: 0 });
  model.block("Floor", paints.LINO, around(0, 2.58), [0.56, 0.84], [-6.75, 6.72]);
  model.block("Floor", BLACK, around(0, 2.2), [0.2, 0.56], around(0, 5));
  model.block("Tail", BLACK, around(0, 1.6), [0.7, 1.6], [6.82, 7]);
  model.block("Nose", BLACK, around(0, 0.3), [0.5, 0.72], [-7.05, -6.8]);
  model.block("Nose", PLASTIC, around(0, 2.4), [0.84, 1.68], [-6.8, -6.42]);
  model.block("CabSeat", BLACK, around(-0.6, 0.2), [0.84, 1.17], around(-5.95, 0.2));
  carSeat(model.pen("CabSeat").at([-0.6, 1.3, -5.9]), paints.CLOTH);
  write(model.pen("Nose").at([0, 2.86, -6.75], FACING.north), AMBER, "OUSETON", 0.15);

  model.block("Roof", STEEL, around(0, 1.5), [3.345, 3.5], [1, 4]);
  model.tube(
    "Roof",
    BLACK,
    [
      [0, 3.33, -3.6],
      [0, 3.9, -2.6],
      [0, 4.5, -3.7],
    ],
    0.035,
  );
  model.block("Roof", BLACK, around(0, 1.4), [4.48, 4.52], around(-3.7, 0.2));
  for (const [letter, side] of [["L", -1] as const, ["R", 1] as const]) {
    const outwards = side < 0 ? FACING.west : FACING.east;
    seat(model.pen(`Bench${letter}`).at([side, 1.28, 0], outwards), paints.MOQUETTE, 4.4, 0.45);
    write(
      model.pen(`Side${letter}Mid`).at([side * 1.35, 1.22, 0], outwards),
      CREAM,
      "LOOPLINE",
      0.32,
    );
    for (const z of [-2.3, 2.3])
      model.tube(
        "Floor",
        YELLOW,
        [
          [side * 0.75, 0.84, z],
          [side * 0.75, 3.25, z],
        ],
        0.02,
      );
  }
  return model;
}

export function signal(): Model {
  const model = new Model(0xffffff);
  model.tube(
    "Post",
    paints.ALLOY,
    [
      [0, 0, 0],
      [0, 2.7, 0],
    ],
    0.06,
    8,
  );
  model.block("Post", STEEL, around(0, 0.3), [0, 0.35], around(0, 0.3));
  model.block("Post", paints.WHITE, around(0, 0.3), [2.2, 2.45], [0.06, 0.08]);
  write(model.pen("Post").at([0, 2.325, 0.08]), BLACK, "OV", 0.15);
  model.block("Head", PLASTIC, around(0, 0.32), [2.72, 3.28], [-0.15, 0.1]);
  model.block("Head", paints.WHITE, around(0, 0.56), [2.62, 3.38], [0.1, 0.11]);
  model.block("Head", BLACK, around(0, 0.48), [2.66, 3.34], [0.11, 0.12]);
  model.tube(
    "Head",
    BLACK,
    [
      [0, 3, 0.12],
      [0, 3, 0.22],
    ],
    0.15,
    10,
  );
  return model;
}
