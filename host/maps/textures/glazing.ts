// The atlas of windows, doors and shop displays. Their depth is painted in.
import { Dice } from "../dice.ts";
import { dim, mix, type Rgb, srgb, WHITE } from "../mesh/colour.ts";
import type { Image } from "../mesh/write-glb.ts";
import { ATLAS_PX, inset, partOf, pictureAt } from "./atlas.ts";
import { type Area, Canvas } from "./canvas.ts";

const BLACK: Rgb = [0, 0, 0];
const FRAME = srgb(0xefede6);

function row(top: number, width: number, height: number, count: number, left = 0): Area[] {
  return Array.from({ length: count }, (_, n) => [left + n * width, top, width, height]);
}

const AREAS = {
  sashes: row(0, 128, 224, 8),
  doors: row(224, 128, 288, 8),
  displays: [...row(512, 256, 160, 4), ...row(672, 256, 160, 4)],
  panes: row(832, 128, 192, 1),
  lancet: row(832, 96, 192, 1, 128),
  planks: row(832, 128, 192, 1, 224),
  shutter: row(832, 128, 192, 1, 352),
  shopDoor: row(832, 96, 192, 1, 480),
  clock: row(832, 192, 192, 1, 576),
};

/** `litShare` of those that are put up have a light behind them at night. */
const pictures = (areas: Area[], litShare = 0) =>
  areas.map((area) => ({ ...pictureAt("glazing", area), alpha: 1 - litShare }));

export const GLAZING = {
  sashes: pictures(AREAS.sashes, 0.4),
  /** Each has a fanlight. */
  doors: pictures(AREAS.doors),
  displays: pictures(AREAS.displays, 0.95),
  /** A tall window of small panes. */
  panes: pictures(AREAS.panes, 0.3)[0],
  /** Leaded, for a church. */
  lancet: pictures(AREAS.lancet, 0.6)[0],
  /** Pale, to be tinted. */
  planks: pictures(AREAS.planks)[0],
  shutter: pictures(AREAS.shutter)[0],
  shopDoor: pictures(AREAS.shopDoor, 0.6)[0],
  clock: pictures(AREAS.clock)[0],
};

function glass(canvas: Canvas, area: Area): void {
  canvas.fill(area, (_, down) => mix(srgb(0x3d4a54), srgb(0x14181c), Math.min(1, down * 1.4)));
}

/** The sky's reflection, over whatever is behind the glass. */
function sheen(canvas: Canvas, area: Area): void {
  canvas.fill(area, (across, down) => dim(srgb(0xa9bccb), 1 - 0.7 * down - 0.2 * across), 0.2);
  canvas.fade(partOf(area, [0, 0, 1, 0.12]), 0.5);
}

/** The shadow of the opening that a frame stands back in. */
function reveal(canvas: Canvas, [left, top, width, height]: Area): void {
  canvas.fade([left, top, width, 22], 0.6);
  canvas.fill([left, top, 5, height], BLACK, 0.55);
  canvas.fill([left + width - 5, top, 5, height], BLACK, 0.55);
}

function bars(canvas: Canvas, area: Area, grid: [number, number], px: number, ink = FRAME): void {
  const [left, top, width, height] = area;
  for (let n = 1; n < grid[0]; n++)
    canvas.fill([left + (n * width) / grid[0] - px / 2, top, px, height], ink);
  for (let n = 1; n < grid[1]; n++)
    canvas.fill([left, top + (n * height) / grid[1] - px / 2, width, px], ink);
}

function cloth(canvas: Canvas, area: Area, hex: number, opacity: number): void {
  const folds = area[2] / 1.6;
  canvas.fill(area, (across) => dim(srgb(hex), 0.84 + 0.16 * Math.sin(across * folds)), opacity);
}

function sash(canvas: Canvas, area: Area, index: number): void {
  const pane = inset(area, 14);
  const curtain = [0xb9ab8e, 0x7d3a36, 0xa8a8a0, 0x3f566b, 0x8d7c50][index % 5];
  canvas.fill(area, FRAME);
  glass(canvas, pane);
  if (index % 4 === 1) cloth(canvas, partOf(pane, [0, 0.5, 1, 0.5]), 0xd8d8d2, 0.6);
  if (index % 4 === 2) canvas.fill(partOf(pane, [0, 0, 1, 0.2 + index / 24]), srgb(0xb5ae9c));
  else for (const x of [0, 0.8]) cloth(canvas, partOf(pane, [x, 0, 0.2, 1]), curtain, 0.75);
  sheen(canvas, pane);
  canvas.fade(partOf(pane, [0, 0.51, 1, 0.06]), 0.5);
  bars(canvas, pane, [1, 2], 7);
  if (index % 2 === 0) bars(canvas, pane, [2, 1], 3);
  reveal(canvas, area);
}

const DOOR_COLOURS = [
  0x8e1f24, 0x1f3d63, 0x23503a, 0x202226, 0xc9a032, 0x5f8d96, 0xdedbd2, 0x56304f,
];

