// Where a guest draws what it does not leave to the mirror. When a thing's path is revised, or passes
// between the two, the picture goes on from where it was and closes the gap.
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import {
  add,
  compose,
  lengthOf,
  multiply,
  NO_ROTATION,
  type Pose,
  relativeTo,
  scale,
  subtract,
} from "../../../kernel/space/pose.ts";
import type { Mirror } from "../mirror/mirror.ts";
import { blendRotations } from "../wire/state/lane-codecs.ts";
import { turnBetween } from "./turns.ts";

/** One tick of a thing's motion, as it is now thought to have gone. */
export interface Path {
  before: Pose;
  now: Pose;
  /** By part, for those that move apart from the first. */
  parts?: readonly (Pose | undefined)[];
}

/** Of a gap, in each tick. */
const CLOSED_SHARE = 0.12;
/** A gap closes no faster than this plus half the thing's speed, so that nothing seems to reverse. */
const CLOSING_MS = 5;
/** A gap wider than this plus a second's travel is a teleport, and is not eased. */
const TELEPORT_M = 4;
/** The mirror eases the rest. */
const HANDED_BACK_M = 0.5;

/** `travelM` is the farthest that it has lately gone in a tick. */
function eased(drawn: Pose, { before, now }: Path, travelM: number): Pose {
  const gap = subtract(drawn.position, before.position);
  const gapM = lengthOf(gap);
  if (gapM > TELEPORT_M + travelM * TICKS_PER_SECOND) return now;
  const closedM = Math.min(gapM * CLOSED_SHARE, CLOSING_MS / TICKS_PER_SECOND + travelM / 2);
  const turn = turnBetween(before.rotation, drawn.rotation);
  return {
    position: gapM > 0 ? add(now.position, scale(gap, 1 - closedM / gapM)) : now.position,
    rotation: multiply(blendRotations(NO_ROTATION, turn, 1 - CLOSED_SHARE), now.rotation),
  };
}

export class Redrawing {
  /** By entity and part, as of the last tick. */
  poses = new Map<number, (Pose | undefined)[]>();
  readonly #mirror: Mirror;
  #travelsM = new Map<number, number>();
  #lastShownTick = 0;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  /** It is next drawn where it is. */
  forget(eid: number): void {
    this.poses.delete(eid);
  }

  /** Once a tick. What had a path and has none now makes its way back to the mirror's. */
  draw(paths: ReadonlyMap<number, Path>): void {
    const [earlier, earlierTravelsM] = [this.poses, this.#travelsM];
    this.poses = new Map();
    this.#travelsM = new Map();
    for (const eid of new Set([...paths.keys(), ...earlier.keys()])) {
      const path = paths.get(eid) ?? this.#shownPath(eid);
      if (!path) continue;
      const drawn = earlier.get(eid)?.[0] ?? this.#shownPath(eid)?.before ?? path.before;
      const wentM = lengthOf(subtract(path.now.position, path.before.position));
      const travelM = Math.max(wentM, (earlierTravelsM.get(eid) ?? 0) * (1 - CLOSED_SHARE / 8));
      const first = eased(drawn, path, travelM);
      const isBack = lengthOf(subtract(first.position, path.now.position)) < HANDED_BACK_M;
      if (isBack && !paths.has(eid)) continue;
      const parts = (path.parts ?? []).map(
        (pose) => pose && compose(first, relativeTo(path.now, pose)),
      );
      this.poses.set(eid, [first, ...parts.slice(1)]);
      this.#travelsM.set(eid, travelM);
    }
    this.#lastShownTick = this.#mirror.shownTick;
  }

  #shownPath(eid: number): Path | undefined {
    const before = this.#mirror.poseAt(eid, this.#lastShownTick);
    const now = this.#mirror.poseAt(eid, this.#mirror.shownTick);
    return before && now && { before, now };
  }
}
