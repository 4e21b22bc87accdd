// For each hub that has been asked: its pinned key, and the last list of approvals that it gave.
// They are two files, so that a damaged list can be fetched again without forgetting the key.
import { dirname } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { matching, text, whole } from "../../../kernel/formats/shapes.ts";
import { MAX_DOCUMENT_BYTES } from "../../packages/documents/parse.ts";
import { type Approvals, type HubPin, verifyApprovals } from "../../packages/hub/approvals.ts";
import { isPublicKey } from "../../packages/signing/keys.ts";
import { type Place, readFile, statOf } from "../file-access.ts";
import { writeFiles } from "../write-files.ts";
import { inHome, nameFor, type RecordKind, readRecord, recordText } from "./home-folder.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const LONG_SILENCE_DAYS = 30;

interface KnownHub extends HubPin {
  address: string;
  /** When it last gave a list. */
  heardAtMs: number;
}

const KNOWN_HUB: RecordKind<KnownHub> = {
  kind: "known-hub",
  fields: {
    address: text(Infinity),
    key: matching(isPublicKey, "a key"),
    sequence: whole(),
    heardAtMs: whole(),
  },
  loss: "that hub's key",
};

function pinPlace(address: string): Place {
  return inHome("hubs", nameFor(address), "pin.json");
}

function listPlace(address: string): Place {
  return inHome("hubs", nameFor(address), "approvals.json");
}

export function knownHub(address: string): KnownHub | undefined {
  return readRecord(KNOWN_HUB, pinPlace(address));
}

function verifyFetched(address: string, bytes: Uint8Array): ReturnType<typeof verifyApprovals> {
  const pinned = knownHub(address);
  try {
    return verifyApprovals(address, bytes, pinned);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ code, message }] = error.diagnostics;
    if (code === "forged-approvals" || code === "newer-format") throw error;
    if (code !== "wrong-hub-key" && code !== "stale-approvals") {
      const cause =
        "what it sent is not a list of approvals, so it may not be a hub. Check the address. " +
        `The first fault is: ${message}`;
      throw new InputError([fileError(address, "bad-answer", cause)]);
    }
    const advice =
      "If you know that the hub was set up afresh, " +
      `delete ${dirname(pinPlace(address).path)} to trust it anew.`;
    throw new InputError([fileError(address, code, `${message} ${advice}`)]);
  }
}

/** Holds a list that has just come to the pin, and keeps both. A first list sets the pin. */
export function acceptApprovals(address: string, bytes: Uint8Array): Approvals {
  const { approvals, pin } = verifyFetched(address, bytes);
  writeFiles([
    [listPlace(address), bytes],
    [pinPlace(address), recordText(KNOWN_HUB, { address, ...pin, heardAtMs: Date.now() })],
  ]);
  return approvals;
}

/** The last list that was accepted, verified again. Throws InputError. */
export function keptApprovals(address: string): Approvals | undefined {
  const pinned = knownHub(address);
  if (!pinned) return undefined;
  const place = listPlace(address);
  try {
    const bytes = statOf(place) ? readFile(place, MAX_DOCUMENT_BYTES) : new Uint8Array();
    return verifyApprovals(place.label, bytes, pinned).approvals;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message =
      `this copy of the approvals of ${address} is missing or damaged. ` +
      "Run `modyard fetch` on the world to get it again.";
    throw new InputError([fileError(place.label, "damaged-cache", message)]);
  }
}

/** Loading never asks a hub, so it says when a revocation may have been missed. */
export function silenceNotes(address: string | undefined): string[] {
  const known = address === undefined ? undefined : knownHub(address);
  const days = known ? Math.floor((Date.now() - known.heardAtMs) / DAY_MS) : 0;
  if (days < LONG_SILENCE_DAYS) return [];
  return [
    `The approvals of ${address} are ${days} days old. ` +
      "Run `modyard fetch` to hear of any mod that it has revoked.",
  ];
}
