// What a hosted world says over HTTP. The page and its scripts are public; the rest needs the secret.
import type { Lockfile, WorldDocument } from "../../kernel/formats/documents.ts";
import type { HubVerdict } from "../packages/world/verdicts.ts";

/** The page knows from this path that its world is hosted. */
export const JOIN_PATH = "/join";
/** A refusal (401, 403) has a sentence for the player as its body, in plain text. */
export const INVITATION_PATH = "/invitation.json";
/** The secret goes in the first message, since addresses end up in proxies' logs. */
export const SOCKET_PATH = "/socket";
export const TOKEN_HEADER = "Modyard-Token";

export interface Credentials {
  /** From a link. */
  secret: string;
  /** Random, and kept by the browser for this server. It is who the player is. */
  token: string;
}

export interface InvitedPackage {
  id: string;
  /** The package hash, as in the lock. */
  hash: string;
  /** Of the zip. */
  bytes: number;
  isBundled: boolean;
}

/** All that is needed to load a world, besides its packages' bytes. */
export interface Recipe {
  world: WorldDocument;
  /** The official bundle's. */
  publicKey: string;
  /** What hubs have approved or revoked, by package hash. */
  verdicts: [string, HubVerdict][];
  /** In load order. */
  packages: InvitedPackage[];
}

export interface Invitation extends Recipe {
  protocol: number;
  /** What to call the world. */
  name: string;
  /** It does not say where on the owner's disk each mod is. */
  lock: Lockfile;
  /** What a hello must carry. */
  lockHash: string;
  /** It was asked for with the owner's secret. */
  isOwner: boolean;
  players: number;
  maxPlayers: number;
}

export function packagePathOf(hash: string): string {
  return `/packages/${hash.replace("sha256:", "")}.zip`;
}

export function credentialHeaders({ secret, token }: Credentials): Record<string, string> {
  return { Authorization: `Bearer ${secret}`, [TOKEN_HEADER]: token };
}

/** A browser sends the fragment to nobody. The role is for people: the server goes by the secret. */
export function linkTo(address: string, role: "invite" | "owner", secret: string): string {
  return new URL(`${JOIN_PATH}#${role}=${secret}`, address).href;
}

/** Punctuation that a chat program has left on the end of a link is ignored. */
export function secretIn(fragment: string): string | undefined {
  return /^#(?:invite|owner)=([0-9a-f]+)/.exec(fragment)?.[1];
}
