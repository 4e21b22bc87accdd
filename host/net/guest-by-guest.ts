/** Hears of the server's own fault in its work for the guest in that slot. */
export type OnGuestFailure = (slot: number, error: unknown) => void;

/** What is thrown for one guest goes to `onFailure`, if there is one, and the rest are still served. */
export function guestByGuest<Part>(
  bySlot: ReadonlyMap<number, Part>,
  onFailure: OnGuestFailure | undefined,
  work: (part: Part, slot: number) => void,
): void {
  for (const [slot, part] of bySlot) {
    try {
      work(part, slot);
    } catch (error) {
      if (!onFailure) throw error;
      onFailure(slot, error);
    }
  }
}
