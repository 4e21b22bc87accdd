import type { Context, MiddlewareHandler } from "hono";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "../refusal.ts";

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
