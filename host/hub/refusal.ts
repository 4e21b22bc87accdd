import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import type { RefusalBody } from "../packages/hub/api.ts";

/** Every way in which the API says no, with its HTTP status. */
export const REFUSALS = {
  "bad-request": 400,
  "not-moderator": 401,
  "name-taken": 403,
  "reserved-name": 403,
  "bad-rotation": 403,
  "not-found": 404,
  "version-exists": 409,
  "wrong-state": 409,
  "limit-reached": 409,
  erased: 410,
  "too-large": 413,
  "wrong-type": 415,
  "invalid-package": 422,
  unsigned: 422,
  "unmet-dependency": 422,
  "rate-limited": 429,
  "hub-error": 500,
  busy: 503,
} as const;

export type RefusalCode = keyof typeof REFUSALS;

/** Thrown inside a transaction, it also undoes whatever the request has stored. */
export class Refusal extends Error {
  readonly body: RefusalBody;
  readonly status: (typeof REFUSALS)[RefusalCode];
  readonly retryAfterSeconds?: number;

  constructor(
    code: RefusalCode,
    message: string,
    more: { diagnostics?: Diagnostic[]; retryAfterSeconds?: number } = {},
  ) {
    super(message);
    this.body = { code, message, diagnostics: more.diagnostics };
    this.status = REFUSALS[code];
    this.retryAfterSeconds = more.retryAfterSeconds;
  }
}

export function busy(cause: string): Refusal {
  return new Refusal("busy", `${cause}. Try again in a minute.`, { retryAfterSeconds: 60 });
}
