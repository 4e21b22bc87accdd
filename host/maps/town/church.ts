// A church, with its steeple and its yard.

import { type Range, range, SANDSTONE } from "../features/masonry.ts";
import { FACING, type Frame, spaced } from "../mesh/frame.ts";
import { grounded, paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, atHeight, box, lathe, rectangle } from "../mesh/shapes.ts";
import type { Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import { enclose } from "./open-ground.ts";
import { type Block, KERB_M, middleOf, plotOf } from "./plan.ts";
import { OAK, tower } from "./tower.ts";
import type { Works } from "./works.ts";

export function buildChurch(works: Works, block: Block, name: string): void {
  const frame: Frame = {
    origin: [middleOf(block.x), KERB_M, middleOf(block.z)],
    yawRad: FACING.east,
  };
  const site = works.site(frame);
  const stone = paint("ashlar", 0xc4c0b8);
  const nave: Range = { x: [-14, 20], z: [-6.5, 6.5], eavesM: 8, ridgeM: 15 };
  for (const side of range(site, stone, nave)) {
    for (const x of spaced(-17, 17, 5)) {
      lancet(side, x, [2.4, 6]);
      box(side.shell, grounded(stone, 5), around(x + 2.1, 0.7), [0, 5.6], [0, 0.8], "frlt");
    }
  }
  for (const x of [-2.2, 0, 2.2]) lancet(site.at([20, 0, 0], FACING.east), x, [3.5, x ? 8 : 9.5]);
  const steeple = site.at([-17.5, 0, 0]);
  const faces = tower(steeple, stone, 7, [9, 16, 23]);
  for (const face of faces) {
    lancet(face, 0, [11, 13.6]);
    for (const x of [-1.2, 1.2]) lancet(face, x, [17.2, 20.6]);
  }
  faces[3].shell.picture(GLAZING.planks, around(0, 2.4), [0, 3.8], 0.04, OAK);
  const spire = (radiusM: number, topM: number): Span[] => [
    [radiusM, 23],
    [0, topM],
  ];
  lathe(steeple.shell, stone, [0, 0], spire(3.4, 43));
  const corners = atHeight(rectangle([-3, 3], [-3, 3]), 0);
  for (const [x, , z] of corners) lathe(steeple.shell, stone, [x, z], spire(0.7, 27.5), 4);

  const id = works.register(frame, { name, x: [-21, 20], z: nave.z, heightM: 43 });
  const yard = plotOf(block, 0.2);
  enclose(works, yard);
  site.trim.level(paint("gravel"), [-42.5, -21], around(0, 3), 0.03);
  works.place("bench", id, site.at([-27, 0, -2.4]).frame);
  const dice = works.dice("churchyard", id);
  for (const x of spaced(-40, 40, 14))
    for (const z of [-17, 17])
      works.trees.plant(
        dice.pick(["oak", "beech"] as const),
        site.at([x, 0, z]).frame.origin,
        dice,
      );
}

function lancet(site: Site, x: number, y: Span): void {
  site.shell.picture(GLAZING.lancet, around(x, 1.3), y, 0.04);
  site.shell.face(paint("plain", 0x30363c), [
    [x - 0.65, y[1], 0.04],
    [x + 0.65, y[1], 0.04],
    [x + 0.45, y[1] + 0.6, 0.04],
    [x, y[1] + 1.1, 0.04],
    [x - 0.45, y[1] + 0.6, 0.04],
  ]);
  box(site.trim, SANDSTONE, around(x, 1.6), [y[0] - 0.2, y[0]], [0, 0.16], "frlt");
}
