import { log, Outcome, Player, Session, SessionRequest, SessionResult, world } from "modyard/sdk";

const OPENING_TICK = 1;
const CLOSING_TICK = 4;

export function useHosting(): void {
  const player = Player.all()[0];
  log(`busy ${Session.isBusy(player)} private ${Session.isInstance()}`);
  const result = SessionResult.take(player);
  if (result) log(`result ${result.mission} ${result.outcome} ${result.money} ${result.ticks}`);

  if (world.tick() === OPENING_TICK) {
    const request = new SessionRequest("probe:mission/errand");
    request.bind("laps", "-3");
    request.invite(player);
    log(`verdict ${request.open()}`);
  }
  if (world.tick() !== CLOSING_TICK) return;
  const session = Session.all()[0];
  log(`outputs ${session.doneAt(0)} ${session.failedAt}`);
  session.announceDone(0);
  log(`evacuating ${session.evacuate()}`);
  session.end(Outcome.Succeeded);
}

export function useSessions(): void {
  const session = Session.current();
  log(`${session.mission} ${session.ageTicks} ${session.party().length} ${session.param("laps")}`);
  log(`post ${session.locate("post")[0].x} ${session.holds(session.entity)}`);
  log(`state ${session.number("count")} ${session.text("motto")}`);
  session.set("count", "-7");
  session.set("motto", "é🐦");
}
