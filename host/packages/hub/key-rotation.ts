// The handing over of a hub, or of a mod's name on one, from one key to the next.
import canonicalize from "canonicalize";
import type { Static } from "typebox";
import type { keyRotation } from "../../../kernel/formats/schemas/approvals.ts";
import { isSignedBy, type SigningKey, signText } from "../signing/keys.ts";

export type KeyRotation = Static<typeof keyRotation>;

/** What changes hands. It is signed too, so a rotation is good for nothing else. */
export interface RotationSubject {
  hub: string;
  /** Left out for the hub's own key. */
  mod?: string;
}

function statement({ hub, mod }: RotationSubject, from: string, to: string): string {
  return canonicalize({ format: 1, kind: "key-rotation", hub, mod, from, to }) as string;
}

/** The new key signs too, so that nothing is handed to a key that nobody holds, or wants it. */
export function signRotation(
  subject: RotationSubject,
  from: SigningKey,
  to: SigningKey,
): KeyRotation {
  const text = statement(subject, from.publicKey, to.publicKey);
  return {
    from: from.publicKey,
    to: to.publicKey,
    fromSig: signText(text, from),
    toSig: signText(text, to),
  };
}

export function rotationHolds(subject: RotationSubject, rotation: KeyRotation): boolean {
  const { from, to, fromSig, toSig } = rotation;
  const text = statement(subject, from, to);
  return isSignedBy(from, text, fromSig) && isSignedBy(to, text, toSig);
}
