// The park keeper's yard: a timber shed, its fence and two gas bottles, all of which burn.
import { type Frame, within } from "../mesh/frame.ts";
import { grounded, paint, shaded } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box, lathe } from "../mesh/shapes.ts";
import type { Works } from "./works.ts";

const PANEL_M = 1.8;
const BOARDS = [0x8a6238, 0x7a5530, 0x84603a].map((hex) => grounded(paint("smooth", hex), 0.8));
const FRAMING = paint("smooth", 0x5c4024);

export function shed(pen: Pen): void {
  const [width, depth] = [around(0, 2.4), around(0, 3)];
  const [eavesM, ridgeM, boards] = [1.9, 2.4, 10];
  for (let n = 0; n < boards; n++) {
    const y: Span = [(n * eavesM) / boards, ((n + 1) * eavesM) / boards];
    box(pen, BOARDS[n % BOARDS.length], width, y, depth, "frbl");
  }
  for (const x of width) {
    for (const z of depth) box(pen, FRAMING, around(x, 0.08), [0, eavesM], around(z, 0.08));
  }
  const felt = paint("smooth", 0x34403a);
  for (const half of [pen, pen.at([0, 0, 0], Math.PI)]) {
    half.face(BOARDS[0], [
      [-1.2, eavesM, 1.5],
      [1.2, eavesM, 1.5],
      [0, ridgeM, 1.5],
    ]);
    const slope = [
      [1.38, eavesM - 0.05, 1.65],
      [1.38, eavesM - 0.05, -1.65],
      [0, ridgeM + 0.03, -1.65],
      [0, ridgeM + 0.03, 1.65],
    ] as const;
    half.face(felt, slope);
    half.face(shaded(felt, 0.6), slope.toReversed());
  }
  box(pen, paint("smooth", 0x2f5a48), [-0.9, -0.05], [0.04, 1.82], [1.5, 1.53]);
  box(pen, FRAMING, [0.25, 0.95], [1.05, 1.65], [1.5, 1.53], ALL_SIDES);
  pen.upright(paint("smooth", 0x25343c), [0.31, 0.89], [1.11, 1.59], 1.535);
}

export function fencePanel(pen: Pen): void {
  const boards = 9;
  const pitchM = PANEL_M / boards;
  for (let n = 0; n < boards; n++) {
    const x = around((n + 0.5) * pitchM - PANEL_M / 2, pitchM - 0.015);
    box(pen, BOARDS[n % BOARDS.length], x, [0.04, 1.5], [-0.02, 0]);
  }
  for (const y of [0.35, 1.2]) {
    box(pen, FRAMING, around(0, PANEL_M), around(y, 0.08), [0, 0.04], ALL_SIDES);
  }
  box(pen, FRAMING, [-0.9, -0.81], [0, 1.6], [-0.03, 0.06]);
}

export function gasBottle(pen: Pen): void {
  const body: Span[] = [
    [0, 0],
    [0.15, 0],
    [0.16, 0.06],
    [0.16, 0.5],
    [0.12, 0.58],
    [0.03, 0.62],
  ];
  const valve: Span[] = [
    [0.03, 0.62],
    [0.03, 0.66],
    [0.05, 0.67],
    [0, 0.7],
  ];
  lathe(pen, grounded(paint("smooth", 0xc8281c), 0.4), [0, 0], body, 12);
  lathe(pen, paint("smooth", 0xb89a4a), [0, 0], valve, 6);
}

/** The shed's door faces +z, and the fence runs behind it and down one side. */
export function buildKeepersYard(works: Works, anchor: string, frame: Frame): void {
  works.place("shed", anchor, frame);
  for (let n = 0; n < 5; n++) {
    works.place("fence", anchor, within(frame, [(n - 1) * PANEL_M, 0, -2.1]));
  }
  for (let n = 0; n < 3; n++) {
    const beside = within(
      frame,
      [3.5 * PANEL_M + 0.05, 0, (n + 0.5) * PANEL_M - 2.1],
      -Math.PI / 2,
    );
    works.place("fence", anchor, beside);
  }
  works.place("gas-bottle", anchor, within(frame, [1.6, 0, 1.3]));
  works.place("gas-bottle", anchor, within(frame, [2.05, 0, 1.1]));
}
