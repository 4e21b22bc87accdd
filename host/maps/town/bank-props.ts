// The meshes of the bank's classes. Each faces +z, and its "glow-light" shows while it has power.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { spaced } from "../mesh/frame.ts";
import { grounded, type Paint, paint } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box, circle, lathe, rod } from "../mesh/shapes.ts";

const BLACK = paint("smooth", 0x1d1f21);
const GOLD = paint("smooth", 0xf0be32);
const RED_GLOW = paint("glow-light", 0xff2010);

/** A short, wide rod that stands out from a wall, and is closed in front. */
function boss(pen: Pen, skin: Paint, y: number, radiusM: number, [back, front]: Span): void {
  const at = (z: number): Vec3 => [0, y, z];
  rod(pen, skin, at(back), at(front), radiusM, 14);
  rod(pen, skin, at(front), at(front + 0.02), [radiusM, 0], 14);
}

function vaultDoor(pen: Pen): void {
  const steel = grounded(paint("smooth", 0x56626b));
  box(pen, steel, around(0, 2.1), [0, 2.85], around(0, 0.3), ALL_SIDES);
  boss(pen, paint("smooth", 0x9aa4aa), 1.4, 0.9, [0.15, 0.2]);
  boss(pen, GOLD, 1.4, 0.1, [0.2, 0.32]);
  const rim = circle([0, 1.4], 0.42, 10).map(([x, y]): Vec3 => [x, y, 0.3]);
  for (const [n, point] of rim.entries()) {
    rod(pen, GOLD, point, rim[(n + 1) % rim.length], 0.025);
    if (n % 2 === 0) rod(pen, GOLD, [0, 1.4, 0.3], point, 0.02);
  }
}

function keypad(pen: Pen): void {
  box(pen, BLACK, around(0, 0.3), around(0, 0.42), [0, 0.08], ALL_SIDES);
  pen.upright(paint("smooth", 0x58e070), around(0, 0.22), [0.11, 0.17], 0.084);
  for (const x of [-0.08, 0, 0.08]) {
    for (const y of spaced(-0.19, 0.09, 0.07))
      pen.upright(paint("smooth", 0xe8e8e0), around(x, 0.06), around(y, 0.05), 0.084);
  }
}

/** From a post at the origin to another, 1.44 m along x. */
function alarmBeams(pen: Pen): void {
  for (const x of [0, 1.44]) box(pen, BLACK, around(x, 0.04), [0, 2.5], around(0, 0.1));
  for (const y of spaced(0.1, 2.5, 0.3))
    box(pen, RED_GLOW, [0, 1.44], around(y, 0.02), around(0, 0.02), "fbtu");
}

function alarmBell(pen: Pen): void {
  box(pen, BLACK, around(0, 0.5), around(0, 0.5), [0, 0.06], ALL_SIDES);
  boss(pen, paint("smooth", 0xb3201c), 0, 0.22, [0.06, 0.18]);
  boss(pen, RED_GLOW, 0, 0.23, [0.06, 0.19]);
}

/** It hangs from its origin. */
function pendantLamp(pen: Pen): void {
  box(pen, BLACK, around(0, 0.03), [-0.7, 0], around(0, 0.03), "frbl");
  const globe = (radiusM: number): Span[] =>
    [-1, -0.7, 0, 0.7, 1].map((up) => [radiusM * Math.sqrt(1 - up * up), radiusM * up - 0.9]);
  lathe(pen, paint("smooth", 0xe8e2d0), [0, 0], globe(0.22));
  lathe(pen, paint("glow-light", 0xffe6bc), [0, 0], globe(0.235));
}

function cashBag(pen: Pen): void {
  const sack: Span[] = [
    [0, 0],
    [0.1, 0],
    [0.125, 0.06],
    [0.1, 0.15],
    [0.03, 0.21],
    [0.06, 0.26],
    [0, 0.24],
  ];
  lathe(pen, grounded(paint("smooth", 0xd8c49a), 0.3), [0, 0], sack);
  box(pen, paint("smooth", 0x2c6238), around(0, 0.07), [0.2, 0.22], around(0, 0.07), ALL_SIDES);
}

function goldBars(pen: Pen): void {
  for (const [layer, xs] of [[-0.11, 0, 0.11], [-0.055, 0.055], [0]].entries()) {
    const y: Span = [0.06 * layer, 0.06 * (layer + 1)];
    for (const x of xs) box(pen, GOLD, around(x, 0.095), y, around(0, 0.26), ALL_SIDES);
  }
}

/** By the name of its file. */
export const BANK_DRAWINGS = {
  "vault-door": vaultDoor,
  keypad,
  "alarm-beams": alarmBeams,
  "alarm-bell": alarmBell,
  "pendant-lamp": pendantLamp,
  "cash-bag": cashBag,
  "gold-bars": goldBars,
};
