// The part that a hub plays in `add` and `update`.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { lockedFromHub } from "../../disk/home/hub-supply.ts";
import type { HubPackage } from "../../disk/home/package-cache.ts";
import { readNotes } from "../../disk/home/world-notes.ts";
import type { WorldEdit } from "../../disk/world-edit.ts";
import { isFromHub } from "../../packages/mod/offer.ts";
import { Problems } from "../../packages/problems.ts";
import { HubClient } from "./hub-client.ts";
import { namedHub } from "./named-hub.ts";
import { resolveOnHub } from "./resolve-on-hub.ts";

export interface Consultation {
  /** To be cached if the command succeeds. */
  downloads: HubPackage[];
  /** Mods that are locked, and would now be another party's, as clauses. */
  newOrigins: string[];
  notes: string[];
}

function needsHub(edit: WorldEdit, flag: string | undefined): boolean {
  const { hub, curated } = edit.draft.world.value;
  const wantsNews = hub !== undefined && (curated || !edit.keepsLockedVersions);
  return flag !== undefined || wantsNews || !new Problems().attempt(() => edit.chosenMods());
}

/** A local mod that has gone missing gives way to the hub's only when it is `named`. */
function newOrigin(
  { pinned }: HubPackage,
  oldLock: Lockfile | undefined,
  named: string | undefined,
): string[] {
  const { id, version, hash, publisher } = pinned;
  const old = oldLock?.mods.find((mod) => mod.id === id);
  if (!old || old.publisher === publisher || (old.hash === hash && !old.publisher)) return [];
  const now = `"${id}" ${version} on the hub is published by ${publisher}`;
  if (isFromHub(old.source)) return [`${now}, but what is locked was by ${old.publisher}`];
  if (id === named) return [`${now}, and takes the place of ${old.source}`];
  const message =
    `"${id}" is locked from here, but has gone. The hub's mod of that name may be ` +
    `anyone's, so it was not taken. Put yours back, or run \`modyard add ${id} WORLD\` to ` +
    "take the hub's.";
  throw new InputError([fileError(old.source, "local-mod-gone", message)]);
}

/**
 * Gives the edit what it needs from a hub, if one is named and there is a reason to ask it. `named`
 * is the mod that is being added. Throws InputError.
 */
export async function consultHub(
  edit: WorldEdit,
  flag: string | undefined,
  named?: string,
): Promise<Consultation | undefined> {
  const hub = namedHub(edit.draft.world, flag);
  if (!hub || !needsHub(edit, flag)) return undefined;
  const local = edit.localInput();
  const { packages, verdicts, shadowed } = await resolveOnHub(new HubClient(hub.address), local, {
    held: lockedFromHub(edit.oldLock, local),
    kept: readNotes(edit.place).kept,
  });
  if (flag !== undefined || packages.length > 0) edit.draft.nameHub(hub.address);
  edit.supply = { offers: packages.map(({ mod }) => mod), broken: [], verdicts };
  return {
    downloads: packages.filter(({ isNew }) => isNew),
    newOrigins: packages.flatMap((one) => newOrigin(one, edit.oldLock, named)),
    notes: shadowed.map((id) => `"${id}" comes from the mods folder, and not from the hub.`),
  };
}
