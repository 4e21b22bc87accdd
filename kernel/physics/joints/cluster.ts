import { byEntityThenIndex, type Part } from "../bodies/part.ts";
import { isBreakable, type Link, otherEnd } from "./link.ts";

/** Dynamic parts that joints and welds hold together. */
export interface Cluster {
  /** By entity, then by position in the class. */
  parts: Part[];
  breakable: Link[];
  /** It hangs from the world, or from a part that forces do not move. */
  isAnchored: boolean;
  weakestN: number;
  breaksByTorque: boolean;
  /** The last step in which its loads were worked out. */
  checkedInStep: number;
}

/** Upright joints hold an angle and nothing else. */
export function bearsWeight({ constraint }: Link): boolean {
  return constraint.type !== "keepupright";
}

export function clusterFrom(start: Part): Cluster {
  const parts = new Set([start]);
  const breakable = new Set<Link>();
  let isAnchored = false;
  let weakestN = Infinity;
  for (const part of parts) {
    for (const link of part.links) {
      const other = otherEnd(link, part);
      if (other?.isDynamic) parts.add(other);
      else isAnchored ||= bearsWeight(link);
      if (isBreakable(link)) breakable.add(link);
      weakestN = Math.min(weakestN, link.breakForce ?? Infinity);
    }
  }
  return {
    parts: [...parts].sort(byEntityThenIndex),
    breakable: [...breakable],
    isAnchored,
    weakestN,
    breaksByTorque: [...breakable].some(({ breakTorque }) => breakTorque !== undefined),
    checkedInStep: -1,
  };
}

/** Contacts below this cannot add up to half of what would break it, so they may be left out. */
export function negligibleContactN({
  parts,
  isAnchored,
  weakestN,
  breaksByTorque,
}: Cluster): number {
  // Any number of light things may rest on one that is anchored.
  const needsAll = breaksByTorque || (isAnchored && weakestN < Infinity);
  return needsAll ? 0 : weakestN / (2 * parts.length);
}