function door(canvas: Canvas, area: Area, index: number): void {
  const colour = srgb(DOOR_COLOURS[index]);
  const [fanlight, leaf] = [
    partOf(area, [0.12, 0.05, 0.76, 0.13]),
    partOf(area, [0.1, 0.21, 0.8, 0.79]),
  ];
  canvas.fill(area, FRAME);
  glass(canvas, fanlight);
  sheen(canvas, fanlight);
  canvas.fill(leaf, colour);
  for (const x of [0.13, 0.56]) {
    for (const [y, height] of [
      [0.07, 0.44],
      [0.64, 0.27],
    ]) {
      const panel = partOf(leaf, [x, y, 0.31, height]);
      canvas.fill(panel, dim(colour, 0.55));
      canvas.fill(inset(panel, 3), mix(colour, WHITE, 0.07));
      if (y < 0.5 && index % 3 === 1) glass(canvas, inset(panel, 3));
    }
  }
  canvas.fill(partOf(leaf, [0.35, 0.555, 0.3, 0.035]), srgb(0xcfae5c));
  canvas.oval(partOf(leaf, [0.87, 0.53, 0.08, 0.036]), srgb(0xcfae5c));
  reveal(canvas, area);
}

const GOODS = [
  [0xc8442e, 0xe0a030, 0x6c9a38, 0xd8c850],
  [0xc89858, 0xa87038, 0xe4cc9c],
  [0x35507c, 0x963838, 0xd8d0b8, 0x3f6b50, 0xc89838],
  [0xd86c94, 0xe8e0d0, 0x5c8a48, 0x9068b0],
];

function display(canvas: Canvas, area: Area, index: number): void {
  const dice = new Dice("display", index);
  const room = srgb(dice.pick([0x8a7048, 0x75705c, 0x7c5c40]));
  canvas.fill(area, (_, down) => dim(room, 0.85 - 0.6 * down));
  for (const x of [0.2, 0.48, 0.76])
    canvas.oval(partOf(area, [x, 0.14, 0.05, 0.05]), srgb(0xffeebb));
  for (const shelf of index < 4 ? [0.5, 0.72, 0.95] : [0.68, 0.95]) {
    for (let x = 0.04; x < 0.9; x += dice.between(0.045, 0.09)) {
      const height = dice.between(0.07, 0.17);
      const item = partOf(area, [x, shelf - height, dice.between(0.03, 0.07), height]);
      const colour = dim(srgb(dice.pick(GOODS[index % 4])), dice.between(0.6, 1));
      if (index % 4 === 2) canvas.fill(item, colour);
      else canvas.oval(item, colour);
    }
    canvas.fill(partOf(area, [0, shelf - 0.01, 1, 0.025]), dim(room, 1.2));
  }
  sheen(canvas, area);
  if (index < 4) return;
  const poster = partOf(area, [dice.pick([0.08, 0.76]), 0.3, 0.15, 0.33]);
  canvas.fill(poster, srgb(0xe6e0cf));
  canvas.fill(partOf(poster, [0.1, 0.08, 0.8, 0.3]), srgb(dice.pick(GOODS[2])));
  bars(canvas, partOf(poster, [0.15, 0.4, 0.7, 0.55]), [1, 5], 1, srgb(0x555555));
}

function clock(canvas: Canvas, area: Area): void {
  const [x, y] = [area[0] + area[2] / 2, area[1] + area[3] / 2];
  const stroke = (hour: number, from: number, to: number, half: number): void => {
    const [sin, cos] = [Math.sin((hour * Math.PI) / 6), Math.cos((hour * Math.PI) / 6)];
    const at = (out: number, side: number) =>
      [x + sin * out + cos * side, y - cos * out + sin * side] as const;
    canvas.shape([[at(from, -half), at(from, half), at(to, half), at(to, -half)]], BLACK);
  };
  canvas.fill(area, srgb(0xb5a888));
  canvas.oval(inset(area, 4), srgb(0x25272a));
  canvas.oval(inset(area, 14), srgb(0xf5f1e2));
  for (let hour = 0; hour < 12; hour++) stroke(hour, 60, 76, 3);
  stroke(10.15, -10, 46, 5);
  stroke(1.8, -12, 68, 3.5);
}

function framedPanes(canvas: Canvas, area: Area, grid: [number, number], ink: Rgb): void {
  canvas.fill(area, ink);
  glass(canvas, inset(area, 9));
  sheen(canvas, inset(area, 9));
  bars(canvas, inset(area, 9), grid, 3, ink);
  reveal(canvas, area);
}

function slats(canvas: Canvas, area: Area, grid: [number, number]): void {
  canvas.fill(area, (_, down) => dim(WHITE, 0.92 - 0.2 * down));
  bars(canvas, area, grid, 2, srgb(0x777777));
  reveal(canvas, area);
}

export function glazingTexture(): Image {
  const canvas = new Canvas(ATLAS_PX, ATLAS_PX);
  canvas.fill(canvas.whole, srgb(0x444444));
  for (const [index, area] of AREAS.sashes.entries()) sash(canvas, area, index);
  for (const [index, area] of AREAS.doors.entries()) door(canvas, area, index);
  for (const [index, area] of AREAS.displays.entries()) display(canvas, area, index);
  framedPanes(canvas, AREAS.panes[0], [3, 5], srgb(0xd9d6cb));
  framedPanes(canvas, AREAS.lancet[0], [4, 10], srgb(0x55534c));
  framedPanes(canvas, AREAS.shopDoor[0], [1, 1], srgb(0x34302c));
  canvas.fill(partOf(AREAS.shopDoor[0], [0.08, 0.74, 0.84, 0.26]), srgb(0x34302c));
  canvas.fill(partOf(AREAS.shopDoor[0], [0.76, 0.48, 0.04, 0.16]), srgb(0xcfae5c));
  canvas.fill(partOf(AREAS.shopDoor[0], [0.36, 0.32, 0.28, 0.07]), FRAME);
  slats(canvas, AREAS.planks[0], [7, 1]);
  slats(canvas, AREAS.shutter[0], [1, 24]);
  clock(canvas, AREAS.clock[0]);
  return canvas.toJpeg();
}
