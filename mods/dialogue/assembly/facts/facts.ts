import { effort } from "../effort";
import { ABSENT, numberTerm, Term, textTerm } from "../term";
import { Notes } from "./notes";

/** A power of two, and more than the facts that can be known at once. */
const SLOTS = 256;
const FUEL_PER_PROBE = 40;
const FUEL_PER_NOTE = 1500;

const keys = new StaticArray<Term>(SLOTS);
const values = new StaticArray<Term>(SLOTS);

function slotOf(key: Term): i32 {
  let slot = (key as i32) & (SLOTS - 1);
  while (unchecked(keys[slot]) !== key && unchecked(keys[slot]) !== ABSENT) {
    slot = (slot + 1) & (SLOTS - 1);
    effort.add(FUEL_PER_PROBE);
  }
  return slot;
}

function set(key: string, value: Term): void {
  const term = textTerm(key);
  const slot = slotOf(term);
  keys[slot] = term;
  values[slot] = value;
}

/** What is known while one speaker chooses what to say. */
export namespace facts {
  export function clear(): void {
    keys.fill(ABSENT);
    values.fill(ABSENT);
  }

  export function get(key: Term): Term {
    return unchecked(values[slotOf(key)]);
  }

  export function setNumber(key: string, value: f32): void {
    set(key, numberTerm(value));
  }

  export function setText(key: string, value: string): void {
    set(key, textTerm(value));
  }

  export function setAll(prefix: string, notes: Notes): void {
    for (let index = 0; index < notes.names.length; index++) {
      set(prefix + notes.names[index], notes.termAt(index));
      effort.add(FUEL_PER_NOTE);
    }
  }
}
