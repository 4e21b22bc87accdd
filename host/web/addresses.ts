// Who a request is from, for limits.
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";

/** A proxy appends the address that it saw. Whatever stands before that is the client's word. */
export function addressOf({ headers, socket }: IncomingMessage, isBehindProxy: boolean): string {
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return isBehindProxy && isIP(forwarded) ? forwarded : (socket.remoteAddress ?? "");
}

/** One household has a whole IPv6 network of 64 bits. */
export function networkOf(address: string): string {
  if (address.includes(".")) return address.slice(address.lastIndexOf(":") + 1);
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}
