import { MB } from "../../kernel/formats/limits.ts";

/** What an operator may change. Rates are for one address, at one hub. */
export interface HubLimits {
  maxUploadBytes: number;
  uploadsPerMinute: number;
  requestsPerMinute: number;
  /** Uploads that wait for their audit, in the whole database. */
  maxQueued: number;
  /** How long a worker may be silent before its audit is given to another. */
  leaseSeconds: number;
}

export const DEFAULT_LIMITS: Readonly<HubLimits> = {
  maxUploadBytes: 32 * MB,
  uploadsPerMinute: 30,
  requestsPerMinute: 1200,
  maxQueued: 1000,
  leaseSeconds: 30,
};

/** Uploads that one hub is receiving or has yet to inspect. They wait on disk. */
export const MAX_SPOOLED_UPLOADS = 256;
export const MAX_SPOOLED_BYTES = 1024 * MB;
/** One address may also have only as many under way as it may send in a minute. */
export const MAX_SPOOLED_BYTES_PER_ADDRESS = 256 * MB;

/** A manifest without its content table. Listings hold it, so these three bound their size. */
export const MAX_MANIFEST_BYTES = 64 * 1024;
export const MAX_MANIFEST_BYTES_PER_MOD = 4 * MB;
export const MAX_RELEASES_PER_MOD = 1000;

/** The mods that one release may need, directly or not, and their zips together. */
export const MAX_DEPENDENCIES = 100;
export const MAX_DEPENDENCY_BYTES = 256 * MB;

/** A client reads the approvals as one document, of at most 16 MB. */
export const MAX_LISTED_RELEASES = 50_000;
export const MAX_HUB_ROTATIONS = 256;

export const MAX_AUDIT_ATTEMPTS = 3;
