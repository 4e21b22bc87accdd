// What one guest has yet to be told, of one share. Its work follows what changes, not what exists.
import { PASSING } from "../wire/state/packet.ts";
import { type Item, NOT_HELD, type Place } from "./item.ts";

/** What one guest holds of one item. */
export class Copy {
  readonly item: Item;
  readonly backlog: Backlog;
  version = NOT_HELD;
  digest = 0;
  /** A change is not sent before this. Its priority grows with each tick that it is late. */
  dueTick = 0;
  // As the last survey found them.
  everyTicks = 0;
  priority = 0;
  /** The item has gone, or is out of range. */
  isUnwanted = false;

  constructor(item: Item, backlog: Backlog) {
    this.item = item;
    this.backlog = backlog;
  }
}

/** Where a guest is, and when. */
export interface Viewpoint {
  x: number;
  z: number;
  tick: number;
}

/** What is held is kept this much further out, so that nothing flickers at the edge. */
const KEPT_BEYOND = 1.25;
/** What is out of range is looked at again once in this many surveys. */
const FAR_ROUND = 15;
const MAX_FAR_SURVEYED = 256;
/** A one-shot that has found no room for this long is dropped. */
const PASSING_TICKS = 30;
/** Added to a distance, so that the very nearest do not outrank all else. */
const NEARNESS_M = 10;

export function distanceTo(place: Place | undefined, { x, z }: Viewpoint): number {
  if (!place) return 0;
  const eastM = place.x - x;
  const southM = place.z - z;
  return Math.max(0, Math.sqrt(eastM * eastM + southM * southM) - place.radiusM);
}

/** Undefined if that is out of range. */
export function everyTicksAt({ cadence }: Item, distanceM: number): number | undefined {
  for (let band = 0; band < cadence.length; band++) {
    if (distanceM <= cadence[band].withinM) return cadence[band].everyTicks;
  }
  return undefined;
}

function isForgotten({ item, version }: Copy): boolean {
  return item.isGone && version === NOT_HELD;
}

function removeAt(copies: Copy[], index: number): void {
  const last = copies.pop() as Copy;
  if (index < copies.length) copies[index] = last;
}

export class Backlog {
  readonly weight: number;
  /** Those that the last survey found should be sent now. */
  readonly due: Copy[] = [];
  /** Bytes that it has been given towards an entry which is larger than its turn. */
  savings = 0;
  /** How many more that entry needs. */
  shortfall = 0;
  /** This packet cannot make that up, so nothing of the share is looked at or encoded for it. */
  isSaving = false;
  readonly #viewpoint: Viewpoint;
  #near: Copy[] = [];
  /** Out of range, and not held. */
  #far: Copy[] = [];
  #nextNear = 0;
  #nextFar = 0;
  #sweepAt = 64;

  constructor(weight: number, viewpoint: Viewpoint) {
    this.weight = weight;
    this.#viewpoint = viewpoint;
  }

  enlist(copy: Copy): void {
    copy.dueTick = Math.max(copy.dueTick, this.#viewpoint.tick);
    this.#near.push(copy);
    if (this.#near.length + this.#far.length < this.#sweepAt) return;
    // Items can come and go faster than they are surveyed, or while the guest is not reading.
    this.#near = this.#near.filter((one) => !isForgotten(one) && !this.#hasPassed(one));
    this.#far = this.#far.filter((one) => !isForgotten(one));
    this.#sweepAt = 2 * (this.#near.length + this.#far.length) + 64;
  }

  hurry(copy: Copy): void {
    copy.dueTick = Math.min(copy.dueTick, this.#viewpoint.tick);
  }

  /** Fills `due` from at most `limit` copies, and starts from the next one another time. */
  survey(limit: number): void {
    while (this.due.length > 0) this.due.pop();
    if (this.#far.length > 0) this.#surveyFar();
    const near = this.#near;
    if (near.length <= limit || this.#nextNear >= near.length) this.#nextNear = 0;
    for (let left = limit; left > 0 && this.#nextNear < near.length; left--) {
      if (this.#stays(near[this.#nextNear])) this.#nextNear++;
      else removeAt(near, this.#nextNear);
    }
  }

  #surveyFar(): void {
    const far = this.#far;
    const count = Math.min(Math.ceil(far.length / FAR_ROUND), MAX_FAR_SURVEYED);
    for (let left = count; left > 0 && far.length > 0; left--) {
      if (this.#nextFar >= far.length) this.#nextFar = 0;
      const copy = far[this.#nextFar];
      const { item } = copy;
      if (
        !item.isGone &&
        everyTicksAt(item, distanceTo(item.place, this.#viewpoint)) === undefined
      ) {
        this.#nextFar++;
        continue;
      }
      removeAt(far, this.#nextFar);
      copy.dueTick = this.#viewpoint.tick;
      this.#near.push(copy);
    }
  }

  #hasPassed({ item, version, dueTick }: Copy): boolean {
    if (item.id !== PASSING) return false;
    return version !== NOT_HELD || this.#viewpoint.tick > dueTick + PASSING_TICKS;
  }

  /** Whether it stays among the near. If it is due, it is added to those. */
  #stays(copy: Copy): boolean {
    const { tick } = this.#viewpoint;
    if (tick < copy.dueTick) return true;
    const { item, version } = copy;
    if (isForgotten(copy) || this.#hasPassed(copy)) return false;
    if (!item.isGone && version === item.version && !item.refresh) return this.#settle(copy);
    const distanceM = distanceTo(item.place, this.#viewpoint);
    let everyTicks = item.isGone ? undefined : everyTicksAt(item, distanceM);
    if (version !== NOT_HELD && !item.isGone) {
      everyTicks ??= everyTicksAt(item, distanceM / KEPT_BEYOND);
    }
    if (everyTicks === undefined && version === NOT_HELD) {
      if (item.id !== PASSING) this.#far.push(copy);
      return false;
    }
    if (everyTicks !== undefined && item.refresh) {
      item.refresh();
      item.refresh = undefined;
      if (version === item.version) return this.#settle(copy);
    }
    copy.isUnwanted = everyTicks === undefined;
    copy.everyTicks = everyTicks ?? 0;
    const lateTicks = Math.max(0, tick - copy.dueTick);
    copy.priority = (lateTicks + 2) / ((copy.isUnwanted ? 0 : distanceM) + NEARNESS_M);
    this.due.push(copy);
    return true;
  }

  #settle(copy: Copy): false {
    copy.item.settle(copy);
    return false;
  }
}
