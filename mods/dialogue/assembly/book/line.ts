import { Document } from "modyard/sdk";
import { effort } from "../effort";
import { Term, textTerm } from "../term";
import { FixedList } from "./fixed-list";

const ANY_VOICE = textTerm("*");
const LEAST_TICKS = 90;
/** Fifteen letters a second. */
const TICKS_PER_LETTER = 4;
const FUEL_TO_READ = 9000;
const FUEL_TO_READ_VOICE = 2500;
const FUEL_PER_LETTER = 40;
const FUEL_TO_TEST_VOICE = 45;

@unmanaged
export class Line {
  readonly document: Document;
  readonly ticks: i32;
  /** None if the line is too strong for the world, which leaves its text out. */
  private voices: FixedList<Term>;

  constructor(document: Document) {
    const letters = document.text("/text").length;
    const speaker = document.read("/speaker");
    const count = letters === 0 ? 0 : max(1, speaker.length);
    const voices = FixedList.sized<Term>(count);
    for (let index = 0; index < count; index++) {
      const voice = speaker.length > 0 ? speaker.at(index) : speaker;
      voices.set(index, textTerm(voice.text));
    }
    effort.add(FUEL_TO_READ + speaker.length * FUEL_TO_READ_VOICE + letters * FUEL_PER_LETTER);
    this.document = document;
    this.ticks = LEAST_TICKS + TICKS_PER_LETTER * letters;
    this.voices = voices;
  }

  suits(voice: Term): bool {
    const voices = this.voices;
    effort.add((1 + voices.length) * FUEL_TO_TEST_VOICE);
    for (let index = 0; index < voices.length; index++) {
      const allowed = voices.get(index);
      if (allowed === voice || allowed === ANY_VOICE || voice === ANY_VOICE) return true;
    }
    return false;
  }

  /** For a line that is not in the book. */
  free(): void {
    this.voices.free();
    heap.free(changetype<usize>(this));
  }
}
