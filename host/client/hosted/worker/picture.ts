import type { Guest } from "../../../net/guest.ts";

type Taken = ReturnType<Guest["take"]>;

/** Joins the frames of one guest after another, so that the page sees one world go on. */
export class Picture {
  readonly #shown = new Set<number>();
  #guest: Guest | undefined;
  #takenTick = 0;
  #earlierTicks = 0;

  /** Nothing if it has not stepped, or has yet to hear of its player. The old picture then stays. */
  take(guest: Guest): Taken | undefined {
    const isNew = guest !== this.#guest;
    if (isNew ? guest.tick === 0 : guest.tick === this.#takenTick) {
      return undefined;
    }
    const taken = guest.take();
    const { frame } = taken;
    if (isNew) {
      this.#guest = guest;
      this.#earlierTicks += this.#takenTick;
      frame.removed = [...this.#shown];
      frame.fields.isFresh = true;
    }
    this.#takenTick = guest.tick;
    frame.tick += this.#earlierTicks;
    for (const id of frame.removed) this.#shown.delete(id);
    for (const { id } of frame.added) this.#shown.add(id);
    return taken;
  }
}
