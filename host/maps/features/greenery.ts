import { add, cross, scale, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import { Dice } from "../dice.ts";
import type { MapDraft } from "../map-draft.ts";
import { dim, linear, type Rgb } from "../mesh/colour.ts";
import type { Picture } from "../mesh/materials.ts";
import { type Pen, type Span, unit } from "../mesh/pen.ts";

import { atHeight, circle, rectangle } from "../mesh/shapes.ts";
import { MADE_OF, Site } from "../site.ts";
import { FOLIAGE } from "../textures/foliage.ts";

export interface Crown {
  centre: Vec3;
  radii: Vec3;
  colour: Rgb;
}

function anyDirection(dice: Dice): Vec3 {
  return unit([dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)]);
}

/** Cards of leaves, lit as one round mass that is darker inside and below. */
export function leaves(
  pen: Pen,
  dice: Dice,
  { centre, radii, colour }: Crown,
  cards: { count: number; sizeM: number; reach: Span; picture?: Picture },
): void {
  for (let n = 0; n < cards.count; n++) {
    const up = 1 - (2 * n + 1) / cards.count;
    const [level, angle] = [Math.sqrt(1 - up * up), n * 2.39996];
    const outward: Vec3 = [level * Math.cos(angle), up, level * Math.sin(angle)];
    const reach = dice.between(...cards.reach);
    const offset: Vec3 = [outward[0] * radii[0], outward[1] * radii[1], outward[2] * radii[2]];
    const middle = add(centre, scale(offset, reach));
    const normal = unit(add(outward, scale(anyDirection(dice), 0.9)));
    const across = scale(unit(cross(normal, anyDirection(dice))), cards.sizeM / 2);
    const along = cross(normal, across);
    const [low, high] = [subtract(middle, along), add(middle, along)];
    const corners = [
      subtract(low, across),
      add(low, across),
      add(high, across),
      subtract(high, across),
    ];
    const tone = dice.between(0.8, 1) * (0.5 + reach / 2);
    const light = (point: Vec3) => {
      const away = unit(subtract(point, centre));
      return {
        colour: dim(colour, tone * (0.8 + 0.2 * away[1])),
        normal: unit(add(away, [0, 0.9, 0])),
      };
    };
    const picture = cards.picture ?? FOLIAGE.spray;
    pen.pictureOn(picture, corners, light);
    const [left, top, right, bottom] = picture.area;
    pen.pictureOn({ ...picture, area: [left, bottom, right, top] }, corners.toReversed(), light);
  }
}

function limb(pen: Pen, [from, to]: [Vec3, Vec3], radii: Span, sides: number): void {
  const [low, high] = [from, to].map(([x, y, z], n) =>
    atHeight(circle([x, z], radii[n], sides), y),
  );
  for (let n = 0; n < sides; n++) {
    const next = (n + 1) % sides;
    pen.pictureOn(FOLIAGE.bark, [low[n], low[next], high[next], high[n]], ([, y]) => ({
      colour: dim([1, 1, 1], y < 0.5 || y > 4 ? 0.6 : 0.95),
    }));
  }
}

function tree(name: string, heightM: number, radiusM: number, hex: number): Site {
  const dice = new Dice("tree", name);
  const site = new Site();
  const forkM = 1.7 + heightM * 0.13;
  const halfM = (heightM - forkM) / 2;
  const crown: Crown = {
    centre: [0, forkM + halfM + 0.4, 0],
    radii: [radiusM, halfM, radiusM],
    colour: linear(hex),
  };
  const girthM = heightM * 0.026;
  const fork: Vec3 = [0.06, forkM, 0.04];
  limb(site.shell, [[0, 0, 0], fork], [girthM, girthM * 0.72], 6);
  limb(site.shell, [fork, crown.centre], [girthM * 0.72, girthM * 0.25], 4);
  for (const [x, z] of circle([0, 0], radiusM * 0.65, 5)) {
    const tip: Vec3 = [x, crown.centre[1] + dice.between(-1, 1), z];
    limb(site.trim, [[0, forkM - 0.4, 0], tip], [girthM * 0.5, 0.03], 4);
  }
  leaves(site.shell, dice, crown, { count: 18, sizeM: radiusM * 1.45, reach: [0.35, 0.65] });
  leaves(site.trim, dice, crown, { count: 36, sizeM: radiusM * 0.8, reach: [0.7, 0.98] });
  site.solidBox(MADE_OF.wood, [-girthM, girthM], [0, forkM + halfM], [-girthM, girthM]);
  return site;
}

/** Plants copies of a few trees. */
export class Nursery {
  readonly #draft: MapDraft;
  readonly #models = {
    lime: tree("lime", 8.5, 2.6, 0xf4f0e0),
    oak: tree("oak", 14, 5.6, 0xd8e4d0),
    beech: tree("beech", 12, 4.4, 0xffe4b0),
  };

  constructor(draft: MapDraft) {
    this.#draft = draft;
  }

  plant(kind: "lime" | "oak" | "beech", origin: Vec3, dice: Dice): void {
    this.#draft.copy(this.#models[kind], { origin, yawRad: dice.between(0, 6.28) });
  }
}

/** A clipped hedge, in lengths that suit its picture. */
export function hedge(pen: Pen, x: Span, y: Span, z: Span): void {
  const count = Math.ceil((x[1] - x[0]) / 2.4);
  const light = ([, height]: Vec3) => ({ colour: dim([1, 1, 1], height > y[0] ? 0.95 : 0.5) });
  for (let n = 0; n < count; n++) {
    const [from, to] = [n, n + 1].map((step) => x[0] + ((x[1] - x[0]) * step) / count);
    const [low, high] = y.map((height) => atHeight(rectangle([from, to], z), height));
    pen.pictureOn(FOLIAGE.hedge, high, light);
    for (const side of [0, 2, ...(n === 0 ? [3] : []), ...(n === count - 1 ? [1] : [])]) {
      const next = (side + 1) % 4;
      pen.pictureOn(FOLIAGE.hedge, [low[side], low[next], high[next], high[side]], light);
    }
  }
}
