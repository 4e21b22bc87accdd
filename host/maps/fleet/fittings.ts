// What many vehicles have.
import { add, type Vec3 } from "../../../kernel/space/pose.ts";
import type { Paint } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { around, box, circle, closed } from "../mesh/shapes.ts";
import type { Model } from "./model.ts";
import { BLACK, BODY, GLASS, PLASTIC, WHITE, YELLOW } from "./paints.ts";
import { grown, type Region } from "./regions.ts";
import type { Skin } from "./skin.ts";
import { write } from "./words.ts";

export function glaze(skin: Skin, region: Region, sealM = 0.02): void {
  skin.cut(grown(region, sealM), { paint: BLACK });
  skin.cut(region, { paint: GLASS });
}

/** A panel that can come off, with a dark gap round its paintwork. */
export function hang(skin: Skin, part: string, region: Region): void {
  const gap = { ...BLACK };
  skin.cut(grown(region, 0.012), { paint: gap }, BODY);
  skin.cut(region, { paint: BODY }, gap);
  skin.cut(region, { part });
}

/** The pen is at the top of the cushion, under the sitter's hips, and they face -z. */
export function seat(pen: Pen, paint: Paint, widthM: number, backM = 0.55): void {
  const [left, right] = around(0, widthM);
  box(pen, paint, [left, right], [-0.13, 0], [-0.3, 0.16], "rblt");
  const outline: Span[] = [
    [0, 0.12],
    [backM, 0.22],
    [backM, 0.3],
    [-0.13, 0.24],
  ];
  const [near, far] = [left, right].map((x) => outline.map(([y, z]): Vec3 => [x, y, z]));
  for (const n of [0, 1, 2]) pen.face(paint, [near[n], near[n + 1], far[n + 1], far[n]]);
  pen.face(paint, near.toReversed());
  pen.face(paint, far);
}

export function carSeat(pen: Pen, paint: Paint): void {
  seat(pen, paint, 0.5);
  box(pen, paint, around(0, 0.24), [0.57, 0.75], [0.22, 0.31]);
}

/** Where the hands of someone in a `drive` pose are. */
export function steeringWheel(model: Model, part: string, seatAt: Vec3): void {
  const hub = add(seatAt, [0, 0.46, -0.44]);
  const rim = closed(circle([0, 0], 0.18, 10)).map(([x, up]) => add(hub, [x, up, -0.35 * up]));
  const pen = model.pen(part);
  const inner = rim.map((point): Vec3 => {
    const [x, y, z] = point.map((m, axis) => hub[axis] + 0.82 * (m - hub[axis]));
    return [x, y, z];
  });
  for (let n = 1; n < rim.length; n++)
    pen.face(BLACK, [rim[n - 1], rim[n], inner[n], inner[n - 1]]);
  box(pen.at(hub), BLACK, around(0, 0.32), around(0, 0.04), [-0.02, 0]);
  box(pen.at(hub), PLASTIC, around(0, 0.11), around(0, 0.1), [-0.25, 0.01]);
}

/** White at the front and yellow at the rear, as in Britain. */
export function numberPlate(pen: Pen, text: string, y: number, z: number): void {
  const plate = pen.at([0, y, z], z < 0 ? Math.PI : 0);
  box(plate, z < 0 ? WHITE : YELLOW, around(0, 0.52), around(0, 0.115), [-0.05, 0]);
  write(plate, BLACK, text, 0.075);
}

/** One on each door. `at` is the inner lower corner of the right one. */
export function mirrors(
  model: Model,
  parts: readonly string[],
  at: Vec3,
  [widthM, heightM]: Span,
): void {
  const [x, y, z] = at;
  for (const [n, part] of parts.entries()) {
    const side = n === 0 ? -1 : 1;
    const across = around(side * (x + 0.05 + widthM / 2), widthM);
    model.block(part, PLASTIC, across, [y, y + heightM], around(z, 0.07));
    model.block(part, BLACK, around(side * x, 0.14), [y, y + 0.03], around(z, 0.04));
  }
}
