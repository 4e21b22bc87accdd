// The bank's ground floor: a hall, a back room with a door to the lane, and the vault. All is in
// the frame of the middle of its front door, so z is negative indoors.
import { SANDSTONE } from "../features/masonry.ts";
import { FACING, type Frame, spaced, within } from "../mesh/frame.ts";
import { grounded, type Paint, paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import type { Works } from "./works.ts";

export const BANK = "BANK";
export const BANK_X = around(0, 135 / 7);
export const BANK_Z: Span = [-14, 0];
export const CEILING_M = 4.6;
/** No car fits through a doorway. */
export const DOORWAY = { widthM: 1.5, heightM: 2.6 };
/** Of the doors from the hall to the back room, and from that to the lane. */
export const BACK_DOOR_X = 5.3;

const INSIDE_X = around(0, 18.2);
const PARTITION_Z: Span = [-7.9, -7.5];
const BEHIND_Z: Span = [-13.5, PARTITION_Z[0]];
const VAULT_X: Span = [-6, -0.6];
const VAULT_DOOR_Z = -9.6;
/** The walls stop this far inside the facing stones. */
const FACING_M = 0.04;

const PLASTER = grounded(paint("plain", 0xf0e6cc), 3);
const STEEL = grounded(paint("plain", 0x8d979e), 3);
const MAHOGANY = paint("plain", 0x6b3620);
const BRASS = paint("plain", 0xd4af4a);
const GILT = { face: "serif", hex: 0xe8cf86, heightM: 0.2 } as const;

function solid(site: Site, facing: Paint, x: Span, y: Span, z: Span): void {
  box(site.shell, facing, x, y, z, y[0] > 0 ? ALL_SIDES : "frblt");
  site.solidBox(MADE_OF.stone, x, y, z);
}

/** A wall along x, with a framed doorway in it. */
function wallWithDoorway(site: Site, facing: Paint, x: Span, z: Span, doorX: number): void {
  const { widthM, heightM } = DOORWAY;
  const gap = around(doorX, widthM);
  solid(site, facing, [x[0], gap[0]], [0, CEILING_M], z);
  solid(site, facing, [gap[1], x[1]], [0, CEILING_M], z);
  solid(site, facing, gap, [heightM, CEILING_M], z);
  const proud: Span = [z[0] - 0.07, z[1] + 0.07];
  for (const side of [-1, 1]) {
    const jamb = around(doorX + side * (widthM / 2 + 0.09), 0.2);
    box(site.shell, SANDSTONE, jamb, [0, heightM - 0.01], proud, "frbl");
  }
  const lintel: Span = [heightM - 0.01, heightM + 0.2];
  box(site.shell, SANDSTONE, around(doorX, widthM + 0.38), lintel, proud, ALL_SIDES);
}

function walls(site: Site): void {
  const x: Span = [BANK_X[0] + FACING_M, BANK_X[1] - FACING_M];
  const between: Span = [BEHIND_Z[0], -0.5];
  wallWithDoorway(site, PLASTER, x, [between[1], -FACING_M], 0);
  wallWithDoorway(site, PLASTER, x, [BANK_Z[0] + FACING_M, between[0]], BACK_DOOR_X);
  wallWithDoorway(site, PLASTER, INSIDE_X, PARTITION_Z, BACK_DOOR_X);
  solid(site, PLASTER, [x[0], INSIDE_X[0]], [0, CEILING_M], between);
  solid(site, PLASTER, [INSIDE_X[1], x[1]], [0, CEILING_M], between);
  site.shell.level(paint("plain", 0xf4f0e4), [x[1], x[0]], BANK_Z, CEILING_M);

  site.shell.level(paint("plain", 0xd9d2c0), x, BANK_Z, 0.015);
  for (const [column, middleX] of spaced(...INSIDE_X, 1).entries()) {
    for (const [row, middleZ] of spaced(PARTITION_Z[1], between[1], 1).entries()) {
      if ((column + row) % 2 === 1) continue;
      site.trim.level(paint("plain", 0x3d5148), around(middleX, 1), around(middleZ, 1), 0.022);
    }
  }
}

function plaque(works: Works, site: Site, text: string, widthM: number): void {
  box(site.trim, MAHOGANY, around(0, widthM), around(0, 0.4), [-0.1, 0], "frltu");
  works.lettering.write(site.trim, { ...GILT, text, maxWidthM: widthM - 0.2 });
}

function hall(works: Works, site: Site): void {
  const x: Span = [INSIDE_X[0], 3.6];
  const z = around(-5.2, 0.6);
  box(site.trim, grounded(MAHOGANY, 1), x, [0, 1], z, "frb");
  box(site.trim, paint("plain", 0x2f5a48), [x[0], x[1] + 0.05], [1, 1.06], around(-5.2, 0.7));
  site.solidBox(MADE_OF.wood, x, [0, 1.06], z);
  for (const postX of [-8.4, -6, -3.6, -1.2, 1.2, 3.55])
    box(site.trim, BRASS, around(postX, 0.05), [1.06, 2.3], around(-5.2, 0.05), "frbl");
  box(site.trim, BRASS, x, [2.3, 2.35], around(-5.2, 0.05), ALL_SIDES);
  plaque(works, site.at([0, 3.2, PARTITION_Z[1] + 0.1]), "Safe as houses since 1887", 5);
  plaque(works, site.at([BACK_DOOR_X, 3.2, PARTITION_Z[1] + 0.1]), "Staff only", 1.9);
}

function vault(works: Works, site: Site): void {
  const height: Span = [0, CEILING_M];
  const front = site.at([0, 0, VAULT_DOOR_Z], FACING.east);
  const along: Span = [VAULT_DOOR_Z - BEHIND_Z[1], VAULT_DOOR_Z - BEHIND_Z[0]];
  wallWithDoorway(front, STEEL, along, [VAULT_X[1], 0], 0);
  plaque(works, front.at([0, 3.3, 0.1]), "Strongroom", 2.2);
  solid(site, STEEL, [INSIDE_X[0], VAULT_X[0]], height, BEHIND_Z);

  const back = site.at([VAULT_X[0], 0, VAULT_DOOR_Z], FACING.east);
  for (const x of spaced(...along, 0.56)) {
    for (const y of spaced(0.3, 2.7, 0.4))
      back.trim.upright(BRASS, around(x, 0.5), around(y, 0.34), 0.02);
  }
  const table: [Span, Span, Span] = [[-5.2, -4.2], [0, 0.8], around(-10.4, 3)];
  solid(site, MAHOGANY, ...table);
}

/** Missions may lease what they would need to change. */
function fittings(works: Works, frame: Frame): void {
  const lend = (classId: string, at: Frame, kv?: Record<string, unknown>): string =>
    works.placeClass(classId, BANK, at, kv, { leasable: true });
  lend("ncl:npc/townsperson", within(frame, [0, 0, -6.05], Math.PI), { facts: "job=teller" });
  lend("ncl:power/vault-door", within(frame, [0.24, 0, VAULT_DOOR_Z], FACING.east));
  const fuseBox = lend("ncl:power/fuse-box", within(frame, [0, 1.1, BANK_Z[0]], FACING.north));
  const lamps = [
    [-4.5, -3.6],
    [3, -3.6],
    [4, -10.7],
    [-3, -10.7],
  ];
  for (const [x, z] of lamps) {
    const at = within(frame, [x, CEILING_M, z]);
    works.link(fuseBox, works.placeClass("ncl:prop/pendant-lamp", BANK, at));
  }
}

export function buildBankRooms(works: Works, site: Site): void {
  walls(site);
  hall(works, site);
  vault(works, site);
  fittings(works, site.frame);
}
