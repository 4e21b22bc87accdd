// The textures that repeat across walls, roofs and the ground.
import { Dice } from "../dice.ts";
import { dim, mix, srgb } from "../mesh/colour.ts";
import type { Image, Textures } from "../mesh/write-glb.ts";
import { Canvas } from "./canvas.ts";
import { mottle, noise } from "./noise.ts";

interface Bond {
  columns: number;
  rows: number;
  jointPx: number;
  joint: number;
  colours: number[];
  /** How far one block's brightness may differ from the next. */
  spread: number;
  /** The shadow under the course above. */
  overhang: number;
  grain: number;
}

/** Blocks in courses, each course half a block along from the last. */
function coursed(name: string, bond: Bond): Image {
  const dice = new Dice("texture", name);
  const canvas = new Canvas(512, 512);
  const [width, height] = [canvas.width / bond.columns, canvas.height / bond.rows];
  canvas.fill(canvas.whole, srgb(bond.joint));
  for (let row = 0; row < bond.rows; row++) {
    for (let column = 0; column < bond.columns; column++) {
      const [left, top] = [(column + (row % 2) / 2) * width, row * height];
      const [across, down] = [width - bond.jointPx, height - bond.jointPx];
      const colour = dim(srgb(dice.pick(bond.colours)), 1 + dice.between(-1, 1) * bond.spread);
      canvas.fill([left, top, across, down], colour);
      canvas.fill([left, top + down - 1, across, 1], [0, 0, 0], 0.18);
      canvas.fade([left, top, width, height * 0.45], bond.overhang);
    }
  }
  canvas.weather(mottle(dice, [3, 0.04], [11, 0.04], [48, 0.035], [256, bond.grain]));
  return canvas.toJpeg();
}

function speckled(name: string, colours: [number, number], ...octaves: [number, number][]): Image {
  const dice = new Dice("texture", name);
  const size = Math.max(256, ...octaves.map(([bumps]) => bumps));
  const canvas = new Canvas(size, size);
  const patches = mottle(dice, [5, 0.3], [17, 0.2]);
  const [first, second] = colours.map(srgb);
  canvas.fill(canvas.whole, (x, y) => mix(first, second, patches(x, y) - 0.5));
  canvas.weather(mottle(dice, ...octaves));
  return canvas.toJpeg(70);
}

function ripples(): Image {
  const dice = new Dice("texture", "water");
  const canvas = new Canvas(256, 256);
  const [swell, chop] = [noise(dice, 6, 24), noise(dice, 28, 96)];
  canvas.fill(canvas.whole, (x, y) =>
    mix(srgb(0x33464a), srgb(0x64797e), 0.4 + 0.2 * swell(x, y) + 0.25 * chop(x, y)),
  );
  return canvas.toJpeg();
}

const BONDS = {
  brick: {
    columns: 12,
    rows: 34,
    jointPx: 2,
    joint: 0xb8ac9c,
    colours: [0xb4745c, 0xac6c58, 0xbc8064, 0xa46858, 0xb57a62, 0xb0705a, 0x926a5e],
    spread: 0.09,
    overhang: 0.06,
    grain: 0.07,
  },
  ashlar: {
    columns: 4,
    rows: 10,
    jointPx: 2,
    joint: 0x8f8571,
    colours: [0xd8c8a6, 0xd2c09c, 0xdccdb0, 0xcdbd9f],
    spread: 0.05,
    overhang: 0.04,
    grain: 0.035,
  },
  slate: {
    columns: 12,
    rows: 16,
    jointPx: 1,
    joint: 0x34373d,
    colours: [0x6d737e, 0x686d79, 0x73767f, 0x6b6b78, 0x666e74],
    spread: 0.09,
    overhang: 0.3,
    grain: 0.03,
  },
  flags: {
    columns: 4,
    rows: 6,
    jointPx: 2,
    joint: 0x5f5d52,
    colours: [0xaaa69d, 0xa5a29b, 0xb0aaa0, 0xa19e96],
    spread: 0.045,
    overhang: 0,
    grain: 0.06,
  },
  setts: {
    columns: 10,
    rows: 18,
    jointPx: 4,
    joint: 0x45443a,
    colours: [0x8b8a88, 0x83858a, 0x948d84, 0x7b7b7c],
    spread: 0.12,
    overhang: 0.12,
    grain: 0.07,
  },
} satisfies Record<string, Bond>;

export const SURFACE_TEXTURES: Textures = {
  brick: () => coursed("brick", BONDS.brick),
  ashlar: () => coursed("ashlar", BONDS.ashlar),
  slate: () => coursed("slate", BONDS.slate),
  flags: () => coursed("flags", BONDS.flags),
  setts: () => coursed("setts", BONDS.setts),
  plain: () => speckled("plain", [0xf6f6f6, 0xe6e5e1], [24, 0.02], [128, 0.025]),
  asphalt: () => speckled("asphalt", [0x6e6f72, 0x656668], [60, 0.03], [256, 0.07], [512, 0.13]),
  gravel: () => speckled("gravel", [0xc4bcae, 0xb0a99e], [64, 0.16], [128, 0.2]),
  grass: () => speckled("grass", [0x5c7a40, 0x7f8c52], [40, 0.07], [170, 0.13], [512, 0.16]),
  water: ripples,
};
