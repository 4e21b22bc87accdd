// Places for things on the town's streets, away from the circuit and from where the missions start.
import type { World } from "../../../host/runtime/world.ts";
import { rotationOf, yawOf } from "../../../kernel/space/angles.ts";
import { add, lengthOf, scale, subtract } from "../../../kernel/space/pose.ts";

/** Those two lie in this band across the town. */
const [BAND_NORTH_M, BAND_SOUTH_M] = [-60, 240];
const JUNCTION_M = 6;
const CLEAR_WIDTH_M = 3;

/** Hands out stretches of the streets' crowns, each once, nearest the spawn first. */
export class Kerbside {
  readonly #world: World;
  readonly #streets: number[][][];
  #usedM = JUNCTION_M;

  constructor(world: World) {
    const { registry } = world.modSet.catalogue.get("ncl:world/town", "base");
    this.#world = world;
    this.#streets = registry
      .filter(({ kind }) => kind === "road")
      .map(({ route }) => route.path)
      .filter((ends) => ends.every(([, , z]) => z < BAND_NORTH_M || z > BAND_SOUTH_M))
      .sort(([a], [b]) => lengthOf(a) - lengthOf(b));
  }

  /** The middle of the next level, empty stretch of that length, facing along it. */
  take(lengthM: number) {
    for (;;) {
      const [from, to] = this.#streets[0];
      const way = subtract(to, from);
      if (this.#usedM + lengthM > lengthOf(way) - JUNCTION_M) {
        this.#streets.shift();
        this.#usedM = JUNCTION_M;
        continue;
      }
      const heading = scale(way, 1 / lengthOf(way));
      const position = add(from, scale(heading, this.#usedM + lengthM / 2));
      const place = { position, heading, rotation: rotationOf(yawOf(heading)) };
      this.#usedM += lengthM;
      if (this.#isClear(place, lengthM)) return place;
    }
  }

  #isClear({ position, rotation }, lengthM: number): boolean {
    const { queries } = this.#world.state.physics;
    const room = { kind: "box", dims: [CLEAR_WIDTH_M, 3, lengthM] };
    const above = { position: add(position, [0, 1.55, 0]), rotation };
    const hasGround = queries.ray(above.position, [0, -1, 0], 1.6) !== undefined;
    return hasGround && queries.overlaps(room, above).length === 0;
  }
}
