// Looks between the page, which has string ids, and the wire, which has places in the lock's table.
import type { Look } from "../../../looks/look.ts";
import { decodeLook, encodeLook, hashLook } from "../../../looks/wire-form.ts";
import { wardrobeOf } from "../../../looks/world-wardrobe.ts";
import type { RosterEntry } from "../../../net/wire/server-messages.ts";
import { WireError } from "../../../net/wire/wire-error.ts";
import type { LoadedWorld } from "../../../packages/world/activate.ts";
import type { SeenLook } from "../protocol.ts";

/** Without whatever this world does not have. */
export function wireFormOf(look: Look, loaded: LoadedWorld): Uint8Array {
  return encodeLook(wardrobeOf(loaded).fit(look).look, loaded.modSet.catalogue.ids);
}

/** A server is trusted no more than a guest, and a look that makes no sense is left out. */
export function looksIn(roster: readonly RosterEntry[], loaded: LoadedWorld): SeenLook[] {
  return roster.flatMap(({ slot, look: bytes }) => {
    if (!bytes) return [];
    try {
      const { look } = wardrobeOf(loaded).fit(decodeLook(bytes, loaded.modSet.catalogue.ids));
      return [{ slot, look, hash: hashLook(look) }];
    } catch (error) {
      if (error instanceof WireError) return [];
      throw error;
    }
  });
}
