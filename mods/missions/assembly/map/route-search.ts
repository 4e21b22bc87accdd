// The shortest drive between two places, by Dijkstra's method, which may take several ticks.
import { effort } from "../effort";
import { Frontier } from "./frontier";
import { Place } from "./place";
import { NO_EXIT, Roads, Spot } from "./roads";
import { Leg, Route } from "./route";

const EXIT_FUEL: i32 = 1500;
const MAX_LEGS: i32 = 1024;
const NO_JUNCTION: i32 = -1;

/** It goes from the road nearest one place to the road nearest the other. */
export class RouteSearch {
  isOver: bool = false;
  /** Once it is over: null if there is no way, or none short enough. */
  route: Route | null = null;
  private start: Spot | null = null;
  private end: Spot | null = null;
  private readonly frontier: Frontier = new Frontier();
  /** By junction. */
  private readonly distanceM: Float32Array;
  private readonly arrivedBy: Int32Array;
  /** The junction whose exits are being tried, and the next of them. */
  private junction: i32 = NO_JUNCTION;
  private exit: i32 = NO_EXIT;
  /** Where the shortest drive so far joins the last road. */
  private lastJunction: i32 = NO_JUNCTION;

  constructor(
    private readonly roads: Roads,
    private readonly origin: Place,
    private readonly destination: Place,
    private shortestM: f32 = Infinity,
  ) {
    const junctions = roads.firstExit.length;
    this.distanceM = new Float32Array(junctions).fill(Infinity);
    this.arrivedBy = new Int32Array(junctions);
    effort.spend(12 * junctions);
  }

  step(): void {
    if (!this.start) {
      this.start = this.roads.spotNearest(this.origin);
      this.isOver = !this.start;
    } else if (!this.end) {
      this.end = this.roads.spotNearest(this.destination);
      if (this.end) this.setOff(this.start as Spot, this.end as Spot);
      else this.isOver = true;
    } else if (this.exit !== NO_EXIT) this.tryExit();
    else if (!this.frontier.isEmpty && this.frontier.nearestM < this.shortestM) this.visitNearest();
    else this.finish(this.start as Spot);
    effort.spend(EXIT_FUEL);
  }

  private setOff(start: Spot, end: Spot): void {
    const roads = this.roads;
    const isTwoWay = !roads.isOneWay[start.road];
    this.reach(roads.to[start.road], roads.lengthM[start.road] - start.alongM, NO_EXIT);
    if (isTwoWay || start.alongM === 0) this.reach(roads.from[start.road], start.alongM, NO_EXIT);
    const direct = new Leg(start.road, start.alongM, end.alongM);
    const canGoDirect = start.road === end.road && (isTwoWay || end.alongM >= start.alongM);
    if (!canGoDirect || direct.lengthM > this.shortestM) return;
    this.shortestM = direct.lengthM;
    this.route = new Route(roads, [direct]);
  }

  private reach(junction: i32, distanceM: f32, exit: i32): void {
    if (distanceM >= this.distanceM[junction]) return;
    this.distanceM[junction] = distanceM;
    this.arrivedBy[junction] = exit;
    this.frontier.add(junction, distanceM);
  }

  private visitNearest(): void {
    const distanceM = this.frontier.nearestM;
    const junction = this.frontier.takeNearest();
    if (distanceM > this.distanceM[junction]) return;
    this.junction = junction;
    this.exit = this.roads.firstExit[junction];
    const last = this.lastLegFrom(junction);
    if (!last || distanceM + last.lengthM > this.shortestM) return;
    this.shortestM = distanceM + last.lengthM;
    this.lastJunction = junction;
  }

  private tryExit(): void {
    const roads = this.roads;
    const road = this.exit >> 1;
    const next = this.exit & 1 ? roads.from[road] : roads.to[road];
    this.reach(next, this.distanceM[this.junction] + roads.lengthM[road], this.exit);
    this.exit = roads.nextExit[this.exit];
  }

  /** Null unless the last road can be joined there. */
  private lastLegFrom(junction: i32): Leg | null {
    const end = this.end as Spot;
    const road = end.road;
    const lengthM = this.roads.lengthM[road];
    const canJoinAtStart = junction === this.roads.from[road];
    const canReverse = !this.roads.isOneWay[road] || end.alongM === lengthM;
    const canJoinAtEnd = junction === this.roads.to[road] && canReverse;
    // A loop has both of its ends at one junction.
    if (canJoinAtEnd && (!canJoinAtStart || end.alongM > lengthM / 2))
      return new Leg(road, lengthM, end.alongM);
    return canJoinAtStart ? new Leg(road, 0, end.alongM) : null;
  }

  private finish(start: Spot): void {
    this.isOver = true;
    let junction = this.lastJunction;
    if (junction === NO_JUNCTION) return;
    const roads = this.roads;
    const legs = [this.lastLegFrom(junction) as Leg];
    while (this.arrivedBy[junction] !== NO_EXIT) {
      if (legs.length === MAX_LEGS) return;
      const exit = this.arrivedBy[junction];
      const road = exit >> 1;
      const lengthM = roads.lengthM[road];
      legs.push(exit & 1 ? new Leg(road, lengthM, 0) : new Leg(road, 0, lengthM));
      junction = exit & 1 ? roads.to[road] : roads.from[road];
      effort.spend(EXIT_FUEL);
    }
    const lengthM = roads.lengthM[start.road];
    const wentForwards =
      junction === roads.to[start.road] && this.distanceM[junction] === lengthM - start.alongM;
    legs.push(new Leg(start.road, start.alongM, wentForwards ? lengthM : 0));
    this.route = new Route(roads, legs.reverse());
  }
}
