// What a server makes of the look that a guest sends.
import { decodeLook, encodeLook } from "../looks/wire-form.ts";
import { wardrobeOf } from "../looks/world-wardrobe.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";

export interface Dress {
  /** All that is passed on, which is never the guest's own bytes. */
  look: Uint8Array;
  /** For the guest, if anything was left off. */
  warning?: string;
}

/** Throws `WireError` for bytes that are no look, or that name a place outside the id table. */
export function checkDress(bytes: Uint8Array, loaded: LoadedWorld): Dress {
  const { ids } = loaded.modSet.catalogue;
  const { look, faults } = wardrobeOf(loaded).fit(decodeLook(bytes, ids));
  const warning = faults[0] && `Some of your outfit was left off: ${faults[0]}`;
  return { look: encodeLook(look, ids), warning };
}
