// The names that a server answers to, and the addresses that it gives out.
import { isIP } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { LOOPBACK, originOf } from "../web/listen.ts";

export interface Whereabouts {
  /** The address to listen on. By default, this machine alone. */
  host?: string;
  /** Where guests reach it, through a proxy or a forwarded port. */
  url?: URL;
}

const EVERYWHERE = ["0.0.0.0", "::"];

/** Without its port, or the brackets of an IPv6 address. */
function nameIn(hostHeader = ""): string {
  const bare = hostHeader.replace(/:\d+$/, "");
  return bare.replace(/^\[(.*)\]$/, "$1").toLowerCase();
}

export function isLoopback(name: string): boolean {
  return name === "localhost" || name === "::1" || /^127(\.\d+){3}$/.test(name);
}

/** It has no TLS of its own, so an HTTPS address is a proxy's. */
export function isBehindProxy({ url }: Whereabouts): boolean {
  return url?.protocol === "https:";
}

/** A site that points its own name at this machine still sends that name. */
export function answersTo({ host, url }: Whereabouts, hostHeader: string | undefined): boolean {
  const name = nameIn(hostHeader);
  const own = ["localhost", hostname(), `${hostname()}.local`, host, url?.hostname];
  return isIP(name) !== 0 || own.some((one) => one?.toLowerCase() === name);
}

/** Whether a browser that sent this header sees the page as a secure context. */
export function isSecureAt(where: Whereabouts, hostHeader: string | undefined): boolean {
  const name = nameIn(hostHeader);
  return isLoopback(name) || (isBehindProxy(where) && name === nameIn(where.url?.host));
}

/** Browsers let any site open a socket, but say which. Other programs send no origin. */
export function isOwnPage(
  { url }: Whereabouts,
  { origin, host }: { origin?: string; host?: string },
): boolean {
  return [undefined, url?.origin, `http://${host}`, `https://${host}`].includes(origin);
}

/** For links, the likeliest to work first. */
export function addressesOf(
  { host = LOOPBACK, url }: Whereabouts,
  port: number,
  interfaces = networkInterfaces,
): string[] {
  if (url) return [url.origin];
  if (!EVERYWHERE.includes(host)) return [originOf(host, port)];
  const outward = Object.values(interfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address)
    .filter((address) => !address.startsWith("169.254."));
  // Homes use 192.168, where containers and VPNs mostly do not.
  const isHome = (address: string): number => Number(address.startsWith("192.168."));
  const hosts = outward.length > 0 ? outward.sort((a, b) => isHome(b) - isHome(a)) : [LOOPBACK];
  return hosts.map((one) => originOf(one, port));
}
