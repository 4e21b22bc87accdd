import type { AuditReport } from "./report.ts";

/** Zips, none of which is trusted. */
export interface AuditRequest {
  zip: Uint8Array;
  /** Releases to choose its dependencies from, and theirs. Bundled mods need not be given. */
  dependencies?: readonly Uint8Array[];
  /** The last version, to compare with and to upgrade a save from. */
  previous?: Uint8Array;
}

export interface Audit {
  report: AuditReport;
  /** For `modyard replay`, by the file names that the findings give. */
  recordings: Map<string, Uint8Array>;
}
