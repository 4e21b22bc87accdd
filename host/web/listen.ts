import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";

export const LOOPBACK = "127.0.0.1";

/** Without a slash at the end. */
export function originOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

/** Port 0 is any that is free. Throws InputError. */
export async function listen(
  fetch: Parameters<typeof getRequestListener>[0],
  port: number,
  host: string,
): Promise<Server> {
  const server = createServer(getRequestListener(fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const [cause, option] =
      error.code === "EADDRINUSE"
        ? ["another program is using it", "--port"]
        : [error.message, host === LOOPBACK ? "--port" : "--port or --host"];
    const advice = `cannot listen on port ${port} of ${host}: ${cause}. Give another ${option}.`;
    throw new InputError([fileError("--port", "port-unavailable", advice)]);
  });
  return server;
}
