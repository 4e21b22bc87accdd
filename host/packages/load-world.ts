// Loading a world from memory, in any JavaScript engine.
import type { Lockfile, WorldDocument } from "../../kernel/formats/documents.ts";
import type { Bundle } from "./bundle.ts";
import type { ModFiles } from "./files/mod-files.ts";
import { jsonBytes } from "./files/text.ts";
import { stockShelf } from "./mod/offer.ts";
import { activate, type LoadedWorld } from "./world/activate.ts";
import { planWorld } from "./world/plan-world.ts";
import { readDocument } from "./world/world-file.ts";

export interface WorldInMemory {
  /** The document, or the bytes of its file. */
  world: WorldDocument | Uint8Array;
  /** From `memoryFiles` or `zipFiles`. A source's code must be built already. */
  mods: ModFiles[];
  bundle: Bundle;
  /** Its versions are kept wherever they still fit. `checkLock` holds the result to the rest. */
  lock?: Lockfile;
}

/** Throws InputError with every diagnostic. */
export function loadWorld({ world, mods, bundle, lock }: WorldInMemory): LoadedWorld {
  const bytes = world instanceof Uint8Array ? world : jsonBytes(world);
  const shelf = stockShelf(mods.map((files) => [files.location, () => files]));
  return activate(
    planWorld({ world: readDocument("world.json", bytes, "world"), shelf, bundle, lock }),
  );
}
