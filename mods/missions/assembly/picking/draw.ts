import { Document, SessionRequest, Value } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { Place } from "../map/place";
import { RouteSearch } from "../map/route-search";
import { surveyed } from "../map/survey";
import { EntryPicker } from "./entry-picker";
import { pickAmong, pickBetween } from "./literal-pick";
import { Choice, Picker } from "./picker";
import { RoutePicker } from "./route-picker";

const START = "start";
/** One choice may leave nothing that fits the next, so it all begins again this many times. */
const MAX_ROUNDS: i32 = 4;
const ITEM_FUEL: i32 = 1000;

/** Chooses all of a mission's params for one run. */
export class Draw {
  /** The param that nothing fitted, once it has given up. */
  unmet: string = "";
  private readonly names: string[];
  private readonly choices: Map<string, Choice> = new Map<string, Choice>();
  private readonly taken: Set<string> = new Set<string>();
  private readonly points: Set<string> = new Set<string>();
  /** The last is being chosen. One that is measured from another waits under it. */
  private waiting: string[];
  private picker: Picker | null = null;
  private search: RouteSearch | null = null;
  private searchedEnds: string = "";
  private round: i32 = 1;

  constructor(
    private readonly mission: Document,
    private readonly marker: Place,
  ) {
    const names = mission.keys("/params");
    this.names = names;
    this.waiting = names.slice().reverse();
    effort.spend(READ_FUEL * (1 + names.length));
  }

  get isComplete(): bool {
    return this.waiting.length === 0;
  }

  /** Goes on for as long as this tick allows. */
  advance(): void {
    while (!this.isComplete && this.unmet === "" && effort.isLeft()) {
      const name = this.waiting[this.waiting.length - 1];
      const picker = this.picker;
      if (!picker) this.begin(name);
      else if (picker.isOver) this.accept(name, picker.choice);
      else picker.step();
    }
  }

  bindTo(request: SessionRequest): void {
    for (let index = 0; index < this.names.length; index++) {
      const name = this.names[index];
      const choice = this.choices.get(name);
      const place = choice.place;
      if (place && this.points.has(name)) request.bindPoint(name, place.position, place.yawRad);
      else request.bind(name, choice.text);
    }
  }

  private begin(name: string): void {
    effort.spend(3 * READ_FUEL);
    if (this.choices.has(name)) {
      this.waiting.pop();
      return;
    }
    const param = this.mission.read(`/params/${name}`);
    const pick = param.get("pick");
    effort.spend(ITEM_FUEL * pick.get("among").length);
    if (param.get("type").is("point")) this.points.add(name);
    if (pick.get("among").exists) this.accept(name, pickAmong(pick.get("among")));
    else if (pick.get("between").exists) this.accept(name, pickBetween(pick.get("between")));
    else if (pick.get("route").exists) this.beginRoute(pick);
    else if (pick.exists) this.beginEntry(pick);
    else this.unmet = name;
  }

  private beginEntry(pick: Value): void {
    const origin = this.placeOf(pick.get("from").exists ? pick.get("from").text : "");
    const survey = surveyed();
    if (origin && survey) this.picker = new EntryPicker(pick, survey, origin, this.taken);
  }

  private beginRoute(pick: Value): void {
    const from = pick.get("route").at(0).text;
    const to = pick.get("route").at(1).text;
    const origin = this.placeOf(from);
    const destination = origin ? this.placeOf(to) : null;
    const survey = surveyed();
    if (!origin || !destination || !survey) return;
    const ends = `${from} ${to}`;
    if (ends !== this.searchedEnds)
      this.search = new RouteSearch(survey.roads, origin, destination);
    this.searchedEnds = ends;
    this.picker = new RoutePicker(this.search as RouteSearch, pick.get("fraction").number());
  }

  /** Null if it is yet to be chosen, which it then will be next. The check at load rules out circles. */
  private placeOf(name: string): Place | null {
    if (name === "" || (name === START && !this.names.includes(START))) return this.marker;
    if (this.choices.has(name)) return this.choices.get(name).place;
    this.waiting.push(name);
    return null;
  }

  private accept(name: string, choice: Choice | null): void {
    this.picker = null;
    if (choice) {
      this.choices.set(name, choice);
      this.taken.add(choice.text);
    } else if (this.round === MAX_ROUNDS) this.unmet = name;
    else {
      this.round++;
      this.choices.clear();
      this.taken.clear();
      this.searchedEnds = "";
      this.waiting = this.names.slice().reverse();
    }
  }
}
