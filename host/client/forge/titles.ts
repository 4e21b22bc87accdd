import type { ForgeStatus, ThingView } from "../../forge/protocol.ts";
import { classTitle } from "../../forge/titles.ts";

export function thingTitle({ class: classId, name }: ThingView): string {
  return name === undefined ? classTitle(classId) : `${classTitle(classId)} “${name}”`;
}

/** Whose it is, as the asker would say it. */
export function ownerTitle(status: ForgeStatus, { owner, builder }: ThingView): string {
  if (builder !== owner) return `Placed by the mod ${owner}`;
  if (builder === status.builder) return "Yours";
  return `Built by ${status.people.find((one) => one.builder === builder)?.name ?? "someone else"}`;
}
