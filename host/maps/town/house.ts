// The street side of one terraced house, centred on x = 0 with its front wall at z = 0.
import type { Dice } from "../dice.ts";
import { hedge, leaves } from "../features/greenery.ts";
import { dormer, IRON, opening, wall } from "../features/masonry.ts";
import { railings } from "../features/railings.ts";
import type { Point } from "../mesh/frame.ts";
import { grounded, type Paint, paint, shaded } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, atHeight, box, sidesOf } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import { FOLIAGE } from "../textures/foliage.ts";
import { GLAZING } from "../textures/glazing.ts";

export const HOUSE = { widthM: 6, depthM: 9, eavesM: 6.6, ridgeM: 9.5, gardenM: 2.5 };

export interface House {
  brick: Paint;
  stone: Paint;
  /** -1 if the door is on the left, and 1 if it is on the right. */
  hand: number;
  bayStoreys: number;
  hasDormer: boolean;
}

const LEAD = paint("plain", 0x5c626b);

const SASH_HEIGHTS: Span[] = [
  [0.95, 2.8],
  [4, 5.75],
];

function bay(site: Site, dice: Dice, { brick, stone, bayStoreys }: House): void {
  const plan = (outM: number): Point[] => [
    [-1.45 - outM, 0],
    [-0.8 - outM / 2, 0.8 + outM],
    [0.8 + outM / 2, 0.8 + outM],
    [1.45 + outM, 0],
  ];
  const storeys = SASH_HEIGHTS.slice(0, bayStoreys);
  const sashes = storeys.map(() => dice.pick(GLAZING.sashes));
  for (const { pen, lengthM } of sidesOf(site.trim, plan(0))) {
    for (const [storey, [sillM, headM]] of storeys.entries()) {
      const floorM = storey === 0 ? 0 : storeys[0][1];
      pen.upright(grounded(brick), [0, lengthM], [floorM, sillM]);
      pen.upright(stone, [0, lengthM], [sillM, headM]);
      pen.picture(sashes[storey], [0.14, lengthM - 0.14], [sillM, headM], 0.015);
    }
  }
  for (const [sillM, headM] of storeys) {
    for (const y of [around(sillM - 0.07, 0.14), around(headM + 0.17, 0.34)]) {
      for (const { pen, lengthM } of sidesOf(site.trim, plan(0.08)))
        box(pen, stone, [0, lengthM], y, [-0.1, 0], y[0] < 1 ? "ft" : "fu");
    }
  }
  const topM = storeys[bayStoreys - 1][1] + 0.34;
  const eaves = atHeight(plan(0.12), topM);
  for (let n = 0; n < 3; n++)
    site.trim.face(LEAD, [eaves[n], eaves[n + 1], [0, topM + 0.75, -0.1]]);
  site.solidHull(MADE_OF.brick, [...atHeight(plan(0), 0), ...atHeight(plan(0), topM)]);
}

function doorway(site: Site, dice: Dice, { stone }: House): void {
  site.shell.picture(dice.pick(GLAZING.doors), around(0, 1.1), [0.16, 2.8], 0.03);
  for (const x of [-0.64, 0.64])
    box(site.trim, grounded(stone, 2.8), around(x, 0.18), [0, 2.8], [0, 0.16], "frl");
  box(site.trim, stone, around(0, 1.6), [2.8, 3.14], [0, 0.26], "frlu");
  box(site.trim, shaded(stone, 0.7), around(0, 1.3), [0, 0.16], [0, 0.5], "frlt");
  const path = paint("plain", dice.pick([0x8c5c4c, 0x8e8b84, 0x77756f]));
  site.trim.level(path, around(0, 2), [0, HOUSE.gardenM], 0.03);
}

function garden(site: Site, dice: Dice, { brick, stone, hand }: House): void {
  const { trim } = site;
  const z: Span = [HOUSE.gardenM - 0.26, HOUSE.gardenM];
  const x: Span = hand < 0 ? [-1.05, 3] : [-3, 1.05];
  const coping = shaded(stone, 0.7);
  box(trim, grounded(brick, 0.7), x, [0, 0.6], z, "fbrl");
  box(trim, coping, x, [0.6, 0.7], [z[0] - 0.03, z[1] + 0.03]);
  site.solidBox(MADE_OF.brick, x, [0, 0.7], z);
  for (const pier of [1.2 * hand, 2.8 * hand]) {
    const across = around(z[0] + 0.13, 0.34);
    box(trim, grounded(brick, 1), around(pier, 0.34), [0, 1.05], across, "frbl");
    box(trim, coping, around(pier, 0.42), [1.05, 1.17], around(z[0] + 0.13, 0.42));
  }
  const bed = paint("plain", dice.pick([0x7e776a, 0x4c5c34, 0x54463a]));
  trim.level(
    shaded(bed, ([, , out]) => (out > 0 ? 0.8 : 0.45)),
    x,
    [0, z[0]],
    0.02,
  );

  const planting = dice.pick(["hedge", "railings", "railings", "blooms", "shrub", "none"]);
  const clear: Span = [x[0] + 0.1, x[1] - 0.1];
  if (planting === "hedge") hedge(trim, clear, [0, dice.between(1.15, 1.5)], [z[0] - 0.65, z[0]]);
  if (planting === "railings") railings(trim, x, [0.7, 1.4], z[0] + 0.13);
  if (planting === "blooms" || planting === "shrub") {
    const picture = planting === "blooms" ? FOLIAGE.blooms : FOLIAGE.spray;
    const centre = [dice.between(...clear) * 0.6, 0.8, 1.65] as const;
    const crown = { centre, radii: [0.9, 0.6, 0.45], colour: [1, 1, 1] } as const;
    leaves(trim, dice, crown, { count: 12, sizeM: 1, reach: [0.4, 0.9], picture });
  }
}

export function houseFront(site: Site, dice: Dice, house: House): void {
  const { brick, stone, hand } = house;
  const { widthM, eavesM } = HOUSE;
  const whole = around(0, widthM);
  const [doorX, bayX] = [2 * hand, -0.9 * hand];
  wall(site.shell, brick, whole, eavesM);
  doorway(site.at([doorX, 0, 0]), dice, house);
  bay(site.at([bayX, 0, 0]), dice, house);
  // From afar, where the bay is not drawn, these stand in for it.
  for (const y of SASH_HEIGHTS.slice(0, house.bayStoreys))
    site.shell.picture(GLAZING.sashes[0], around(bayX, 1.9), y, 0.03);
  opening(site, dice.pick(GLAZING.sashes), around(doorX, 0.95), SASH_HEIGHTS[1], stone);
  if (house.bayStoreys === 1)
    opening(site, dice.pick(GLAZING.sashes), around(bayX, 1.25), SASH_HEIGHTS[1], stone);

  box(site.trim, shaded(brick, 0.7), whole, [eavesM - 0.42, eavesM - 0.15], [0, 0.1], "fu");
  box(site.trim, IRON, whole, [eavesM - 0.2, eavesM - 0.08], [0.26, 0.38], "fu");
  if (hand < 0) box(site.trim, IRON, around(2.95, 0.09), [0, eavesM - 0.15], [0, 0.14], "frl");
  if (house.hasDormer) {
    dormer(site.shell, paint("plain", 0xdedbd2), around(bayX, 1.5), [6.9, 8.35], [-4, -0.7]);
    site.shell.picture(dice.pick(GLAZING.sashes), around(bayX, 1), [7.25, 8.3], -0.67);
  }
  garden(site, dice, house);
}
