import { Document, Session } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { phraseAt } from "../wording";

const DEFAULT_RING_M: f32 = 1;

export class Objective {
  readonly id: string;
  readonly isOptional: bool;
  /** Those that must be done first, by their places in the list. */
  readonly after: i32[] = [];
  /** Whose output completes it. */
  readonly target: string;
  readonly waypoint: string;
  readonly ringM: f32;
  /** What must be brought to its waypoint, or "". */
  readonly cargo: string;
  readonly cargoWithinM: f32;
  private wording: string | null = null;

  constructor(
    private readonly mission: Document,
    private readonly pointer: string,
    earlier: Map<string, i32>,
  ) {
    const target = mission.text(`${pointer}/done/on/target`);
    const waypoint = mission.text(`${pointer}/waypoint`);
    const bring = mission.read(`${pointer}/bring`);
    this.cargo = bring.get("target").text;
    this.cargoWithinM = bring.get("withinM").number();
    this.id = mission.text(`${pointer}/id`);
    this.isOptional = mission.flag(`${pointer}/optional`);
    this.target = target;
    this.waypoint = waypoint === "" ? target : waypoint;
    this.ringM = mission.number(`${pointer}/ringM`, DEFAULT_RING_M);
    const after = mission.read(`${pointer}/after`);
    for (let index = 0; index < after.length; index++)
      this.after.push(earlier.get(after.at(index).text));
    effort.spend(READ_FUEL * (9 + after.length));
  }

  /** "" until a tick has had the fuel to read it. */
  textIn(session: Session): string {
    if (this.wording === null && effort.isLeft())
      this.wording = phraseAt(this.mission, `${this.pointer}/text`, session);
    const wording = this.wording;
    return wording === null ? "" : wording;
  }
}
