import type { Guest } from "../../../net/guest.ts";
import type { Connection } from "./connection.ts";

/** Joins the frames of one guest after another, so that the page sees one world go on. */
export class Picture {
  readonly #shown = new Set<number>();
  #guest: Guest | undefined;
  #tick = 0;

  /** Nothing until a tick has been played in a world that has the player. The old picture stays. */
  take({ guest, playedTicks }: Connection): ReturnType<Guest["take"]> | undefined {
    // One that has closed has let go of its kernel.
    if (!guest.isPlaying) return undefined;
    if (playedTicks === this.#tick || !guest.mirror.showsSelf) return undefined;
    const taken = guest.take();
    const { frame } = taken;
    if (guest !== this.#guest) {
      frame.removed = [...this.#shown];
      frame.fields.isFresh = true;
    }
    this.#guest = guest;
    this.#tick = playedTicks;
    frame.tick = playedTicks;
    for (const id of frame.removed) this.#shown.delete(id);
    for (const { id } of frame.added) this.#shown.add(id);
    return taken;
  }
}
