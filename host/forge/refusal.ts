import type { ForgeRefusal, Problem } from "./protocol.ts";

const MAX_PROBLEMS = 32;

/** Thrown while answering a request. The asker gets it as the reply, and nothing has changed. */
export class Refusal extends Error {
  readonly problems: Problem[];

  constructor(code: string, message: string, iid?: string);
  constructor(problems: Problem[]);
  constructor(cause: string | Problem[], message = "", iid?: string) {
    const problems: Problem[] =
      typeof cause === "string"
        ? [{ severity: "error", code: cause, message, ...(iid && { iid }) }]
        : cause.slice(0, MAX_PROBLEMS);
    super(problems[0].message);
    this.problems = problems;
  }

  get code(): string {
    return this.problems[0].code;
  }

  get reply(): ForgeRefusal {
    return { ok: false, reason: this.message, problems: this.problems };
  }
}

/** The validator's messages follow a file's name, and so start in lower case. */
export function asSentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}
