// Who may change what. The forge enforces this, and the page reads it to say so beforehand.
import type { ClassListing, ForgeStatus, ThingView } from "./protocol.ts";

export type Rights = Omit<ForgeStatus, "budget" | "undo" | "redo">;

/** `own` is anything; `outward` is its place, variant and keyvalues, and removing it. */
export type Access = { may: "own" | "outward" } | { may: "remove" | "nothing"; why: string };

export function mayBuildFor({ builder, people }: Rights, wanted: string): boolean {
  return wanted === builder || people.some((one) => one.builder === wanted && one.namesMe);
}

export function accessTo(
  rights: Rights,
  { owner, builder }: Pick<ThingView, "owner" | "builder">,
): Access {
  if (rights.closed) return { may: "nothing", why: rights.closed };
  if (builder !== undefined && !mayBuildFor(rights, builder)) {
    const name = rights.people.find((one) => one.builder === builder)?.name ?? "Someone else";
    const deed = builder === owner ? "built" : "has changed";
    const why = `${name} ${deed} this, and has not named you a buddy.`;
    return { may: rights.isOwner ? "remove" : "nothing", why };
  }
  if (builder === owner) return { may: "own" };
  if (rights.mayChangeTown) return { may: "outward" };
  return { may: "nothing", why: "This is part of the world, which only its owner may change." };
}

export function whyNotPlace(rights: Rights, { sort }: ClassListing): string | undefined {
  if (rights.closed || sort !== "zone" || rights.mayChangeTown) return rights.closed;
  return "This acts on the world around it, so only the world's owner may place it.";
}
