import { Document, Session } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { phraseAt } from "../wording";

const DEFAULT_RING_M: f32 = 1;

/**
 * It keeps no names, and reads each when asked. There may be thousands of objectives, and every
 * object that is kept makes each of the garbage collector's rounds dearer.
 */
export class Objective {
  readonly isOptional: bool;
  /** A bit for each that must be done first, by its place in the list. */
  readonly after: u64;
  readonly ringM: f32;
  /** How long the mission has left once this is done. */
  readonly countdownTicks: f64;
  readonly hasCargo: bool;
  readonly cargoWithinM: f32;
  private readonly hasWaypoint: bool;
  private wording: string | null = null;

  /** It adds itself to `earlier`, which has places in the list by id. */
  constructor(
    private readonly mission: Document,
    private readonly index: i32,
    earlier: Map<string, i32>,
  ) {
    const pointer = `/objectives/${index}`;
    const bring = mission.read(`${pointer}/bring`);
    this.hasCargo = bring.exists;
    this.cargoWithinM = bring.get("withinM").number();
    this.hasWaypoint = mission.has(`${pointer}/waypoint`);
    this.isOptional = mission.flag(`${pointer}/optional`);
    this.ringM = mission.number(`${pointer}/ringM`, DEFAULT_RING_M);
    const countdownS = mission.number(`${pointer}/countdownS`, Infinity);
    this.countdownTicks = Math.round(60 * (countdownS as f64));
    const ids = mission.read(`${pointer}/after`);
    let after: u64 = 0;
    for (let item = 0; item < ids.length; item++)
      after |= (1 as u64) << earlier.get(ids.at(item).text);
    this.after = after;
    earlier.set(mission.text(`${pointer}/id`), index);
    effort.spend(READ_FUEL * (10 + ids.length));
  }

  /** It is a thing to avoid, such as an alarm, and so no task. */
  get isSetback(): bool {
    return this.isOptional && this.countdownTicks < Infinity;
  }

  /** Whose output completes it. */
  get target(): string {
    return this.mission.text(this.pointerTo("done/on/target"));
  }

  get waypoint(): string {
    return this.hasWaypoint ? this.mission.text(this.pointerTo("waypoint")) : this.target;
  }

  /** What must be brought to its waypoint, if it `hasCargo`. */
  get cargo(): string {
    return this.mission.text(this.pointerTo("bring/target"));
  }

  /** "" until a tick has had the fuel to read it. */
  textIn(session: Session): string {
    if (this.wording === null && effort.isLeft())
      this.wording = phraseAt(this.mission, this.pointerTo("text"), session);
    const wording = this.wording;
    return wording === null ? "" : wording;
  }

  private pointerTo(key: string): string {
    return `/objectives/${this.index}/${key}`;
  }
}
