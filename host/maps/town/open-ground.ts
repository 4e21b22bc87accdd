// Railings and scattered trees, which are all that a green has.
import type { Dice } from "../dice.ts";
import { SANDSTONE } from "../features/masonry.ts";
import { fence } from "../features/railings.ts";
import { distance, type Frame, type Point, spaced, within, yawAlong } from "../mesh/frame.ts";
import { grounded, paint } from "../mesh/materials.ts";
import { around, box, closed, lathe, rectangle } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { tiles } from "./ground.ts";
import { type Block, type Bounds, KERB_M, plotOf } from "./plan.ts";
import type { Works } from "./works.ts";

const GATE_M = 5;

export function standing([x, z]: Point, yawRad = 0): Frame {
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

export function scatterTrees(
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
