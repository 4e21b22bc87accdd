import { effort } from "../effort";
import { Place } from "./place";
import { Roads } from "./roads";

/** Part of one road, by distances along it. It runs backwards if it ends before it starts. */
export class Leg {
  constructor(
    readonly road: i32,
    readonly startM: f32,
    readonly endM: f32,
  ) {}

  get lengthM(): f32 {
    return abs(this.endM - this.startM);
  }
}

export class Route {
  lengthM: f32 = 0;

  /** There is at least one leg. */
  constructor(
    private readonly roads: Roads,
    private readonly legs: Leg[],
  ) {
    for (let index = 0; index < legs.length; index++) this.lengthM += legs[index].lengthM;
  }

  /** On the centre line, facing the way that the route goes. */
  placeAt(fraction: f32): Place {
    let leftM = fraction * this.lengthM;
    let index = 0;
    while (index + 1 < this.legs.length && leftM >= this.legs[index].lengthM) {
      leftM -= this.legs[index++].lengthM;
    }
    // A route that ends at a junction may end with a leg of no length, which has no direction.
    if (index > 0 && this.legs[index].lengthM === 0) leftM = this.legs[--index].lengthM;
    effort.spend(80 * index);
    const leg = this.legs[index];
    const isBackwards = leg.endM < leg.startM;
    const goneM = min(leftM, leg.lengthM);
    return this.roads.placeOn(leg.road, leg.startM + (isBackwards ? -goneM : goneM), isBackwards);
  }
}
