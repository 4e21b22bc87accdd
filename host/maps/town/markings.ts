// Paint and ironwork on the road. Each pen's x axis runs along the centre line from its middle.
import type { Dice } from "../dice.ts";
import { spaced } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { around, circle } from "../mesh/shapes.ts";

const WHITE = paint("plain", 0xd6d5ce);
const YELLOW = paint("plain", 0xc9a83c);
const CAST_IRON = paint("setts", 0x8a8078);
const PAINT_Y = 0.02;
const REPAIR_Y = 0.01;

export function centreLine(pen: Pen, x: Span): void {
  for (const at of spaced(...x, 6)) pen.level(WHITE, around(at, 2.6), around(0, 0.11), PAINT_Y);
}

export function doubleYellows(pen: Pen, x: Span, halfWidthM: number): void {
  for (const z of [-1, 1].flatMap((side) => [0.28, 0.46].map((inM) => side * (halfWidthM - inM))))
    pen.level(YELLOW, x, around(z, 0.08), PAINT_Y);
}

/** For traffic that comes along +x, keeping left, and stops at `x`. */
export function giveWay(pen: Pen, x: number, halfWidthM: number): void {
  for (const z of spaced(-halfWidthM, halfWidthM, 0.9))
    for (const row of z < 0 ? [0, -0.5] : [0])
      pen.level(WHITE, around(x + row, 0.2), around(z, 0.6), PAINT_Y);
}

export function zebra(pen: Pen, halfWidthM: number): void {
  for (const z of spaced(-halfWidthM + 0.5, halfWidthM - 0.5, 1.1))
    pen.level(WHITE, around(0, 3.2), around(z, 0.55), PAINT_Y);
}

/** Drains, a manhole and old repairs. */
export function wear(pen: Pen, dice: Dice, x: Span, halfWidthM: number): void {
  for (const at of spaced(...x, 22)) {
    for (const side of [-1, 1])
      pen.level(
        paint("setts", 0x585858),
        around(at, 0.5),
        around(side * (halfWidthM - 0.2), 0.36),
        PAINT_Y + 0.005,
      );
    const z = dice.pick([-1, 1]) * dice.between(1.1, halfWidthM - 1.8);
    if (dice.chance(0.4)) pen.area(CAST_IRON, [circle([at + 6, z], 0.36, 12)], PAINT_Y);
    const repair = paint("asphalt", dice.pick([0xd4d4d6, 0xdedee0, 0xffffff]));
    if (dice.chance(0.6))
      pen.level(
        repair,
        around(at, dice.between(1.5, 8)),
        around(z, dice.between(0.6, 1.8)),
        REPAIR_Y,
      );
  }
}
