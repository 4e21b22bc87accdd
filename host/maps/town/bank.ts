// The outside of the bank, whose clock tower ends the view from the spawn.

import type { Vec3 } from "../../../kernel/space/pose.ts";
import {
  gables,
  opening,
  type Range,
  roof,
  SANDSTONE,
  SLATE,
  solidRange,
  wall,
} from "../features/masonry.ts";
import { grounded, paint, shaded } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, box, lathe } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import {
  BACK_DOOR_X,
  BANK,
  BANK_X,
  BANK_Z,
  buildBankRooms,
  CEILING_M,
  DOORWAY,
} from "./bank-rooms.ts";
import { type Block, TOWN_NAME } from "./plan.ts";
import { highStreetFrame } from "./shops.ts";
import { OAK, tower } from "./tower.ts";
import type { Works } from "./works.ts";

const ASHLAR = paint("ashlar");
const COPPER = paint("plain", 0x6fa592);

function portico(works: Works, site: Site, name: string): void {
  const { shell } = site;
  const column: Span[] = [
    [0.5, 0],
    [0.5, 0.9],
    [0.38, 1],
    [0.36, 3],
    [0.31, 7.6],
    [0.48, 7.9],
    [0.48, 8.1],
  ];
  for (const x of [-4.6, -1.9, 1.9, 4.6]) {
    lathe(shell, grounded(SANDSTONE), [x, 0.9], column, 12);
    site.solidBox(MADE_OF.stone, around(x, 0.8), [0, 8.1], around(0.9, 0.8));
  }
  box(shell, SANDSTONE, around(0, 10.4), [8.1, 9.4], [0, 1.4], "frlu");
  box(shell, SANDSTONE, around(0, 11), [9.4, 9.7], [0, 1.7], "frltu");
  const pediment = (z: number): Vec3[] => [
    [-5.5, 9.7, z],
    [5.5, 9.7, z],
    [0, 12, z],
  ];
  const [front, back] = [pediment(1.5), pediment(-3)];
  shell.face(ASHLAR, front);
  shell.face(COPPER, [front[1], back[1], back[2], front[2]]);
  shell.face(COPPER, [back[0], front[0], front[2], back[2]]);
  const words = {
    text: name,
    face: "serif",
    hex: 0x3a3226,
    heightM: 0.62,
    maxWidthM: 9.6,
  } as const;
  works.lettering.write(shell.at([0, 8.75, 1.42]), words);
  opening(site, GLAZING.panes, around(0, 2), [5, 7.3]);
  shell.picture(GLAZING.planks, around(0, 2.3), [DOORWAY.heightM + 0.2, 3.9], 0.04, OAK);
  box(shell, SANDSTONE, around(0, 3), [3.9, 4.35], [0, 0.35], "frltu");
}

/** One of the bank's long walls, centred on the site's origin, with a gap for its door. */
function bankWall(site: Site, doorX: number, eavesM: number): Site {
  const gap = around(doorX, DOORWAY.widthM);
  const sides: Span[] = [
    [BANK_X[0], gap[0]],
    [gap[1], BANK_X[1]],
  ];
  for (const x of sides) {
    wall(site.shell, ASHLAR, x, eavesM);
    site.shell.upright(shaded(ASHLAR, 0.6), x, [0, 0.9], 0.02);
  }
  site.shell.upright(ASHLAR, gap, [DOORWAY.heightM, eavesM], 0, [0.98, 0.84]);
  return site;
}

export function buildBank(works: Works, block: Block): void {
  const frame = highStreetFrame(block);
  const site = works.site(frame);
  const name = `${TOWN_NAME} Bank`;
  const shape: Range = { x: BANK_X, z: BANK_Z, eavesM: 11.6, ridgeM: 14.4 };
  const front = bankWall(site, 0, shape.eavesM);
  const back = bankWall(site.at([0, 0, BANK_Z[0]], Math.PI), -BACK_DOOR_X, shape.eavesM);
  gables(site.shell, ASHLAR, shape);
  roof(site.shell, SLATE, shape);
  const upstairs = { ...shape, eavesM: shape.eavesM - CEILING_M, ridgeM: shape.ridgeM - CEILING_M };
  solidRange(site.at([0, CEILING_M, 0]), upstairs);
  buildBankRooms(works, site);
  for (const x of [-7.4, -3.25, 3.25, 7.4]) {
    for (const side of [front, back]) {
      opening(side, GLAZING.panes, around(x, 1.5), [1.3, 4.1]);
      opening(side, GLAZING.panes, around(x, 1.5), [5, 7.3]);
      if (Math.abs(x) > 5) opening(side, GLAZING.sashes[0], around(x, 1.3), [8.7, 10.3]);
    }
  }
  box(site.shell, SANDSTONE, shape.x, [11, 11.5], [0, 0.45], "frltu");
  portico(works, front, name);

  const clockTower = site.at([0, 0, -4.5]);
  for (const face of tower(clockTower, ASHLAR, 5, [17.4, 22.4], shape.eavesM)) {
    face.shell.picture(GLAZING.clock, around(0, 3.6), around(19.75, 3.6), 0.05);
    for (const x of [-1, 1]) face.shell.picture(GLAZING.panes, around(x, 0.9), [14.2, 16.3], 0.05);
  }
  const dome: Span[] = [
    [2.5, 22.4],
    [2.45, 23.6],
    [2, 24.9],
    [1.2, 25.8],
    [0.45, 26.2],
    [0.45, 27.3],
    [0.65, 27.4],
    [0.08, 28.3],
    [0, 30.5],
  ];
  lathe(clockTower.shell, COPPER, [0, 0], dome, 12);
  works.register(frame, {
    id: BANK,
    name,
    x: shape.x,
    z: shape.z,
    heightM: 30.5,
    leasable: true,
  });
}
