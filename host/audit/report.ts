// What an audit finds. Any text in it may be a stranger's. This file also runs in a browser.
import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import type { Rating } from "../../kernel/formats/rules.ts";
import type { VendorOrigins } from "../packages/validate/summaries.ts";

export interface Finding extends Partial<Omit<Diagnostic, "severity" | "code" | "message">> {
  /** One error fails the audit. */
  severity: "error" | "warning";
  /** A diagnostic's, or one of the audit's own, such as `fault-fuel`. */
  code: string;
  /** The cause, then the fix. It may have several lines. */
  message: string;
  tick?: number;
  /** The file name of the recording that shows it, such as `play.myrec`. */
  recording?: string;
  /** It rests on a clock or on the process's memory, so another machine may not find it. */
  isWallClock?: true;
}

export interface Release {
  id: string;
  version: string;
  /** The package hash. */
  hash: string;
}

export interface Permission {
  /** A capability, or `provides:` and a core name. */
  name: string;
  sentence: string;
  /** A world must grant it, and the audit's world did. */
  isGranted: boolean;
  /**
   * For a capability: `used` if the play called a host function that it admits, `imported` if the
   * code only could have, and otherwise `unused`.
   */
  use?: "used" | "imported" | "unused";
}

/** What the package says of itself, once that is known to be valid. */
export interface Contents {
  permissions: Permission[];
  touches: string[];
  /** What it and its missions add to a world's rating. */
  rating: Rating;
  /** Its content that is not original work, or is a placeholder. */
  origins: VendorOrigins[];
}

export interface SystemUse {
  id: string;
  calls: number;
  /** The most rows that its queries gave one call. It is left out if it has no queries. */
  rowsPeak?: number;
  /** Of one call. */
  fuelPeak: number;
}

export interface FuelUse {
  /** Of one tick. */
  peak: number;
  /** Its own `fuelPerTick`. Other mods' carriers add to a provider's, so `peak` may be higher. */
  limit: number;
  ticksPerPoint: number;
  /** The costliest tick of each `ticksPerPoint`, from tick 0. There are at most 120. */
  series: number[];
}

export const ACT_KINDS = ["classes", "inputs", "seats", "tools", "missions", "gamemodes"] as const;

/** What happened when the package was played. */
export interface Play {
  /** The base world's id. */
  base: string;
  /** The other mods that were loaded, in load order. */
  mods: Release[];
  ticks: number;
  /** The state hash at the end. */
  hash: string;
  /** How many of each it came across, and how many of those it spawned, fired, took or started. */
  acts: Record<(typeof ACT_KINDS)[number], { found: number; done: number }>;
  /** These three are for a mod with code. */
  systems: SystemUse[];
  fuel?: FuelUse;
  memory?: { peakBytes: number; limitBytes: number };
}

export interface Change {
  what:
    | "permission"
    | "dependency"
    | "limit"
    | "touches"
    | "rating"
    | "detail"
    | "code"
    | "document"
    | "asset";
  how: "added" | "removed" | "changed";
  /** Such as `storage.mod`, `fuelPerTick` or a file's path. */
  name: string;
  from?: string;
  to?: string;
}

export interface Changes {
  since: Release;
  /** In the order of `what` above, and at most 200. */
  list: Change[];
  /** How many more there are. */
  omitted: number;
}

/** A part is left out if the audit did not get that far. */
export interface AuditReport {
  kind: "audit";
  format: 1;
  verdict: "pass" | "fail";
  /** Null if its manifest cannot be read. */
  package: (Release & { title: string }) | null;
  /** Errors first, and at most 100. */
  findings: Finding[];
  /** The id of the engine that made the report. */
  engine: string;
  contents?: Contents;
  play?: Play;
  changes?: Changes;
  /** What no audit can tell, as sentences. */
  notJudged: string[];
}
