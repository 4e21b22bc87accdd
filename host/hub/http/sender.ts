import type { Context } from "hono";
import { addressOf, networkOf } from "../../web/addresses.ts";
import { carriesToken } from "../token.ts";
import type { Service } from "./route.ts";

/** The network whose limits a request counts against. A moderator's counts against none. */
export function senderOf({ token, isBehindProxy }: Service, context: Context): string | undefined {
  if (carriesToken(context.req.header("authorization"), token)) return undefined;
  return networkOf(addressOf(context.env.incoming, isBehindProxy));
}
