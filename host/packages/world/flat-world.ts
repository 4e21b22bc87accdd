import type { WorldDocument } from "../../../kernel/formats/documents.ts";
import type { Bundle } from "../bundle.ts";
import { jsonBytes } from "../files/text.ts";
import type { Offer, Shelf } from "../mod/offer.ts";
import { chooseMods, type WorldInput } from "./choose-mods.ts";
import { missingGrants, permissionSentence } from "./grants.ts";
import { readDocument, type WorldFile } from "./world-file.ts";

export const FLAT_WORLD: WorldDocument = {
  format: 1,
  kind: "world",
  base: "core:world/flat",
  mods: [],
  components: { rules: { preset: "rules12" } },
};

/** A world that has no file. */
export function madeWorld(document: WorldDocument): WorldFile {
  return readDocument("(world)", jsonBytes(document), "world");
}

/**
 * A flat world that loads these very releases, which are on the shelf or in the bundle, and grants
 * its mods whatever they ask for. `notes` says what that was. The first gamemode among them starts.
 */
export function flatWorldWith(
  mods: readonly Offer[],
  shelf: Shelf,
  bundle: Bundle,
  overrides: Partial<WorldDocument> = {},
): { input: WorldInput; notes: string[] } {
  const pinned = mods.map(({ manifest: { value } }) => `${value.id}@${value.version}`);
  const played = mods.find(({ manifest }) => manifest.value.role === "gamemode");
  const document = {
    ...FLAT_WORLD,
    gamemode: played?.manifest.value.id,
    ...overrides,
    mods: [...pinned, ...(overrides.mods ?? [])],
  };
  const inputFor = (world: WorldDocument): WorldInput => {
    return { world: madeWorld(world), shelf, bundle };
  };

  const chosen = chooseMods(inputFor(document)).map(({ manifest }) => manifest.value);
  const grants = new Map(Object.entries(document.grants ?? {}));
  const notes: string[] = [];
  for (const [id, missing] of missingGrants(document, chosen)) {
    grants.set(id, [...(grants.get(id) ?? []), ...missing]);
    for (const grant of missing) {
      notes.push(`Granted "${id}" ${grant}: ${permissionSentence(grant)}`);
    }
  }
  return { input: inputFor({ ...document, grants: Object.fromEntries(grants) }), notes };
}
