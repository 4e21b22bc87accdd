/** The answers to a request for a session. A mod's code has each as its position here. */
export const VERDICTS = [
  "opened",
  "needs-instance",
  "later",
  "wrong-party-size",
  "player-busy",
  "bad-params",
  "no-instance-free",
  "unavailable",
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Why a session cannot open. It is no fault, since a stranger's mission may be the cause. */
export class Refusal {
  readonly verdict: Exclude<Verdict, "opened">;
  /** For the author's log, after "because". Left out if there is nothing for the author to mend. */
  readonly reason: string | undefined;

  constructor(verdict: Refusal["verdict"], reason?: string) {
    this.verdict = verdict;
    this.reason = reason;
  }
}
