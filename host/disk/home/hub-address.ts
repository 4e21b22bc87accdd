import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { diagnosticAt } from "../../packages/documents/parse.ts";
import type { WorldFile } from "../../packages/world/world-file.ts";

const NOT_AN_ADDRESS =
  "this is not the address of a hub. " +
  'Write one like "https://hub.example.org" or "http://127.0.0.1:8080", ' +
  "with no password or query.";

/** One spelling for each hub, because its key is pinned by its address. */
function normalised(text: string): string | undefined {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  if (url.username || url.password || url.search || url.hash) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** `label` says where it was written. Throws InputError. */
export function hubAddress(text: string, label: string): string {
  const address = normalised(text);
  if (address) return address;
  throw new InputError([fileError(label, "invalid-hub", NOT_AN_ADDRESS)]);
}

/** The hub that a world's file names. Throws InputError. */
export function hubOf(world: WorldFile): string | undefined {
  const { hub } = world.value;
  const address = hub && normalised(hub);
  if (hub === undefined || address) return address;
  throw new InputError([diagnosticAt(world, "/hub", "invalid-hub", NOT_AN_ADDRESS)]);
}
