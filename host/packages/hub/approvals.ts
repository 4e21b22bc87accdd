// A hub's signed list of what it has approved and revoked.
import canonicalize from "canonicalize";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { isSignedBy, type SigningKey, signText } from "../signing/keys.ts";
import { readDocument } from "../world/world-file.ts";
import { rotationHolds } from "./key-rotation.ts";

export type Approvals = DocumentOf<"approvals">;
export type Approval = Approvals["items"][number];

/** What a client keeps of the last list that it accepted from a hub. */
export interface HubPin {
  /** Any key that the hub has had. */
  key: string;
  sequence: number;
}

export function signApprovals(list: Omit<Approvals, "sig">, key: SigningKey): Approvals {
  return { ...list, sig: signText(canonicalize(list) as string, key) };
}

/** Every key that the hub has had, oldest first, if each was handed over by the one before. */
function keyChain({ hub, rotations }: Approvals): string[] | undefined {
  const keys = [hub];
  for (const rotation of rotations) {
    if (rotation.from !== keys.at(-1) || !rotationHolds({ hub }, rotation)) return undefined;
    keys.push(rotation.to);
  }
  return keys;
}

function isListSignedBy(key: string, { sig, ...rest }: Approvals): boolean {
  try {
    return isSignedBy(key, canonicalize(rest) as string, sig);
  } catch {
    // Text with half of a surrogate pair has no canonical form, so nobody signed it.
    return false;
  }
}

/**
 * Reads a list, and holds it to what was pinned. With no pin, any hub's own list is accepted. Keep
 * the pin that is returned, for the next time. Diagnostics call the list `file`. Throws InputError.
 */
export function verifyApprovals(
  file: string,
  bytes: Uint8Array,
  pinned?: HubPin,
): { approvals: Approvals; pin: HubPin } {
  const refuse = (code: string, message: string): InputError =>
    new InputError([fileError(file, code, message)]);
  const approvals = readDocument(file, bytes, "approvals").value;
  const keys = keyChain(approvals);
  const key = keys?.at(-1);
  if (!keys || !key || !isListSignedBy(key, approvals)) {
    throw refuse(
      "forged-approvals",
      "the list of approvals does not match its signature, " +
        "so the hub did not issue it as it is. Try again later, or tell the hub's operator.",
    );
  }
  if (pinned && !keys.includes(pinned.key)) {
    throw refuse(
      "wrong-hub-key",
      `the list of approvals is signed by ${key}, but this hub's key is ${pinned.key}, ` +
        "which never handed over to that one. Ask the hub's operator which is right.",
    );
  }
  if (pinned && approvals.sequence < pinned.sequence) {
    throw refuse(
      "stale-approvals",
      `the list of approvals is number ${approvals.sequence}, ` +
        `but number ${pinned.sequence} has been seen already, so it may hide a revocation. ` +
        "Try again later, or tell the hub's operator.",
    );
  }
  return { approvals, pin: { key, sequence: approvals.sequence } };
}
