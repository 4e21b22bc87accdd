import { catalogue, random, Value } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { Place } from "../map/place";
import { RouteSearch } from "../map/route-search";
import { Survey } from "../map/survey";
import { Choice, Picker } from "./picker";

const MAX_TRIES: i32 = 100;

/** Tries the registry's entries of one kind until one fits. */
export class EntryPicker extends Picker {
  private readonly leastM: f32;
  private readonly mostM: f32;
  private readonly isByRoad: bool;
  private readonly needsName: bool;
  private readonly wantsNearest: bool;
  private untried: i32[] = [];
  private tries: i32 = 0;
  private candidate: Choice | null = null;
  private search: RouteSearch | null = null;

  constructor(
    pick: Value,
    private readonly survey: Survey,
    private readonly origin: Place,
    private readonly taken: Set<string>,
  ) {
    super();
    const leastM = pick.get("distanceM").at(0).number();
    const mostM = pick.get("distanceM").at(1).number(Infinity);
    const isByRoad = pick.get("byRoad").flag;
    this.leastM = leastM;
    this.mostM = mostM;
    this.isByRoad = isByRoad;
    this.needsName = pick.get("named").flag;
    this.wantsNearest = pick.get("nearest").flag;
    // A drive is never shorter than the straight line, but may be any amount longer.
    const straightM: f32 = isByRoad ? 0 : leastM;
    this.untried = survey.entriesAround(origin, pick.get("kind").text, straightM, mostM);
  }

  step(): void {
    const search = this.search;
    if (search && !search.isOver) search.step();
    else if (search) {
      const route = search.route;
      if (route && route.lengthM >= this.leastM) this.settle(this.candidate);
      this.search = null;
    } else if (this.untried.length === 0 || this.tries === MAX_TRIES) this.settle(null);
    else this.consider(`/registry/${this.takeUntried()}`);
  }

  private consider(entry: string): void {
    const base = catalogue.base();
    effort.spend(3 * READ_FUEL);
    const id = base.text(`${entry}/id`);
    if (this.taken.has(id) || (this.needsName && !base.has(`${entry}/name`))) return;
    const place = Place.at(base.vector(`${entry}/position`));
    this.tries++;
    this.candidate = new Choice(id, place);
    if (!this.isByRoad) this.settle(this.candidate);
    else this.search = new RouteSearch(this.survey.roads, this.origin, place, this.mostM);
  }

  private takeUntried(): i32 {
    const index = this.wantsNearest ? this.indexOfNearest() : random.below(this.untried.length);
    const entry = this.untried[index];
    this.untried[index] = this.untried[this.untried.length - 1];
    this.untried.pop();
    return entry;
  }

  private indexOfNearest(): i32 {
    let nearest = 0;
    let nearestM: f32 = Infinity;
    for (let index = 0; index < this.untried.length; index++) {
      const awayM = this.survey.distanceOf(unchecked(this.untried[index]), this.origin);
      if (awayM >= nearestM) continue;
      nearest = index;
      nearestM = awayM;
    }
    effort.spend(60 * this.untried.length);
    return nearest;
  }
}
