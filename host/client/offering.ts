// What the server tells a browser: a world, and every package that it may load.
import type { WorldDocument } from "../../kernel/formats/documents.ts";
import type { HubVerdict } from "../packages/world/verdicts.ts";
import type { BuildId } from "./dev/messages.ts";
import type { OfferedHub } from "./hub/protocol.ts";

export const OFFERING_PATH = "/offering.json";

export interface OfferedPackage {
  id: string;
  /** Of the zip. */
  bytes: number;
  isBundled: boolean;
  /** The player installed it from a hub. */
  isInstalled?: boolean;
}

export interface Offering {
  /** What to call the world. */
  name: string;
  /** Its `mods` start switched on. */
  world: WorldDocument;
  /** The official bundle's. */
  publicKey: string;
  packages: OfferedPackage[];
  /** What hubs have approved or revoked, by package hash. */
  verdicts: [string, HubVerdict][];
  /** The one that the mods screen may browse. */
  hub?: OfferedHub;
  /** Under `modyard dev`, the build that is on offer. */
  build?: BuildId;
}

export function packagePath({ id, isBundled }: Omit<OfferedPackage, "bytes">): string {
  return `/${isBundled ? "bundle" : "mods"}/${id}.zip`;
}
