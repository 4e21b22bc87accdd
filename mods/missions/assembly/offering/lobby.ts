import { log, SessionRequest, Tone, Verdict } from "modyard/sdk";
import { Settings } from "../generated";
import { Draw } from "../picking/draw";
import { Notice, Visitor } from "../visitor";
import { Marker } from "./marker";

const COUNTDOWN_TICKS: i32 = 3 * 60;

function excuseFor(verdict: Verdict): string {
  if (verdict === Verdict.NoInstanceFree)
    return "It needs a private copy of the world, and none is free.";
  return "Its mod's log says why.";
}

/** A mission that is about to start, for as long as someone stands in its ring. */
export class Lobby {
  /** Gathered afresh each tick. */
  party: Visitor[] = [];
  readonly fewest: i32;
  readonly most: i32;
  ticksLeft: i32 = COUNTDOWN_TICKS;
  private draw: Draw | null = null;

  constructor(readonly marker: Marker) {
    this.fewest = marker.mission.number("/players/0") as i32;
    this.most = marker.mission.number("/players/1") as i32;
  }

  get playersMissing(): i32 {
    return max(0, this.fewest - this.party.length);
  }

  admit(visitor: Visitor): void {
    if (this.party.length >= this.most) return;
    this.party.push(visitor);
    visitor.lobby = this;
  }

  countDown(): void {
    this.ticksLeft = this.playersMissing > 0 ? COUNTDOWN_TICKS : max(0, this.ticksLeft - 1);
  }

  /** Chooses its params during the countdown, and then opens it. */
  prepare(): void {
    const mission = this.marker.mission;
    if (!this.draw) this.draw = new Draw(mission, this.marker.place);
    const draw = this.draw as Draw;
    if (!draw.isComplete) draw.advance();
    else if (this.ticksLeft === 0) this.open(draw);
    if (draw.unmet === "") return;
    log(`${mission.id} cannot start: nothing here fits the pick of its param "${draw.unmet}".`);
    this.disband("This map has nowhere that suits it.");
  }

  private open(draw: Draw): void {
    const request = new SessionRequest(this.marker.mission.id);
    draw.bindTo(request);
    for (let index = 0; index < this.party.length; index++)
      request.invite(this.party[index].player);
    let verdict = Settings.alwaysPrivate ? Verdict.NeedsInstance : request.open();
    if (verdict === Verdict.NeedsInstance) verdict = request.openPrivate();
    if (verdict !== Verdict.Later)
      this.disband(verdict === Verdict.Opened ? "" : excuseFor(verdict));
  }

  private disband(excuse: string): void {
    for (let index = 0; index < this.party.length; index++) {
      const visitor = this.party[index];
      visitor.isArmed = false;
      visitor.lobby = null;
      visitor.notice = excuse === "" ? null : new Notice("It cannot start", excuse, Tone.Bad);
    }
    this.party = [];
  }
}
