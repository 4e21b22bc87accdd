import { Place } from "../map/place";

/** A param's value: its text, and where it is if it is a place. */
export class Choice {
  constructor(
    readonly text: string,
    readonly place: Place | null,
  ) {}
}

/** Works out one param, in steps that each take a bounded amount of fuel. */
export abstract class Picker {
  isOver: bool = false;
  /** Once it is over: null if nothing fits. */
  choice: Choice | null = null;

  abstract step(): void;

  protected settle(choice: Choice | null): void {
    this.choice = choice;
    this.isOver = true;
  }
}
