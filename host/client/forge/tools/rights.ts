// Why a tool will not work on a thing, said before the forge is asked.
import { accessTo } from "../../../forge/access.ts";
import type { ForgeStatus, ThingView } from "../../../forge/protocol.ts";

export function whyNotMove(status: ForgeStatus, thing: ThingView): string | undefined {
  const access = accessTo(status, thing);
  return "why" in access ? access.why : undefined;
}

export function whyNotRemove(status: ForgeStatus, thing: ThingView): string | undefined {
  const access = accessTo(status, thing);
  return access.may === "nothing" ? access.why : undefined;
}
