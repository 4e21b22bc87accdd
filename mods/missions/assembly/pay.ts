import { catalogue, Document, Outcome, Player, SessionResult, storage, Tone } from "modyard/sdk";
import { effort, READ_FUEL } from "./effort";
import { Finished, Sounds } from "./generated";
import { timeoutTicksOf } from "./running/run";
import { Notice, Visitor, visitors } from "./visitor";
import { moneyText, phraseAt, timeText, titleOf } from "./wording";

const PSEUDONYM_FUEL: i32 = 15_000;

export function balanceOf(player: Player): f64 {
  effort.spend(PSEUDONYM_FUEL + 2 * READ_FUEL);
  return storage.getNumber(player.pseudonym);
}

function whyItFailed(mission: Document, result: SessionResult): string {
  if (result.outcome === Outcome.Abandoned) return "Given up";
  if (result.outcome === Outcome.Interrupted) return "It could not go on";
  const isLate = (result.ticks as f64) > timeoutTicksOf(mission);
  return isLate ? "Out of time" : phraseAt(mission, "/fail/text");
}

function noticeOf(result: SessionResult): Notice {
  const mission = catalogue.find(result.mission);
  const title = titleOf(mission);
  if (result.outcome !== Outcome.Succeeded)
    return new Notice("Mission failed", `${title}\n${whyItFailed(mission, result)}`, Tone.Bad);
  const reward = result.money > 0 ? `\n+${moneyText(result.money)}` : "";
  return new Notice("Mission passed", `${title} in ${timeText(result.ticks)}${reward}`, Tone.Good);
}

function settle(visitor: Visitor, result: SessionResult): void {
  const player = visitor.player;
  const hasSucceeded = result.outcome === Outcome.Succeeded;
  const balance = balanceOf(player) + result.money;
  if (result.money > 0) storage.setNumber(player.pseudonym, balance);
  Finished.raise(player.entity, result.mission, hasSucceeded, result.money);
  (hasSucceeded ? Sounds.passed : Sounds.failed).play(player.position);
  visitor.walletText = moneyText(balance);
  visitor.notice = noticeOf(result);
}

/** A result is taken in the same transaction as the wallet is written, so it is paid exactly once. */
export function pay(): void {
  const everyone = visitors();
  for (let index = 0; index < everyone.length && effort.isLeft(); index++) {
    const result = SessionResult.take(everyone[index].player);
    if (result) settle(everyone[index], result);
  }
}
