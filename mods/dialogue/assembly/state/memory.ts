import { Entity, log, Value } from "modyard/sdk";
import { effort } from "../effort";
import { Notes } from "../facts/notes";
import { Speaker } from "../generated";

const MEMORY_BYTES = 256;
const EVENT_BYTES = 128;
const MAX_NOTE_LENGTH = 128;
const FUEL_TO_SET_FACT = 25_000;

/** Applies a rule's `remember`. */
export function remember(speaker: Entity, changes: Value): void {
  if (changes.length === 0) return;
  const notes = new Notes(Speaker.of(speaker).memory);
  for (let index = 0; index < changes.length; index++) {
    const change = changes.at(index);
    const name = change.key;
    const number = change.number(NaN);
    if (change.length > 0) notes.setNumber(name, notes.number(name) + change.get("inc").number());
    else if (F32.isNaN(number)) notes.set(name, change.text);
    else notes.setNumber(name, number);
  }
  Speaker.of(speaker).memory = notes.toText(MEMORY_BYTES);
}

function withNote(text: string, note: string, maxBytes: i32): string {
  const notes = new Notes(text);
  notes.add(note.slice(0, MAX_NOTE_LENGTH));
  return notes.toText(maxBytes);
}

/** Takes "memory.NAME=VALUE" or "event.NAME=VALUE". */
export function setFact(speaker: Entity, fact: string): void {
  const state = Speaker.of(speaker);
  const note = fact.slice(fact.indexOf(".") + 1);
  effort.add(FUEL_TO_SET_FACT);
  if (fact.startsWith("memory.")) state.memory = withNote(state.memory, note, MEMORY_BYTES);
  else if (fact.startsWith("event."))
    state.eventFacts = withNote(state.eventFacts, note, EVENT_BYTES);
  else log('SetFact takes "memory.NAME=VALUE" or "event.NAME=VALUE".');
}
