// The park, the playing field and the greens.
import type { Dice } from "../dice.ts";
import { leaves } from "../features/greenery.ts";
import { IRON, SANDSTONE } from "../features/masonry.ts";
import { fence } from "../features/railings.ts";
import { ribbon } from "../features/ribbon.ts";
import { distance, type Frame, type Point, spaced, within, yawAlong } from "../mesh/frame.ts";
import { grounded, paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, atHeight, box, circle, closed, lathe, rectangle, rod } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { FOLIAGE } from "../textures/foliage.ts";
import { tiles } from "./ground.ts";
import { buildKeepersYard } from "./keepers-yard.ts";
import { type Block, KERB_M, middleOf, plotOf, TOWN_NAME } from "./plan.ts";
import type { Works } from "./works.ts";

type Bounds = Pick<Block, "x" | "z">;

const GATE_M = 5;
const PATH = paint("gravel", 0xe8dcc4);
const WHITE_LINE = paint("plain", 0xdfe2d8);

function standing([x, z]: Point, yawRad = 0): Frame {
  return { origin: [x, KERB_M, z], yawRad };
}

/** Railings all round, with a gateway in the middle of each side. */
export function enclose(works: Works, { x, z }: Bounds): void {
  const corners = closed(rectangle(x, z));
  for (const [n, to] of corners.slice(1).entries()) {
    const halfM = distance(corners[n], to) / 2;
    const side = within(standing(corners[n], yawAlong(corners[n], to)), [halfM, 0, 0]);
    for (const hand of [-1, 1]) {
      const lengthM = halfM - GATE_M / 2;
      const middles = spaced((hand * GATE_M) / 2, hand * halfM, 30);
      for (const middle of middles)
        fence(works.site(within(side, [middle, 0, 0])), around(0, lengthM / middles.length));
      const pier = works.site(within(side, [(hand * GATE_M) / 2, 0, 0]));
      const plan = around(0, 0.7);
      box(pier.trim, grounded(paint("ashlar")), plan, [0, 2], plan, "frbl");
      lathe(
        pier.trim,
        SANDSTONE,
        [0, 0],
        [
          [0.45, 1.9],
          [0.62, 2],
          [0.62, 2.15],
          [0, 2.55],
        ],
        4,
      );
      pier.solidBox(MADE_OF.stone, plan, [0, 2.2], plan);
    }
  }
}

function scatterTrees(
  works: Works,
  dice: Dice,
  bounds: Bounds,
  spacingM: number,
  isClear: (spot: Point) => boolean = () => true,
): void {
  for (const { x, z } of tiles(bounds, spacingM)) {
    const spot: Point = [dice.between(...x), dice.between(...z)];
    const kind = dice.chance(0.15) ? "beech" : "oak";
    if (isClear(spot)) works.trees.plant(kind, standing(spot).origin, dice);
  }
}

export function buildGreen(works: Works, block: Block): void {
  scatterTrees(works, works.dice("green", ...block.x, ...block.z), plotOf(block, 4), 27);
}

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

function goal(works: Works, frame: Frame): void {
  const site = works.site(frame);
  for (const x of [-3.66, 3.66]) {
    rod(
      site.shell,
      WHITE_LINE,
      [
        [x, 0, 0],
        [x, 2.5, 0],
      ],
      0.07,
      6,
    );
    rod(
      site.trim,
      IRON,
      [
        [x, 0, -1.6],
        [x, 2.4, 0],
      ],
      0.025,
    );
    site.solidBox(MADE_OF.steel, around(x, 0.12), [0, 2.5], around(0, 0.12));
  }
  rod(
    site.shell,
    WHITE_LINE,
    [
      [-3.66, 2.44, 0],
      [3.66, 2.44, 0],
    ],
    0.07,
    6,
  );
  site.solidBox(MADE_OF.steel, around(0, 7.32), around(2.44, 0.12), around(0, 0.12));
}

export function buildField(works: Works, block: Block): void {
  const [east, south] = [middleOf(block.x), middleOf(block.z)];
  const name = "Recreation Ground";
  works.registry.push({ id: "FIELD", kind: "park", name, position: [east, KERB_M, south] });
  enclose(works, plotOf(block, 0.2));
  for (const yawRad of [0, Math.PI]) {
    const half = standing([east, south], yawRad);
    const pen = works.ground.at(half.origin, yawRad);
    const lines = [rectangle([-34, 34], [-52, 0]), rectangle([-20, 20], [-52, -35.5])];
    if (yawRad === 0) lines.push(circle([0, 0], 9.15, 28));
    for (const line of lines) ribbon(pen, WHITE_LINE, closed(line), 0.14, 0.03);
    goal(works, within(half, [0, 0, -52]));
  }
  const isClear = ([x, z]: Point): boolean => Math.abs(x - east) > 55 || Math.abs(z - south) > 70;
  scatterTrees(works, works.dice("field"), plotOf(block, 4), 24, isClear);
}
