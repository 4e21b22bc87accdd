// The atlas of things with gaps in them: leaves and railings. Bark is here so that a tree is one call.
import { Dice } from "../dice.ts";
import { dim, srgb } from "../mesh/colour.ts";
import type { Image } from "../mesh/write-glb.ts";
import { ATLAS_PX, inset, pictureAt } from "./atlas.ts";
import { type Area, Canvas } from "./canvas.ts";
import { noise } from "./noise.ts";

const SPRAY: Area = [0, 0, 512, 512];
const HEDGE: Area = [544, 0, 448, 256];
const BARK: Area = [576, 320, 128, 192];
const RAILING: Area = [0, 576, 512, 256];
const BLOOMS: Area = [576, 576, 256, 256];

export const FOLIAGE = {
  spray: { ...pictureAt("foliage", SPRAY), alpha: 0.95 },
  hedge: pictureAt("foliage", inset(HEDGE, 12)),
  bark: pictureAt("foliage", inset(BARK, 16)),
  railing: pictureAt("foliage", RAILING),
  blooms: pictureAt("foliage", BLOOMS),
};

const GREENS = [0x86a84e, 0x769a44, 0x97b458, 0x688c40].map(srgb);

/** Few shades, so that the image compresses. */
function leaf(canvas: Canvas, dice: Dice, [x, y]: [number, number], size: number, light: number) {
  const angle = dice.between(0, Math.PI);
  const [dx, dy] = [Math.cos(angle) * size, Math.sin(angle) * size];
  const outline = [
    [x - dx, y - dy],
    [x - dy * 0.6, y + dx * 0.6],
    [x + dx, y + dy],
    [x + dy * 0.6, y - dx * 0.6],
  ] as const;
  canvas.shape([outline], dim(dice.pick(GREENS), Math.round(light * 6) / 6));
}

function scatter(dice: Dice, [x, y]: readonly number[], radius: number): [number, number] {
  const [angle, out] = [dice.between(0, 2 * Math.PI), radius * Math.sqrt(dice.between(0, 1))];
  return [x + Math.cos(angle) * out, y + Math.sin(angle) * out];
}

function railing(canvas: Canvas): void {
  const [left, top, width, height] = RAILING;
  const iron = srgb(0x2a2e2e);
  const surround: Area = [left, top - 24, width + 24, height + 48];
  canvas.fill(surround, iron);
  clear(canvas, surround);
  for (const y of [48, height - 30]) canvas.fill([left, top + y, width, 12], iron);
  for (let x = left + 16; x < left + width; x += 32) {
    canvas.fill([x - 4, top + 24, 8, height - 24], iron);
    const spear = [
      [x, top + 2],
      [x + 8, top + 28],
      [x - 8, top + 28],
    ] as const;
    canvas.shape([spear], iron);
  }
}

export function foliageTexture(): Image {
  const dice = new Dice("texture", "foliage");
  const canvas = new Canvas(ATLAS_PX, ATLAS_PX, dim(GREENS[3], 0.8));
  for (let twig = 0; twig < 44; twig++) {
    const centre = scatter(dice, [256, 256], 196);
    for (let n = 0; n < 30; n++)
      leaf(canvas, dice, scatter(dice, centre, 42), 13, 0.6 + twig / 110 + n / 200);
  }
  canvas.fill(HEDGE, dim(GREENS[3], 0.4));
  for (let n = 0; n < 2200; n++) {
    const at: [number, number] = [HEDGE[0] + dice.between(0, HEDGE[2]), dice.between(8, HEDGE[3])];
    leaf(canvas, dice, at, 8, 0.5 + n / 4400);
  }
  for (let n = 0; n < 260; n++) {
    const [x, y] = scatter(dice, [BLOOMS[0] + 128, BLOOMS[1] + 128], 108);
    if (n < 180) leaf(canvas, dice, [x, y], 14, 0.8);
    else
      canvas.oval(
        [x - 7, y - 7, 14, 14],
        srgb(dice.pick([0xe0506a, 0xf2e8d8, 0xb070c8, 0xf0c040])),
      );
  }
  const furrows = noise(dice, 24, 8);
  canvas.fill(BARK, (x, y) => dim(srgb(0x6f6452), 0.85 + Math.round(furrows(x, y) * 3) / 14));
  railing(canvas);
  return canvas.toPng();
}

/** Makes an area transparent and keeps its colour, which then shows at the edges of bars. */
function clear({ pixels, width }: Canvas, [left, top, across, down]: Area): void {
  for (let y = top; y < top + down; y++)
    for (let x = left; x < left + across; x++) pixels[4 * (y * width + x) + 3] = 0;
}
