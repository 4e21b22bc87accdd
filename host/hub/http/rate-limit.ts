import { isIP } from "node:net";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "../refusal.ts";

/** A proxy appends the address that it saw. Whatever stands before that is the client's word. */
export function addressOf(context: Context, isBehindProxy: boolean): string {
  const forwarded = context.req.header("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "";
  if (isBehindProxy && isIP(forwarded)) return forwarded;
  return getConnInfo(context).remote.address ?? "";
}

/** One household has a whole IPv6 network of 64 bits. */
export function networkOf(address: string): string {
  if (address.includes(".")) return address.slice(address.lastIndexOf(":") + 1);
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}

/** `keyOf` gives nothing for a request that is not counted. */
export function rateLimit(
  what: string,
  perMinute: number,
  keyOf: (context: Context) => string | undefined,
): MiddlewareHandler {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return async (context, next) => {
    const key = keyOf(context);
    if (key === undefined) return next();
    await limiter.consume(key).catch(({ msBeforeNext }: { msBeforeNext: number }) => {
      const retryAfterSeconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      const message = `this hub takes ${perMinute} ${what} a minute from one address. Try again in ${retryAfterSeconds} s.`;
      throw new Refusal("rate-limited", message, { retryAfterSeconds });
    });
    return next();
  };
}
