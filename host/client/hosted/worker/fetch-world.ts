// From a link's secret to a verified world, downloading only the packages that the browser lacks.
import { InputError } from "../../../../kernel/formats/diagnostic.ts";
import {
  type Credentials,
  credentialHeaders,
  INVITATION_PATH,
  type Invitation,
  packagePathOf,
} from "../../../net/invitation.ts";
import { lockHashOf, openInvited, type Zips } from "../../../net/invited-world.ts";
import { PROTOCOL_VERSION } from "../../../net/wire/codec.ts";
import type { LoadedWorld } from "../../../packages/world/activate.ts";
import { readCounting } from "../../worker/download.ts";
import type { Ending } from "../protocol.ts";
import type { PackageCache } from "./package-cache.ts";

export interface Source {
  /** The server's. */
  address: string;
  credentials: Credentials;
  cache: PackageCache;
  /** The share of the missing bytes that has come. */
  onProgress(fraction: number): void;
}

export interface FetchedWorld {
  invitation: Invitation;
  loaded: LoadedWorld;
}

/** Each of these has a sentence for the player as its body. */
const REFUSALS = new Map([
  [401, "wrong-secret"],
  [403, "kicked"],
  [429, "busy"],
]);

class Ended extends Error {
  readonly ending: Ending;

  constructor(ending: Ending) {
    super(ending.reason);
    this.ending = ending;
  }
}

async function get<Body>(
  { address, credentials }: Source,
  path: string,
  read: (response: Response) => Promise<Body>,
): Promise<Body> {
  let ending: Ending = { reason: "unreachable" };
  try {
    const headers = credentialHeaders(credentials);
    const response = await fetch(new URL(path, address), { headers, cache: "no-store" });
    if (response.ok) return await read(response);
    const reason = REFUSALS.get(response.status);
    if (reason) ending = { reason, message: await response.text() };
  } catch {
    // No answer, an answer cut short, or a proxy's page in its place: all mean the same to a player.
  }
  throw new Ended(ending);
}

/** A hash does not cover the signature, so a copy of another size is signed differently. */
async function cachedZips({ packages }: Invitation, cache: PackageCache): Promise<Zips> {
  const zips = new Map<string, Uint8Array>();
  for (const { hash, bytes } of packages) {
    const zip = await cache.read(hash);
    if (zip?.length === bytes) zips.set(hash, zip);
  }
  return zips;
}

async function loadWith(held: Zips, invitation: Invitation, source: Source): Promise<LoadedWorld> {
  const missing = invitation.packages.filter(({ hash }) => !held.has(hash));
  const totalBytes = missing.reduce((total, { bytes }) => total + bytes, 0);
  let receivedBytes = 0;
  const read = (response: Response): Promise<Uint8Array> =>
    readCounting(response, (bytes) => {
      receivedBytes += bytes;
      source.onProgress(receivedBytes / totalBytes);
    });
  const fetched = await Promise.all(
    missing.map(async ({ hash }) => [hash, await get(source, packagePathOf(hash), read)] as const),
  );
  source.onProgress(1);
  const zips = new Map([...held, ...fetched]);
  const loaded = openInvited(invitation, zips);
  await source.cache.keep(zips);
  return loaded;
}

async function load(invitation: Invitation, source: Source): Promise<LoadedWorld> {
  const held = await cachedZips(invitation, source.cache);
  try {
    return await loadWith(held, invitation, source);
  } catch (error) {
    // The fault may be in a copy that has been damaged here.
    if (!(error instanceof InputError) || held.size === 0) throw error;
    return loadWith(new Map(), invitation, source);
  }
}

/** No mod's code has run. */
export async function fetchWorld(source: Source): Promise<FetchedWorld | Ending> {
  try {
    const invitation = await get<Invitation>(source, INVITATION_PATH, (answer) => answer.json());
    if (invitation.protocol !== PROTOCOL_VERSION) {
      const message = `The server speaks protocol ${invitation.protocol}, and this page speaks ${PROTOCOL_VERSION}.`;
      return { reason: "wrong-protocol", message };
    }
    const loaded = await load(invitation, source);
    return lockHashOf(loaded) === invitation.lockHash
      ? { invitation, loaded }
      : { reason: "unlocked" };
  } catch (error) {
    if (error instanceof Ended) return error.ending;
    if (!(error instanceof InputError)) throw error;
    const diagnostics = error.diagnostics.filter(({ severity }) => severity === "error");
    return { reason: diagnostics[0].code === "stale-lock" ? "unlocked" : "tampered", diagnostics };
  }
}
