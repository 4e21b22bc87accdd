// What the player is told of a world, which is worked out from its verified packages.
import { sharedLockOf } from "../../../net/invited-world.ts";
import { compareLocks } from "../../../packages/lock/compare-locks.ts";
import { describeWorld } from "../../../packages/world/describe-world.ts";
import { permissionSentence } from "../../../packages/world/grants.ts";
import { listingOf } from "../../listing.ts";
import type { Accepted, HostedMod, Invited } from "../protocol.ts";
import type { FetchedWorld } from "./fetch-world.ts";

function gainInPlainWords(permissions: string[]): string {
  return `. It may now: ${permissions.map(permissionSentence).join(" ")}`;
}

function changesSince({ lock: before }: Accepted, lock: Accepted["lock"]): string[] {
  return compareLocks(before, lock, gainInPlainWords).map(
    ({ text }) => `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`,
  );
}

export function invitedTo({ invitation, loaded }: FetchedWorld, accepted?: Accepted): Invited {
  const { name, isOwner, players, maxPlayers } = invitation;
  const { rating, preset, mods: described } = describeWorld(loaded);
  const mods = described.map(({ official, signer, verdict, permissions }, index): HostedMod => {
    const listing = listingOf(loaded.mods[index], {
      official,
      signer,
      // Nothing here can check what a hub said. A warning is passed on, but not an approval.
      verdict: verdict?.state === "revoked" ? verdict : undefined,
      permissions: permissions.map((permission) => ({ ...permission, needsGrant: false })),
    });
    return { ...listing, settings: loaded.modSet.mods[index].settings };
  });
  const lock = sharedLockOf(loaded);
  const changes = accepted?.name === name ? changesSince(accepted, lock) : undefined;
  const { pvp } = loaded.modSet.rules;
  return { name, isOwner, players, maxPlayers, rating, preset, mods, pvp, lock, changes };
}
