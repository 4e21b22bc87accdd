// The river, its two quays, the bridge between them and the warehouses.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { IRON, plainOpening, type Range, range } from "../features/masonry.ts";
import { fence } from "../features/railings.ts";
import { linear } from "../mesh/colour.ts";
import { FACING, type Frame, spaced, within } from "../mesh/frame.ts";
import { paint, shaded } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, box, lathe, rectangle, rod } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import { cover, FLAGS, SETTS, solidGround } from "./ground.ts";
import { buildLanding } from "./landing.ts";
import {
  BED_Y,
  type Block,
  EAST,
  KERB_M,
  middleOf,
  plotOf,
  QUAY_ROAD_Z,
  RIVER_Z,
  TIDE_M,
  WATER_Y,
  WEST,
} from "./plan.ts";
import type { Works } from "./works.ts";

const REACH: Span = [-960, 960];
export const FAR_QUAY_Z: Span = [RIVER_Z[1], RIVER_Z[1] + 18];
const BRIDGE_HALF_M = 7;
/** How far they reach on either side of the bridge. */
export const FAR_WAREHOUSES_M = 180;
const BRIDGE_GREEN = paint("plain", 0x3f6b56);
const FIRMS = [
  "Ouse Flour Mills",
  "Keel & Co.",
  "Bonded Stores",
  "Northern Ropery",
  "Maltings",
  "Hedley Shipping",
];

function warehouse(works: Works, frame: Frame, lengthM: number, depthM: number): void {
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

/** A steel arch that carries the road on hangers. Its x axis crosses the river. */
function bridge(works: Works): void {
  const site = works.site({ origin: [0, 0, middleOf(RIVER_Z)], yawRad: FACING.east });
  const halfM = (RIVER_Z[1] - RIVER_Z[0]) / 2;
  const span: Span = [-halfM, halfM];
  site.shell.level(paint("asphalt", 0xf0f0f0), span, [-4, 4]);
  box(site.shell, BRIDGE_GREEN, span, [-1.1, KERB_M], around(0, 2 * BRIDGE_HALF_M), "fbu");
  site.solidBox(MADE_OF.asphalt, span, [-1.1, 0], around(0, 2 * BRIDGE_HALF_M));
  const panels = 14;
  const chord = (n: number, riseM: number, footM: number, z: number): Vec3 => {
    const along = (2 * n) / panels - 1;
    return [along * halfM, footM + riseM * (1 - along * along), z];
  };
  for (const yaw of [0, Math.PI]) {
    const side = site.at([0, 0, 0], yaw);
    const z = BRIDGE_HALF_M + 0.3;
    box(side.shell, FLAGS, span, [0, KERB_M], [4, BRIDGE_HALF_M], "tb");
    side.solidBox(MADE_OF.stone, span, [0, KERB_M], [4, BRIDGE_HALF_M]);
    fence(side.at([0, KERB_M, BRIDGE_HALF_M - 0.1]), span, 1.3);
    for (let n = 0; n <= panels; n++) {
      const [lower, upper] = [chord(n, 20, -1.5, z), chord(n, 17, 4.5, z)];
      const member = (to: Vec3, from: Vec3, radiusM: number): void =>
        rod(side.shell, BRIDGE_GREEN, [from, to], radiusM);
      member(lower, upper, 0.2);
      if (lower[1] > 1) member(lower, [lower[0], 0, z], 0.08);
      if (lower[1] > 7) member(upper, [upper[0], upper[1], 0], 0.18);
      if (n === panels) continue;
      member(lower, chord(n + 1, 20, -1.5, z), 0.48);
      member(upper, chord(n + 1, 17, 4.5, z), 0.4);
      member(
        n < panels / 2 ? upper : lower,
        n < panels / 2 ? chord(n + 1, 20, -1.5, z) : chord(n + 1, 17, 4.5, z),
        0.15,
      );
    }
    for (const end of span) {
      const pylon: [Span, Span, Span] = [
        around(end, 4),
        [BED_Y, 8],
        [BRIDGE_HALF_M - 0.2, BRIDGE_HALF_M + 3],
      ];
      box(side.shell, paint("ashlar", 0xd4d4d4), ...pylon);
      box(
        side.shell,
        paint("ashlar"),
        around(end, 4.5),
        [7, 7.5],
        [BRIDGE_HALF_M - 0.45, BRIDGE_HALF_M + 3.25],
        "frbltu",
      );
      side.solidBox(MADE_OF.stone, ...pylon);
    }
  }
}

/** Stands astride the quay, with its jib over the water towards +z. */
function crane(site: Site): void {
  const { shell } = site;
  const steel = paint("plain", 0x35587c);
  for (const [x, z] of rectangle([-2.4, 2.4], [-2.4, 2.4])) {
    rod(
      shell,
      steel,
      [
        [x, 0, z],
        [x * 0.55, 7, z * 0.55],
      ],
      0.26,
    );
    rod(
      shell,
      steel,
      [
        [x * 0.8, 3.2, z * 0.8],
        [z * 0.55, 7, -x * 0.55],
      ],
      0.1,
    );
    site.solidBox(MADE_OF.steel, around(x * 0.92, 0.6), [0, 3], around(z * 0.92, 0.6));
  }
  const cab: [Span, Span, Span] = [around(0, 3.2), [7, 10], [-3.2, 1.8]];
  box(shell, steel, ...cab, "frbltu");
  site.solidBox(MADE_OF.steel, ...cab);
  for (const yaw of [FACING.east, FACING.west])
    shell.at([0, 0, 0.4], yaw).picture(GLAZING.panes, around(0, 1.6), [8.2, 9.6], 1.63);
  const [tip, mast]: Vec3[] = [
    [0, 21, 13],
    [0, 14.5, -1.8],
  ];
  for (const x of [-1, 1]) {
    rod(shell, steel, [[x, 8, 1.8], tip], [0.28, 0.14]);
    rod(shell, steel, [[x, 10, 0], mast], 0.14);
  }
  for (const end of [mast, [0, 6, 13] as const]) rod(shell, IRON, [tip, end], 0.04, 3);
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
  bridge(works);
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
