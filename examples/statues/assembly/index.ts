import { io, random, Session, Tone, ui } from "modyard/sdk";

/** How long players have to stop, once they are told to. */
const GRACE_TICKS: f64 = 45;
const STILL_MS: f32 = 0.5;

function turnRound(session: Session, willLook: bool): void {
  const seconds = random.between(2, 3.5);
  session.set("looking", `${willLook}`);
  session.set("turned_at", `${session.ageTicks}`);
  session.set("turns_at", `${session.ageTicks + ((seconds * 60) as u32)}`);
}

/** The mission's script: it is called each tick, once for each run of the mission. */
export function watch(): void {
  const session = Session.current();
  const ageTicks = session.ageTicks as f64;
  const isLooking = session.number("looking") > 0;
  if (ageTicks >= session.number("turns_at")) turnRound(session, !isLooking);

  const isStrict = isLooking && ageTicks - session.number("turned_at") > GRACE_TICKS;
  const party = session.party();
  for (let index = 0; index < party.length; index++) {
    const player = party[index];
    ui.banner(player.entity, isLooking ? "Freeze" : "Go", "", isLooking ? Tone.Bad : Tone.Good);
    if (isStrict && player.velocity.length > STILL_MS) io.output(io.find("watcher")[0], "OnCaught");
  }
}
