// The work of a contact grows with the product of the two shapes' pieces: thirteen bodies of sixteen
// hulls, in one place, take ten seconds to step. So a step has only so much for intricate shapes, and
// the pairs past that pass through each other. It is counted, not timed, so every machine agrees.
import type { Mod } from "../../mod/mod.ts";
import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import { add, lengthOf, relativeTo } from "../../space/pose.ts";
import { regionOf, weightWithin } from "../plans/intricacy.ts";
import { boundsAt } from "../plans/shape.ts";
import { Part, type Solid } from "./part.ts";

/** Up to this, a closer estimate would cost more than it could save. */
const ROUGH_ENOUGH = 16;
const REGIONS_SEARCHED_PER_UNIT = 128;
const MARGIN_M = 0.1;

function ownerOf(solid: Solid): Mod | undefined {
  return solid instanceof Part ? solid.assembly?.owner : undefined;
}

function strideOf(solid: Solid): number {
  return solid instanceof Part ? lengthOf(solid.velocity) / TICKS_PER_SECOND : 0;
}

/** The weight of as much of `solid` as `other` could reach in a step. */
function weightNear(solid: Solid, other: Solid): number {
  const region = regionOf(solid.shape);
  if (region.inner.length <= 1 || other.shape.kind === "ground") return region.weight;
  const pose = relativeTo(solid.colliderPose, other.colliderPose);
  const { centre, halfDims } = boundsAt(pose, regionOf(other.shape).bounds);
  const slackM = MARGIN_M + strideOf(solid) + strideOf(other);
  return weightWithin(region, { centre, halfDims: add(halfDims, [slackM, slackM, slackM]) });
}

function workOf(a: Solid, b: Solid): number {
  const [first, second] = [regionOf(a.shape), regionOf(b.shape)];
  if (first.weight * second.weight <= ROUGH_ENOUGH) return first.weight * second.weight;
  const searched = first.inner.length + second.inner.length;
  return weightNear(a, b) * weightNear(b, a) + Math.ceil(searched / REGIONS_SEARCHED_PER_UNIT);
}

/** Each pair of mods has its own, so that none can use up what another's things rest on. */
export class ContactBudget {
  readonly #allowed: number;
  readonly #onRefusal: (mod: Mod) => void;
  readonly #spent = new Map<string, number>();

  constructor(allowed: number, onRefusal: (mod: Mod) => void = () => {}) {
    this.#allowed = allowed;
    this.#onRefusal = onRefusal;
  }

  renew(): void {
    if (this.#spent.size > 0) this.#spent.clear();
  }

  admits(a: Solid, b: Solid): boolean {
    const [first = "", second = ""] = [ownerOf(a)?.id, ownerOf(b)?.id];
    const account = first < second ? `${first} ${second}` : `${second} ${first}`;
    const spent = this.#spent.get(account) ?? 0;
    const total = spent + (spent < this.#allowed ? workOf(a, b) : 1);
    if (total <= this.#allowed) {
      this.#spent.set(account, total);
      return true;
    }
    // The estimate was work too.
    this.#spent.set(account, spent + ROUGH_ENOUGH);
    const culprit = ownerOf(regionOf(a.shape).weight > regionOf(b.shape).weight ? a : b);
    if (culprit) this.#onRefusal(culprit);
    return false;
  }
}
