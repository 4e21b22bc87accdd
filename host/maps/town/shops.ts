// The high street: shops of different heights and colours, with flats above.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { Dice } from "../dice.ts";
import {
  chimney,
  dormer,
  IRON,
  opening,
  plainOpening,
  type Range,
  range,
  SANDSTONE,
} from "../features/masonry.ts";
import { linear } from "../mesh/colour.ts";
import { FACING, type Frame, spaced, within } from "../mesh/frame.ts";
import { grounded, type Paint, paint, shaded } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { around, box } from "../mesh/shapes.ts";
import type { Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import { type Block, HIGH_STREET_Z, KERB_M, middleOf } from "./plan.ts";
import { shopNames } from "./shop-names.ts";
import type { Works } from "./works.ts";

const FRONTAGE_M = 45;
const SHOP_M = FRONTAGE_M / 7;
const DEPTH_M = 12;
const FASCIA: Span = [3.05, 3.85];

/** Joinery, and the lettering that shows on it. */
const LIVERIES = [
  [0x1f4a38, 0xe8cf86],
  [0x7c1f26, 0xf4ead0],
  [0x1e3358, 0xf4f0e4],
  [0x232428, 0xe0bd62],
  [0xe9e2cf, 0x2a2f38],
  [0x3f8388, 0xffffff],
  [0xd2a030, 0x2a2420],
  [0x582a52, 0xf4e4c8],
  [0xb4382c, 0xffffff],
  [0x8fa88a, 0x22302a],
];
const FACINGS = [
  paint("brick"),
  paint("brick", 0xdcd4d0),
  paint("brick", 0xc8bcbc),
  paint("brick", 0xf0ffff),
  paint("ashlar"),
  paint("ashlar", 0xd8d4cc),
  paint("plain", 0xe4dcc8),
];

function awning(pen: Pen, cloth: Paint, x: Span): void {
  const stripeM = (x[1] - x[0]) / 11;
  for (let n = 0; n < 11; n++) {
    const stripe = n % 2 === 0 ? cloth : paint("plain", 0xf0ebdc);
    const [left, right] = [x[0] + n * stripeM, x[0] + (n + 1) * stripeM];
    const slope: Vec3[] = [
      [left, 2.55, 1.6],
      [right, 2.55, 1.6],
      [right, FASCIA[0], 0.2],
      [left, FASCIA[0], 0.2],
    ];
    pen.face(stripe, slope);
    pen.face(stripe, slope.toReversed());
    pen.upright(stripe, [left, right], [2.35, 2.55], 1.6);
    pen.upright(stripe, [right, left], [2.35, 2.55], 1.6);
  }
}

function shopfront(works: Works, site: Site, dice: Dice, name: string): void {
  const [joineryHex, letterHex] = dice.pick(LIVERIES);
  const joinery = paint("plain", joineryHex);
  const { shell, trim } = site;
  const halfM = SHOP_M / 2 - 0.06;
  const hand = dice.pick([-1, 1]);
  const windowX = around(-hand * 0.66, 4.2);
  shell.upright(grounded(joinery), [-halfM, halfM], [0, FASCIA[0]], 0.04);
  box(shell, joinery, [-halfM, halfM], FASCIA, [0, 0.24], "frlu");
  shell.picture(GLAZING.shopDoor, around(hand * 2.2, 1.05), [0.04, 2.4], 0.07);
  trim.picture(GLAZING.shopDoor, around(hand * 2.2, 1.05), [2.45, 2.98], 0.07, linear(0x999999));
  const isShut = dice.chance(0.06);
  shell.picture(isShut ? GLAZING.shutter : dice.pick(GLAZING.displays), windowX, [0.6, 2.98], 0.07);

  box(trim, grounded(joinery, 0.8), windowX, [0, 0.6], [0, 0.18], "frlt");
  const lights = dice.pick([1, 2, 3]);
  for (let n = 0; n <= lights; n++)
    box(
      trim,
      joinery,
      around(windowX[0] + (4.2 * n) / lights, 0.08),
      [0.6, 3.05],
      [0, 0.14],
      "frl",
    );
  box(trim, joinery, windowX, [2.42, 2.48], [0, 0.12], "fu");
  for (const x of [0.16 - halfM, halfM - 0.16]) {
    box(trim, grounded(joinery, 3), around(x, 0.32), [0, FASCIA[0]], [0, 0.22], "frl");
    box(trim, shaded(joinery, 0.8), around(x, 0.36), [2.9, 4.1], [0, 0.42], "frltu");
  }
  box(trim, shaded(joinery, 0.85), [-halfM, halfM], [FASCIA[1], 4], [0, 0.4], "ftu");
  works.lettering.write(trim.at([0, middleOf(FASCIA), 0.24]), {
    text: name,
    face: dice.pick(["sans", "serif"] as const),
    hex: letterHex,
    heightM: 0.42,
    maxWidthM: SHOP_M - 1.2,
  });
  if (!isShut && dice.chance(0.3)) awning(trim, joinery, [0.4 - halfM, halfM - 0.4]);
  else if (dice.chance(0.5))
    hangingSign(works, trim.at([halfM - 0.4, 4.9, 0.7]), name, [joineryHex, letterHex]);
  else if (!isShut) works.place("shop-sign", "SHOPS", site.at([halfM - 0.4, 4.6, 0]).frame);
}

function hangingSign(works: Works, pen: Pen, name: string, [boardHex, hex]: number[]): void {
  box(pen, IRON, around(0, 0.04), [0.44, 0.48], [-0.7, 0.45], "frltu");
  box(pen, paint("plain", boardHex), around(0, 0.06), around(0, 0.84), around(0, 0.7), "frblu");
  const words = {
    text: name.replace("The ", "")[0],
    face: "serif",
    hex,
    heightM: 0.45,
    maxWidthM: 0.55,
  } as const;
  works.lettering.write(pen.at([0.03, 0, 0], FACING.east), words);
  works.lettering.write(pen.at([-0.03, 0, 0], FACING.west), words);
}

function flats(site: Site, dice: Dice, sills: readonly number[], xs: readonly number[]): void {
  for (const sillM of sills) {
    const sash = dice.pick(GLAZING.sashes);
    for (const x of xs) opening(site, sash, around(x, 1.1), [sillM, sillM + 1.85]);
  }
}

function shop(works: Works, frame: Frame, dice: Dice, name: string, end: number): void {
  const site = works.site(frame);
  const facing = dice.pick(FACINGS);
  const sills = dice.chance(0.55) ? [4.8, 7.8] : [4.8];
  const eavesM = sills[sills.length - 1] + dice.between(2.8, 3.3);
  const x = around(0, SHOP_M);
  const shape: Range = { x, z: [-DEPTH_M, 0], eavesM, ridgeM: eavesM + 3.5 };
  const [front, back] = range(site, facing, shape);
  shopfront(works, front, dice, name);
  flats(
    front,
    dice,
    sills,
    dice.pick([
      [-1.5, 1.5],
      [-2, 0, 2],
    ]),
  );
  for (const sillM of sills)
    for (const at of [-1.5, 1.5])
      plainOpening(back, dice.pick(GLAZING.sashes), around(at, 1.1), [sillM, sillM + 1.7]);
  back.shell.picture(GLAZING.planks, around(1.5, 1.1), [0, 2.2], 0.03, linear(0x4a5560));
  plainOpening(back, GLAZING.panes, around(-1.4, 1.3), [1.2, 2.7]);
  if (end !== 0)
    flats(site.at([x[0] * -end, 0, -6], end * FACING.east), dice, [1.4, ...sills], [-3, 3]);
  box(site.trim, SANDSTONE, x, [eavesM - 0.5, eavesM - 0.15], [0, 0.26], "frlu");
  chimney(site, FACINGS[1], [x[0] + 0.4, shape.ridgeM, -DEPTH_M / 2], 4);
  if (dice.chance(0.45)) {
    dormer(site.shell, facing, around(0, 3), [eavesM - 0.15, eavesM + 1.3], [-5, 0.32]);
    opening(site.at([0, 0, 0.32]), GLAZING.sashes[0], around(0, 0.8), [eavesM + 0.3, eavesM + 1.5]);
  }
  const id = works.register(frame, { name, x, z: shape.z, heightM: Math.round(shape.ridgeM) });
  if (dice.chance(0.2))
    works.place("bin-blue", id, within(frame, [-0.2, 0, -DEPTH_M - 0.6], Math.PI));
  if (!dice.chance(0.2)) return;
  const stack = within(frame, [dice.between(-2, 0), 0, 0.75], dice.between(-0.2, 0.2));
  works.place("crate", id, stack);
}

/** The middle of a block's building line on the high street, facing it. */
export function highStreetFrame({ x, z }: Block): Frame {
  const isNorth = z[0] < HIGH_STREET_Z;
  return {
    origin: [middleOf(x), KERB_M, HIGH_STREET_Z + (isNorth ? -10 : 10)],
    yawRad: isNorth ? FACING.south : FACING.north,
  };
}

export function buildShops(works: Works, blocks: readonly Block[]): void {
  const names = shopNames(works.dice("shop names"));
  // The nearest shops to the spawn take the first names, which are the most varied.
  const byDistance = blocks.toSorted((a, b) => Math.abs(middleOf(a.x)) - Math.abs(middleOf(b.x)));
  for (const block of byDistance) {
    const xs = spaced(-FRONTAGE_M / 2, FRONTAGE_M / 2, SHOP_M);
    for (const [n, x] of xs.entries()) {
      // The bank has the middle of its block.
      if (block.use === "bank" && n >= 2 && n <= 4) continue;
      const frame = within(highStreetFrame(block), [x, 0, 0]);
      const end = n === 0 ? -1 : Number(n === xs.length - 1);
      shop(works, frame, works.dice("shop", ...block.x, ...block.z, n), names.next().value, end);
    }
  }
}
