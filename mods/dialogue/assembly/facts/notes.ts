import { effort } from "../effort";
import { numberTerm, Term, textTerm } from "../term";

const MAX_NOTES = 16;
const FUEL_PER_LETTER = 150;
const FUEL_PER_NOTE = 4000;

function isNumeral(text: string): bool {
  let digits = 0;
  let points = 0;
  for (let index = text.startsWith("-") ? 1 : 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 0x30 && code <= 0x39) digits++;
    else if (code !== 0x2e || ++points > 1) return false;
  }
  return digits > 0;
}

/** A semicolon ends a note, so one in a value is written as this, and read back. */
const STAND_IN = "\u001f";

/** Facts that are kept as text, such as "job=baker;age=61". The oldest is first. */
export class Notes {
  readonly names: string[] = [];
  private readonly values: string[] = [];

  constructor(text: string) {
    const notes = text.split(";", MAX_NOTES);
    effort.add(text.length * FUEL_PER_LETTER + notes.length * FUEL_PER_NOTE);
    for (let index = 0; index < notes.length; index++) this.add(notes[index]);
  }

  /** Takes "NAME=VALUE". A name with no value is true. */
  add(note: string): void {
    const sign = note.indexOf("=");
    const name = (sign < 0 ? note : note.slice(0, sign)).trim();
    const value = sign < 0 ? "true" : note.slice(sign + 1).trim();
    if (name !== "" && !name.includes(";")) this.set(name, value.replaceAll(STAND_IN, ";"));
  }

  termAt(index: i32): Term {
    const value = this.values[index];
    if (value === "true" || value === "false") return numberTerm(value === "true" ? 1 : 0);
    return isNumeral(value) ? numberTerm(parseFloat(value) as f32) : textTerm(value);
  }

  /** 0 unless it is a number. */
  number(name: string): f64 {
    const index = this.names.indexOf(name);
    return index >= 0 && isNumeral(this.values[index]) ? parseFloat(this.values[index]) : 0;
  }

  set(name: string, value: string): void {
    const index = this.names.indexOf(name);
    if (index >= 0 || this.names.length === MAX_NOTES) {
      this.names.splice(max(index, 0), 1);
      this.values.splice(max(index, 0), 1);
    }
    this.names.push(name);
    this.values.push(value);
  }

  setNumber(name: string, value: f64): void {
    const rounded = Math.round(max(-1e9, min(value, 1e9)) * 1000) / 1000;
    this.set(name, rounded === floor(rounded) ? `${rounded as i64}` : `${rounded}`);
  }

  /** The newest that fit. */
  toText(maxBytes: i32): string {
    let text = "";
    for (let index = this.names.length - 1; index >= 0; index--) {
      const note = `${this.names[index]}=${this.values[index].replaceAll(";", STAND_IN)}`;
      const longer = text === "" ? note : `${note};${text}`;
      if (String.UTF8.byteLength(longer) <= maxBytes) text = longer;
    }
    return text.replaceAll("\0", "");
  }
}
