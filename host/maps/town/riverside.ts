// The river and its two quays.

import type { Vec3 } from "../../../kernel/space/pose.ts";
import { IRON } from "../features/masonry.ts";
import { fence } from "../features/railings.ts";
import { FACING, type Frame, spaced } from "../mesh/frame.ts";
import { paint, shaded } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box, lathe, rectangle, rod } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import { buildBridge } from "./bridge.ts";
import { cover, SETTS, solidGround } from "./ground.ts";
import { buildLanding } from "./landing.ts";
import {
  BED_Y,
  EAST,
  KERB_M,
  middleOf,
  QUAY_ROAD_Z,
  RIVER_Z,
  TIDE_M,
  WATER_Y,
  WEST,
} from "./plan.ts";
import { warehouse } from "./warehouses.ts";
import type { Works } from "./works.ts";

const REACH: Span = [-960, 960];
export const FAR_QUAY_Z: Span = [RIVER_Z[1], RIVER_Z[1] + 18];
/** How far they reach on either side of the bridge. */
export const FAR_WAREHOUSES_M = 180;

/** A length of quay wall that faces +z over the water, with its top at y = 0. */
function quayWall(works: Works, frame: Frame, lengthM: number, isInTown: boolean): void {
  const site = works.site(frame);
  const x = around(0, lengthM);
  const stone = paint("ashlar", 0xb0aca4);
  site.shell.upright(stone, x, [WATER_Y + 0.9, 0], 0, [0.55, 1]);
  site.shell.upright(paint("ashlar", 0x6c7858), x, [BED_Y, WATER_Y + 0.9], 0, [0.2, 0.8]);
  if (!isInTown) return;
  box(site.shell, shaded(stone, 1.3), x, [-0.3, 0.06], [-0.7, 0.12], "ftb");
  fence(site.at([0, 0, -0.35]), [x[0], x[1] - 4], 1.15);
  const bollard: Span[] = [
    [0.2, 0],
    [0.15, 0.4],
    [0.26, 0.52],
    [0.2, 0.62],
    [0, 0.66],
  ];
  lathe(site.trim, IRON, [x[1] - 2, -0.9], bollard);
  site.solidBox(MADE_OF.steel, around(x[1] - 2, 0.36), [0, 0.65], around(-0.9, 0.36));
  works.place("street-lamp", "QUAY", site.at([-6, 0, -1.2], Math.PI).frame);
  if (Math.abs(frame.origin[0]) > 240) return;
  works.place("bench", "QUAY", site.at([0, 0, -3]).frame);
  works.trees.plant("lime", site.at([6, 0, -11]).frame.origin, works.dice("quay", ...frame.origin));
}

/** Stands astride the quay, with its jib over the water towards +z. */
function crane(site: Site): void {
  const { shell } = site;
  const steel = paint("plain", 0x35587c);
  for (const [x, z] of rectangle([-2.4, 2.4], [-2.4, 2.4])) {
    rod(shell, steel, [x, 0, z], [x * 0.55, 7, z * 0.55], 0.26);
    rod(shell, steel, [x * 0.8, 3.2, z * 0.8], [z * 0.55, 7, -x * 0.55], 0.1);
    site.solidBox(MADE_OF.steel, around(x * 0.92, 0.6), [0, 3], around(z * 0.92, 0.6));
  }
  const cab: [Span, Span, Span] = [around(0, 3.2), [7, 10], [-3.2, 1.8]];
  box(shell, steel, ...cab, ALL_SIDES);
  site.solidBox(MADE_OF.steel, ...cab);
  for (const yaw of [FACING.east, FACING.west])
    shell.at([0, 0, 0.4], yaw).picture(GLAZING.panes, around(0, 1.6), [8.2, 9.6], 1.63);
  const [tip, mast]: Vec3[] = [
    [0, 21, 13],
    [0, 14.5, -1.8],
  ];
  for (const x of [-1, 1]) {
    rod(shell, steel, [x, 8, 1.8], tip, [0.28, 0.14]);
    rod(shell, steel, [x, 10, 0], mast, 0.14);
  }
  for (const end of [mast, [0, 6, 13] as const]) rod(shell, IRON, tip, end, 0.04, 3);
  lathe(
    shell,
    IRON,
    [0, 13],
    [
      [0, 5.3],
      [0.25, 5.7],
      [0, 6.2],
    ],
    6,
  );
}

