// What the page may ask of `modyard play` about the hub. The page itself never speaks to a hub.
import type { Listing } from "../protocol.ts";

/** Each call is a POST of JSON to this path and its name, answered by its result or a Refusal. */
export const DESK_PATH = "/hub/";

export interface OfferedHub {
  address: string;
  /** The player has named or used it. Otherwise only the world's file has, so they are asked first. */
  isKnown: boolean;
}

/** One package that an installation would bring. It has been downloaded and verified. */
export interface InstallStep {
  listing: Listing;
  hash: string;
  /** What is installed under that id now. */
  replaces?: { version: string; publisher?: string };
}

export const DONE = { isDone: true } as const;
export type Done = typeof DONE;

export interface DeskCalls {
  /** Gets the latest approvals, and says what signed them. */
  refresh(request: object): Promise<{ key: string }>;
  /** Nothing in these listings has been verified. */
  search(request: { query: string; after?: string }): Promise<{ found: Listing[]; next?: string }>;
  /** The newest version that fits, then whatever it needs that is not at hand. */
  plan(request: { id: string }): Promise<{ steps: InstallStep[] }>;
  /** Carries out the last plan, whose hashes these must be. */
  install(request: { hashes: string[] }): Promise<Done>;
  uninstall(request: { id: string }): Promise<Done>;
  /** The player wants a package although it is revoked. */
  keep(request: { hash: string }): Promise<Done>;
}
