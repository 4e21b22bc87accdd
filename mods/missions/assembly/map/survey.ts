// The base's registry, read over several ticks when a mission first needs it.
import { catalogue } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { Place } from "./place";
import { Roads } from "./roads";

const MAX_ENTRIES: i32 = 32_768;
const MAX_KINDS: i32 = 256;
const UNKNOWN_KIND: i32 = -1;
const COORDINATE_FUEL: i32 = 130;

/** An entry is known by its position in the registry. */
export class Survey {
  readonly roads: Roads;
  private readonly size: i32;
  private readonly kinds: Map<string, i32> = new Map<string, i32>();
  private readonly kindOf: i32[] = [];
  private readonly x: f32[] = [];
  private readonly z: f32[] = [];

  constructor() {
    const size = min(catalogue.base().lengthOf("/registry"), MAX_ENTRIES);
    this.size = size;
    this.roads = new Roads(size);
  }

  get isComplete(): bool {
    return this.kindOf.length === this.size;
  }

  readNext(): void {
    const base = catalogue.base();
    const entry = `/registry/${this.kindOf.length}`;
    const kind = base.text(`${entry}/kind`);
    const position = base.read(`${entry}/position`).vector;
    if (!this.kinds.has(kind) && this.kinds.size < MAX_KINDS) this.kinds.set(kind, this.kinds.size);
    this.kindOf.push(this.kinds.has(kind) ? this.kinds.get(kind) : UNKNOWN_KIND);
    this.x.push(position.x);
    this.z.push(position.z);
    effort.spend(2 * READ_FUEL);
    if (kind === "road") this.readRoad(`${entry}/route`);
  }

  @inline distanceOf(entry: i32, origin: Place): f32 {
    return origin.distanceTo(unchecked(this.x[entry]), unchecked(this.z[entry]));
  }

  entriesAround(origin: Place, kind: string, leastM: f32, mostM: f32): i32[] {
    const found: i32[] = [];
    if (!this.kinds.has(kind)) return found;
    const wanted = this.kinds.get(kind);
    for (let entry = 0; entry < this.size; entry++) {
      if (unchecked(this.kindOf[entry]) !== wanted) continue;
      const awayM = this.distanceOf(entry, origin);
      if (awayM >= leastM && awayM <= mostM) found.push(entry);
    }
    effort.spend(80 * this.size);
    return found;
  }

  private readRoad(route: string): void {
    const base = catalogue.base();
    const from = this.entryNamed(base.text(`${route}/from`));
    const to = this.entryNamed(base.text(`${route}/to`));
    const path = base.numbers(`${route}/path`);
    if (from >= 0 && to >= 0) this.roads.add(from, to, path, base.flag(`${route}/oneWay`));
    effort.spend(6 * READ_FUEL + COORDINATE_FUEL * path.length);
  }

  private entryNamed(id: string): i32 {
    const pointer = catalogue.registryPointer(id);
    const entry = pointer === "" ? -1 : i32.parse(pointer.slice(pointer.lastIndexOf("/") + 1));
    return entry < this.size ? entry : -1;
  }
}

let begun: Survey | null = null;

/** Null until it has all been read, which each call brings nearer. */
export function surveyed(): Survey | null {
  if (!begun) begun = new Survey();
  const survey = begun as Survey;
  while (!survey.isComplete && effort.isLeft()) survey.readNext();
  return survey.isComplete && effort.isLeft() ? survey : null;
}
