// Bodies in one place cost the square of their number: 300 take most of a second to step. So a mod
// may not overlap many of its own. Other mods' are not counted, so none can crowd out another.
import type { Mod } from "../../mod/mod.ts";
import { scale } from "../../space/pose.ts";
import { type Bounds, boundsAt, boundsOverlap } from "../plans/shape.ts";
import type { Assembly } from "./assembly.ts";
import { Part } from "./part.ts";
import type { Scene } from "./scene.ts";

/** A part may arrive among this many of its owner's that are about as large, or larger. */
export const MAX_OVERLAPS_ON_ARRIVAL = 12;
/** One that has moved in among this many is taken out again. */
export const MAX_OVERLAPS = 64;
/** So that neighbours in a stack do not count. */
const CORE_SHARE = 0.8;

interface Claim {
  owner: Mod;
  bounds: Bounds;
  /** The side of the grid cells that it is filed in. */
  cellM: number;
}

function cellSizeOf({ plan }: Part): number {
  let cellM = 1 / 16;
  while (cellM < 2 * plan.reachM) cellM *= 2;
  return cellM;
}

function claimOf(part: Part): Claim {
  const { centre, halfDims } = boundsAt(part.pose, part.plan.bounds);
  const bounds = { centre, halfDims: scale(halfDims, CORE_SHARE) };
  return { owner: (part.assembly as Assembly).owner, bounds, cellM: cellSizeOf(part) };
}

function crowds(other: Claim, claim: Claim): boolean {
  const isRival = other.owner === claim.owner && other.cellM >= claim.cellM;
  return isRival && boundsOverlap(other.bounds, claim.bounds);
}

/** Up to eight. Distant cells may share a key, which costs only a comparison. */
function cellsUnder({ centre, halfDims }: Bounds, cellM: number): number[] {
  const [low, high] = [-1, 1].map((side) =>
    centre.map((middle, axis) => Math.floor((middle + side * halfDims[axis]) / cellM)),
  );
  const keys: number[] = [];
  for (let x = low[0]; x <= high[0]; x++) {
    for (let y = low[1]; y <= high[1]; y++) {
      for (let z = low[2]; z <= high[2]; z++) keys.push(((x * 1021 + y) * 16_381 + z) | 0);
    }
  }
  return keys;
}

/** How many of its owner's parts the engine knows to be in the part's way, up to `enough`. */
export function overlapsOf(scene: Scene, part: Part, enough: number): number {
  const claim = claimOf(part);
  let count = 0;
  scene.probe.near(claim.bounds, (collider) => {
    const other = scene.solidAt(collider);
    const isOwn = other instanceof Part && other.assembly?.owner === claim.owner;
    if (isOwn && other !== part && crowds(claimOf(other), claim)) count++;
    return count < enough;
  });
  return count;
}

/** The parts that have arrived since the last step, which the engine's queries cannot see yet. */
export class Crowd {
  /** By the size of their cells, and then by cell. */
  readonly #grids = new Map<number, Map<number, Claim[]>>();

  /** If there is room for it, it is counted from now on. */
  admits(scene: Scene, { solids: parts }: Assembly): boolean {
    const claims = parts.map(claimOf);
    const hasRoom = claims.every((claim, index) => {
      const siblings = claims.filter((other) => other !== claim && crowds(other, claim)).length;
      const room = MAX_OVERLAPS_ON_ARRIVAL - siblings - this.#countRound(claim);
      return room >= 0 && overlapsOf(scene, parts[index], room + 1) <= room;
    });
    if (hasRoom) for (const claim of claims) this.#file(claim);
    return hasRoom;
  }

  clear(): void {
    if (this.#grids.size > 0) this.#grids.clear();
  }

  #countRound(claim: Claim): number {
    const found = new Set<Claim>();
    for (const [cellM, grid] of this.#grids) {
      if (cellM < claim.cellM) continue;
      for (const key of cellsUnder(claim.bounds, cellM)) {
        for (const other of grid.get(key) ?? []) if (crowds(other, claim)) found.add(other);
      }
    }
    return found.size;
  }

  #file(claim: Claim): void {
    const grid = this.#grids.get(claim.cellM) ?? new Map<number, Claim[]>();
    this.#grids.set(claim.cellM, grid);
    for (const key of cellsUnder(claim.bounds, claim.cellM)) {
      const cell = grid.get(key) ?? [];
      grid.set(key, cell);
      cell.push(claim);
    }
  }
}
