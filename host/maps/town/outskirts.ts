// A high wall round the town, and the woods beyond it that fade into the fog.
import { wall } from "../features/masonry.ts";
import { distance, type Point, spaced, within, yawAlong } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import { around, box } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { cover, GRASS, layBlock, solidGround } from "./ground.ts";
import { EAST, KERB_M, NORTH, QUAY_ROAD_Z, RIVER_Z, WEST } from "./plan.ts";
import { FAR_QUAY_Z, FAR_WAREHOUSES_M } from "./riverside.ts";
import type { Works } from "./works.ts";

const LIMIT_M = 960;
const WALL_M = 2.6;
const SET_BACK_M = 6.6;

/** The wall's outside is on the left of its direction. */
function boundary(works: Works, from: Point, to: Point): void {
  const dice = works.dice("boundary", ...from);
  const start = { origin: [from[0], 0, from[1]], yawRad: yawAlong(from, to) } as const;
  const middles = spaced(0, distance(from, to), 60);
  const x = around(0, distance(from, to) / middles.length);
  const stone = paint("ashlar", 0xb0aca0);
  for (const middle of middles) {
    const site = works.site(within(start, [middle, 0, 0]));
    wall(site.shell, stone, x, WALL_M);
    box(site.shell, stone, x, [0, WALL_M], [-0.5, 0], "rblt");
    site.solidBox(MADE_OF.stone, x, [0, WALL_M], [-0.5, 0]);
    for (const along of spaced(...x, 15)) {
      const { origin } = site.at([along, KERB_M, -dice.between(4, 16)]).frame;
      const isBesideWarehouses = Math.abs(origin[0]) > FAR_WAREHOUSES_M + 4;
      if (origin[2] < QUAY_ROAD_Z - 8 || (origin[2] > FAR_QUAY_Z[1] && isBesideWarehouses))
        works.trees.plant("oak", origin, dice);
    }
  }
}

export function buildOutskirts(works: Works): void {
  layBlock(works, { x: [-LIMIT_M, LIMIT_M], z: [-LIMIT_M, NORTH] }, GRASS, 120);
  layBlock(works, { x: [-LIMIT_M, WEST], z: [NORTH, QUAY_ROAD_Z] }, GRASS, 120);
  layBlock(works, { x: [EAST, LIMIT_M], z: [NORTH, QUAY_ROAD_Z] }, GRASS, 120);
  const south = { x: [-LIMIT_M, LIMIT_M], z: [FAR_QUAY_Z[1], LIMIT_M] } as const;
  cover(works.ground, GRASS, south, KERB_M, 120);
  solidGround(works, MADE_OF.turf, south, [-2, KERB_M]);
  solidGround(works, MADE_OF.asphalt, { x: south.x, z: [-LIMIT_M, QUAY_ROAD_Z + 4] }, [-2, 0]);

  const [west, east, north] = [WEST - SET_BACK_M, EAST + SET_BACK_M, NORTH - SET_BACK_M];
  boundary(works, [west, RIVER_Z[0]], [west, north]);
  boundary(works, [west, north], [east, north]);
  boundary(works, [east, north], [east, RIVER_Z[0]]);
  boundary(works, [east, RIVER_Z[1]], [east, FAR_QUAY_Z[1]]);
  boundary(works, [east, FAR_QUAY_Z[1]], [west, FAR_QUAY_Z[1]]);
  boundary(works, [west, FAR_QUAY_Z[1]], [west, RIVER_Z[1]]);
}
