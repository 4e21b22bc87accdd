import { createHash, timingSafeEqual } from "node:crypto";

export function digestOf(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** Digests are compared, so the time taken tells nothing of the secret, not even its length. */
export function isSameSecret(offered: string, secret: string): boolean {
  return offered !== "" && timingSafeEqual(digestOf(offered), digestOf(secret));
}

/** Empty if an `Authorization` header has none. */
export function bearerIn(authorization: string | undefined): string {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
}
