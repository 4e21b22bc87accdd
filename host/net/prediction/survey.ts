// Which of a mirror's things are near enough to matter to a guest's own kernel.
import { lengthOf, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { MirroredThing } from "../mirror/things.ts";

/** From the nearest point of a thing. Two vehicles close by under half of it between surveys. */
const NEAR_M = 32;
/** One that is near stays so for this much further. */
const SLACK_M = 8;
/** Vehicles within this are drawn ahead of the mirror's picture, the more so the nearer they are. */
export const TRAFFIC_M = 120;

interface Build {
  reachM: number;
  isVehicle: boolean;
}

export interface Surroundings {
  near: Set<MirroredThing>;
  /** The entities of vehicles. */
  traffic: number[];
}

/** It makes no garbage, since it is asked of everything in the world. */
function distanceM(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

export class Surveyor {
  readonly #state: WorldState;
  readonly #mirror: Mirror;
  /** By class. Undefined for an id that is of no class. */
  readonly #builds = new Map<string, Build | undefined>();

  constructor(state: WorldState, mirror: Mirror) {
    this.#state = state;
    this.#mirror = mirror;
  }

  isVehicle({ classId }: MirroredThing): boolean {
    return this.#buildOf(classId)?.isVehicle ?? false;
  }

  /** Debris is left out, and so is whatever has no row yet. */
  around(centre: Vec3, wasNear: (eid: number) => boolean): Surroundings {
    const found: Surroundings = { near: new Set(), traffic: [] };
    for (const thing of this.#mirror.things.values()) {
      const build = thing.eid > 0 && thing.rows[0] && this.#buildOf(thing.classId);
      if (!build) continue;
      let awayM = Infinity;
      for (let part = 0; part < thing.rows.length; part++) {
        const row = thing.rows[part];
        if (row) awayM = Math.min(awayM, distanceM(row.position, centre) - build.reachM);
      }
      if (build.isVehicle && awayM <= TRAFFIC_M) found.traffic.push(thing.eid);
      if (awayM > NEAR_M + SLACK_M) continue;
      if (awayM <= NEAR_M || wasNear(thing.eid)) found.near.add(thing);
    }
    return found;
  }

  #buildOf(classId: string): Build | undefined {
    if (!this.#builds.has(classId)) this.#builds.set(classId, this.#measure(classId));
    return this.#builds.get(classId);
  }

  #measure(classId: string): Build | undefined {
    const { vocabulary, physics, players } = this.#state;
    if (!vocabulary.classes.find(classId)) return undefined;
    const parts = physics.blueprints.of(classId)?.parts ?? [];
    return {
      reachM: Math.max(0, ...parts.map(({ centre, reachM }) => lengthOf(centre) + reachM)),
      isVehicle: players.seatsIn(classId).some(({ driver }) => driver),
    };
  }
}
