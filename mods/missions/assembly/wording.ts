import { catalogue, Document, Session } from "modyard/sdk";
import { effort, READ_FUEL } from "./effort";
import { Settings } from "./generated";

/** Every letter on show costs fuel for every player who sees it. */
const MAX_LETTERS: i32 = 120;
const LETTER_FUEL: i32 = 80;
const PARAM_OPENS = "\u0024{";

/** A registry entry goes by its name. */
function paramText(session: Session, name: string): string {
  const value = session.param(name);
  const entry = catalogue.registryPointer(value);
  const called = entry === "" ? "" : catalogue.base().text(`${entry}/name`);
  effort.spend(4 * READ_FUEL);
  return called === "" ? value : called;
}

function withParams(text: string, session: Session): string {
  const pieces = text.split(PARAM_OPENS);
  for (let index = 1; index < pieces.length; index++) {
    const piece = pieces[index];
    const end = piece.indexOf("}");
    const value = end > 0 ? paramText(session, piece.slice(0, end)) : "";
    pieces[index] = value === "" ? PARAM_OPENS + piece : value + piece.slice(end + 1);
  }
  return pieces.join("");
}

function shortened(text: string): string {
  return text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text;
}

/** The string that a mission names at a pointer, or "" if it names none. */
export function phraseAt(
  mission: Document,
  pointer: string,
  session: Session | null = null,
): string {
  const id = mission.text(pointer);
  const text = id === "" ? "" : catalogue.phrase(id);
  effort.spend(4 * READ_FUEL + LETTER_FUEL * text.length);
  return shortened(session ? withParams(shortened(text), session) : text);
}

export function titleOf(mission: Document): string {
  const title = phraseAt(mission, "/title");
  return title === "" ? mission.id.slice(mission.id.lastIndexOf("/") + 1) : title;
}

/** Such as £1,250, or £2.50. */
export function moneyText(amount: f64): string {
  const pence = Math.round(amount * 100) as u64;
  const digits = (pence / 100).toString();
  const leading = ((digits.length - 1) % 3) + 1;
  let grouped = digits.slice(0, leading);
  for (let at = leading; at < digits.length; at += 3) grouped += `,${digits.slice(at, at + 3)}`;
  const fraction = pence % 100 === 0 ? "" : `.${(pence % 100).toString().padStart(2, "0")}`;
  return Settings.currency.slice(0, 8) + grouped + fraction;
}

/** Such as 1:05.3. */
export function timeText(ticks: u32): string {
  const tenths = ticks / 6;
  return `${tenths / 600}:${((tenths / 10) % 60).toString().padStart(2, "0")}.${tenths % 10}`;
}