/** It runs east to the sea. A barrage at each end of the map keeps boats in. */
function river(works: Works): void {
  const middle: Frame = { origin: [0, WATER_Y, middleOf(RIVER_Z)], yawRad: FACING.west };
  const size = [RIVER_Z[1] - RIVER_Z[0], WATER_Y - BED_Y, REACH[1] - REACH[0]];
  works.placeClass("core:zone/water", "RIVER", middle, {
    size,
    flowMs: 0.3,
    tideM: TIDE_M,
    drawn: false,
  });
  cover(works.ground, paint("river", 0x46595d), { x: REACH, z: RIVER_Z }, WATER_Y, 250);
  solidGround(works, MADE_OF.turf, { x: REACH, z: RIVER_Z }, [BED_Y - 2, BED_Y]);
  for (const x of REACH) {
    const site = works.site({ origin: [x, 0, middleOf(RIVER_Z)], yawRad: 0 });
    const barrage: [Span, Span, Span] = [around(0, 4), [BED_Y, 3], around(0, size[0])];
    box(site.shell, paint("ashlar", 0xb0aca4), ...barrage);
    site.solidBox(MADE_OF.stone, ...barrage);
  }
}

export function buildRiverside(works: Works): void {
  const { ground } = works;
  const position: [number, number, number] = [-40, KERB_M, RIVER_Z[0] - 6];
  works.registry.push({ id: "QUAY", kind: "quay", name: "Quayside", position });
  works.registry.push({
    id: "RIVER",
    kind: "river",
    name: "The Ouse",
    position: [0, WATER_Y, middleOf(RIVER_Z)],
  });
  works.place("river-wind", "RIVER", { origin: [0, 0, middleOf(RIVER_Z)], yawRad: 0 });
  river(works);
  buildLanding(works);

  const banks: Span[] = [
    [REACH[0], -4],
    [4, REACH[1]],
  ];
  for (const x of banks) {
    const near = { x, z: [QUAY_ROAD_Z + 4, RIVER_Z[0]] as Span };
    ground.level(paint("asphalt", 0xf0f0f0), x, [QUAY_ROAD_Z, near.z[0]]);
    for (const quay of [near, { x, z: FAR_QUAY_Z }]) {
      cover(ground, SETTS, quay, KERB_M, 60);
      box(ground, paint("plain", 0x8c8a86), x, [0, KERB_M], quay.z, "rbl");
      solidGround(works, MADE_OF.stone, quay, [BED_Y, KERB_M]);
    }
    const middles = spaced(...x, 29);
    for (const middle of middles) {
      const lengthM = (x[1] - x[0]) / middles.length;
      const isInTown = middle > WEST && middle < EAST;
      quayWall(
        works,
        { origin: [middle, KERB_M, RIVER_Z[0]], yawRad: FACING.south },
        lengthM,
        isInTown,
      );
      quayWall(
        works,
        { origin: [middle, KERB_M, RIVER_Z[1]], yawRad: FACING.north },
        lengthM,
        isInTown,
      );
    }
  }
  for (const z of [[QUAY_ROAD_Z, RIVER_Z[0]], FAR_QUAY_Z] as Span[]) {
    ground.level(paint("asphalt", 0xf0f0f0), [-4, 4], z);
    solidGround(works, MADE_OF.asphalt, { x: [-4, 4], z }, [BED_Y, 0]);
  }
  buildBridge(works);
  for (const x of [-160, -44, 73, 189]) {
    const site = works.site({ origin: [x, KERB_M, RIVER_Z[0] - 4.5], yawRad: 0 });
    crane(site);
    for (const [along, y] of [
      [5, 0],
      [5.7, 0],
      [6.4, 0],
      [5.35, 0.6],
      [6.05, 0.6],
    ])
      works.place("crate", "QUAY", site.at([along, y, -2]).frame);
  }
  for (const x of spaced(-FAR_WAREHOUSES_M, FAR_WAREHOUSES_M, 40))
    warehouse(works, { origin: [x, KERB_M, FAR_QUAY_Z[1] - 0.5], yawRad: FACING.north }, 34, 18);
}
