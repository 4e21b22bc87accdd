import { plainOpening, type Range, range } from "../features/masonry.ts";
import { linear } from "../mesh/colour.ts";
import { FACING, type Frame, spaced, within } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import { around } from "../mesh/shapes.ts";
import type { Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import { type Block, KERB_M, middleOf, plotOf } from "./plan.ts";
import type { Works } from "./works.ts";

const FIRMS = [
  "Ouse Flour Mills",
  "Keel & Co.",
  "Bonded Stores",
  "Northern Ropery",
  "Maltings",
  "Hedley Shipping",
];

export function warehouse(works: Works, frame: Frame, lengthM: number, depthM: number): void {
  const dice = works.dice("warehouse", ...frame.origin);
  const site = works.site(frame);
  const floors = dice.pick([3, 4, 4, 5]);
  const eavesM = floors * 3.3 + 2;
  const shape: Range = { x: around(0, lengthM), z: [-depthM, 0], eavesM, ridgeM: eavesM + 4.5 };
  const facing = dice.pick([
    paint("brick", 0xd0c8c4),
    paint("brick", 0xb8b8b8),
    paint("ashlar", 0xc8c4bc),
  ]);
  const doors = linear(dice.pick([0x2f5a48, 0x7a2c28, 0x2c4466]));
  const storeys = (side: Site, xs: number[], doorAt?: number): void => {
    for (let floor = 0; floor < floors; floor++) {
      const y = floor * 3.3;
      for (const [n, x] of xs.entries()) {
        if (n === doorAt)
          side.shell.picture(GLAZING.planks, around(x, 2.2), [y, y + 2.9], 0.04, doors);
        else plainOpening(side, GLAZING.panes, around(x, 1.3), [y + 1.1, y + 2.9]);
      }
    }
  };
  const sides = range(site, facing, shape);
  const bays = spaced(...shape.x, 4.3);
  for (const side of sides) storeys(side, bays, Math.floor(bays.length / 2));
  for (const end of [-1, 1])
    storeys(site.at([(end * lengthM) / 2, 0, -depthM / 2], end * FACING.east), [-4, 4]);
  const name = dice.pick(FIRMS);
  const words = {
    text: name,
    face: "sans",
    hex: 0xe8e2d0,
    heightM: 1,
    maxWidthM: lengthM - 3,
  } as const;
  works.lettering.write(site.shell.at([0, eavesM - 1.25, 0.03]), words);
  const id = works.register(frame, {
    name,
    x: shape.x,
    z: shape.z,
    heightM: Math.round(shape.ridgeM),
  });
  if (!dice.chance(0.5)) return;
  for (const [x, y] of [
    [0, 0],
    [0.7, 0],
    [0.35, 0.6],
  ])
    works.place("crate", id, within(frame, [6 + x, y, 1]));
}

export function buildWarehouses(works: Works, block: Block): void {
  const { x, z } = plotOf(block);
  for (const middle of spaced(...x, 22.5))
    warehouse(works, { origin: [middle, KERB_M, z[1] - 2], yawRad: FACING.south }, 22.5, 18);
  warehouse(works, { origin: [middleOf(x), KERB_M, z[0] + 2], yawRad: FACING.north }, 39, 16);
}
