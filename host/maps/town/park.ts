// The park, with its bandstand, paths and flower beds.
import type { Dice } from "../dice.ts";
import { leaves } from "../features/greenery.ts";
import { ribbon } from "../features/ribbon.ts";
import { distance, type Frame, type Point, spaced, within, yawAlong } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, atHeight, circle, closed, lathe } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { FOLIAGE } from "../textures/foliage.ts";
import { buildKeepersYard } from "./keepers-yard.ts";
import { enclose, scatterTrees, standing } from "./open-ground.ts";
import { type Block, KERB_M, middleOf, plotOf, TOWN_NAME } from "./plan.ts";
import type { Works } from "./works.ts";

const PATH = paint("gravel", 0xe8dcc4);

function bandstand(works: Works, frame: Frame): void {
  const site = works.site(frame);
  const green = paint("plain", 0x2f5a48);
  const turned = (base: typeof green, ...profile: Span[]): void =>
    lathe(site.shell, base, [0, 0], profile);
  turned(paint("ashlar"), [6, 0], [6, 0.2], [5.5, 0.2], [5.5, 0.4], [5, 0.4], [5, 0.6], [0, 0.6]);
  turned(paint("plain", 0xe8e2d0), [0, 4.6], [5.3, 4.1], [5.3, 4.5]);
  turned(paint("slate"), [5.7, 4.45], [2.6, 5.6], [0.9, 6.9]);
  turned(green, [0.9, 6.9], [0.9, 7.4], [1.15, 7.45], [0.1, 8.3], [0, 9.3]);
  for (const [radiusM, y] of [
    [6, 0.2],
    [5.5, 0.4],
    [5, 0.6],
  ])
    site.solidFloor(MADE_OF.stone, circle([0, 0], radiusM, 8), [0, y]);
  site.solidHull(MADE_OF.wood, [...atHeight(circle([0, 0], 5.6, 8), 4.3), [0, 7.2, 0]]);
  for (const [x, z] of circle([0, 0], 4.6, 8)) {
    lathe(
      site.shell,
      green,
      [x, z],
      [
        [0.17, 0.6],
        [0.09, 1.4],
        [0.08, 3.7],
        [0.3, 4.25],
      ],
      6,
    );
    site.solidBox(MADE_OF.steel, around(x, 0.18), [0.6, 4.3], around(z, 0.18));
  }
}

function flowerBed(works: Works, dice: Dice, frame: Frame): void {
  const { trim } = works.site(frame);
  trim.area(paint("gravel", 0x6a5240), [circle([0, 0], 3, 14)], 0.03);
  const crown = { centre: [0, 0.3, 0], radii: [2.6, 0.3, 2.6], colour: [1, 1, 1] } as const;
  leaves(trim, dice, crown, { count: 70, sizeM: 0.95, reach: [0.2, 1], picture: FOLIAGE.blooms });
}

export function buildPark(works: Works, block: Block): void {
  const dice = works.dice("park");
  const plot = plotOf(block, 0.2);
  const [east, south] = [middleOf(plot.x), middleOf(plot.z)];
  const id = "PARK";
  const name = `${TOWN_NAME} Park`;
  works.registry.push({ id, kind: "park", name, position: [east, KERB_M, south] });
  enclose(works, plot);
  bandstand(works, standing([east, south]));
  works.placeClass("ncl:vehicle/helicopter", id, standing([east - 24, south - 20], Math.PI / 2));
  buildKeepersYard(works, id, standing([east - 26, south + 20], Math.PI));

  const loop = circle([0, 0], 1, 72).map(([x, z], n): Point => {
    const wobble = 1 + 0.1 * Math.sin((n * 2 * Math.PI * 3) / 72);
    return [east + x * 80 * wobble, south + z * 62 * wobble];
  });
  ribbon(works.ground, PATH, closed(loop), 3, KERB_M + 0.02);
  works.ground.level(PATH, plot.x, around(south, 4), KERB_M + 0.03);
  works.ground.level(PATH, around(east, 4), plot.z, KERB_M + 0.04);
  works.ground.area(PATH, [circle([east, south], 14, 32)], KERB_M + 0.05);

  for (const [x, z] of circle([0, 0], 12.8, 8))
    works.place("bench", id, standing([east + x, south + z], Math.atan2(-x, -z)));
  for (const spot of circle([east, south], 19, 4)) flowerBed(works, dice, standing(spot));
  for (let n = 4; n < loop.length; n += 9) {
    const beside = within(standing(loop[n], yawAlong(loop[n + 1], loop[n])), [0, 0, -2.2]);
    works.place("bench", id, beside);
    works.place("street-lamp", id, within(beside, [3, 0, 0]));
  }
  for (const x of spaced(...plot.x, 13)) {
    const isClear = Math.abs(x - east) > 22 && loop.every((at) => distance(at, [x, south]) > 5);
    for (const z of isClear ? [-4.5, 4.5] : [])
      works.trees.plant("lime", [x, KERB_M, south + z], dice);
  }
  const isClear = (spot: Point): boolean =>
    Math.abs(spot[0] - east) > 6 &&
    Math.abs(spot[1] - south) > 11 &&
    distance(spot, [east, south]) > 42 &&
    loop.every((at) => distance(at, spot) > 6);
  scatterTrees(works, dice, plotOf(block, 4), 17, isClear);
}
